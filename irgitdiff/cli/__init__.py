"""The command line. Each command is a module with `run(arguments) -> int`, imported only when it is called."""

from __future__ import annotations

import atexit
import gc
import os
import sys
from collections.abc import Sequence

from irgitdiff import __version__
from irgitdiff.cli.output import TROUBLE, complain, describe, write
from irgitdiff.errors import IrGitDiffError, did_you_mean

COMMANDS = {
    "diff": ("irgitdiff.cli.diff", "compare two files or two folders"),
    "report": ("irgitdiff.cli.report", "compare every changed IR file of a repository"),
    "show": ("irgitdiff.cli.show", "print one file: decoded, annotated, or with stable names"),
    "passes": ("irgitdiff.cli.passes", "step through a log of IR between passes, or find where two diverge"),
    "install": ("irgitdiff.cli.install", "make git use irgitdiff for IR files"),
    "uninstall": ("irgitdiff.cli.uninstall", "undo install"),
    "git-driver": ("irgitdiff.cli.driver", "what git calls for each changed file"),
}

INTERRUPTED = 130  # as a shell reports SIGINT

# These make no garbage but between files, where they collect it themselves.
_WITHOUT_COLLECTOR = ("diff", "report", "git-driver")


def program() -> int:
    """`main` as a process of its own, which ends without freeing its objects: that takes a tenth of a small run."""
    status = None

    @atexit.register  # Handlers run last first, so those of the libraries that a command imports still do.
    def leave() -> None:
        if status is not None:
            for stream in filter(None, (sys.stdout, sys.stderr)):
                stream.flush()
            os._exit(status)

    return (status := main())


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and give its exit status."""
    try:
        return _dispatch(list(sys.argv[1:] if arguments is None else arguments))
    except KeyboardInterrupt:
        complain("interrupted")
        return INTERRUPTED
    except Exception as error:
        complain(describe(error))
        return TROUBLE
    finally:
        gc.freeze()  # Or the collector would start by searching all that was made while it was off.
        gc.enable()


def _dispatch(arguments: list[str]) -> int:
    if not arguments:
        sys.stderr.write(_usage())
        return TROUBLE
    if not sys.stdout:
        raise IrGitDiffError("cannot write the output: standard output is closed")
    name, *rest = arguments
    if name == "help" and rest:
        return _dispatch([rest[0], "--help"])
    if name in ("help", "-h", "--help"):
        write(_usage())
        return 0
    if name == "--version":
        write(f"irgitdiff {__version__}\n")
        return 0
    if name not in COMMANDS:
        hint = did_you_mean(name, [*COMMANDS, "--help", "--version"]) or f"; the commands are {', '.join(COMMANDS)}"
        raise IrGitDiffError(f"unknown command '{name}'{hint}")
    if sys.platform == "win32":
        from colorama import just_fix_windows_console

        just_fix_windows_console()  # `colorama.init` would strip the colour on its way to git's pager.
    if name in _WITHOUT_COLLECTOR:
        gc.disable()
    status: int = __import__(COMMANDS[name][0], fromlist=["run"]).run(rest)
    return status


def _usage() -> str:
    commands = "".join(f"  {name:12}{summary}\n" for name, (_, summary) in COMMANDS.items())
    return (
        "usage: irgitdiff COMMAND [options]\n\n"
        "Structural diffs of compiler IR, for git and CI.\n\n"
        f"commands:\n{commands}\n"
        "'irgitdiff COMMAND --help' lists a command's options; 'irgitdiff --version' prints the version.\n"
    )
