"""`irgitdiff install`."""

from __future__ import annotations

import os
import subprocess
import sys
from tempfile import TemporaryDirectory

from irgitdiff.cli.installation import ESSENTIAL_PATTERNS, KNOWN_PATTERNS, Installation, add_scope_option, tell
from irgitdiff.cli.options import Parser
from irgitdiff.errors import IrGitDiffError
from irgitdiff.git.attributes import quoted
from irgitdiff.git.commands import COMMAND, DIFFTOOL, TEXTCONV, command, program, runs_irgitdiff
from irgitdiff.git.repository import DRIVER, Repository
from irgitdiff.git.sparse import left_out


def run(arguments: list[str]) -> int:
    parser = Parser("install", "[PATTERN...]", "Make git use irgitdiff for IR files, and for any further PATTERN.")
    add_scope_option(parser)
    parser.add_argument("--textconv", action="store_true", help="also give 'git log -p' and 'git blame' stable names")
    options = parser.parse(arguments)
    asked = options.operands + options.paths
    if bad := [pattern for pattern in asked if pattern[:1] in ("", "!") or not pattern.isprintable()]:
        parser.error(f"git's attributes cannot hold the pattern '{bad[0]}'")
    asked = list(map(quoted, asked))
    installation = Installation(everywhere=options.everywhere)
    if subprocess.run([*program(sys.executable), "--version"], capture_output=True, check=False).returncode:
        raise IrGitDiffError(f"git could not run irgitdiff, as {sys.executable} has not got it; install it with pip")

    patterns = [*KNOWN_PATTERNS, *asked, *installation.configured_patterns(), *installation.converted_patterns()]
    exceptions = [each for each in patterns if each not in asked and installation.attributes.turns_off(each)]
    patterns = [pattern for pattern in patterns if pattern not in exceptions]
    _add_attributes(installation, patterns)
    # A textconv that an earlier install wrote may name a Python that is gone.
    wants_textconv = options.textconv or runs_irgitdiff(installation.get(TEXTCONV))
    for key in (COMMAND, DIFFTOOL, TEXTCONV) if wants_textconv else (COMMAND, DIFFTOOL):
        _set_command(installation, key)
    if exceptions:
        rule = f"{' '.join(exceptions)} {'has' if len(exceptions) == 1 else 'have'} no diff"
        tell(f"kept your rule that {rule}; to override it, name the pattern to 'irgitdiff install'")
    _confirm(installation, [pattern for pattern in KNOWN_PATTERNS if pattern in patterns])
    return 0


def _add_attributes(installation: Installation, patterns: list[str]) -> None:
    path = installation.attributes_file
    is_new = not os.path.lexists(path)
    if is_new and path in left_out(os.path.dirname(path), ".gitattributes"):
        raise IrGitDiffError(f"the sparse checkout leaves out {path}; add it to the checkout, or use --global")
    earlier, created_file = installation.record()
    if added := installation.attributes.add(patterns):
        installation.save_attributes()
        installation.say(f"added to {path}: diff={DRIVER} for {' '.join(added)}")
    installation.keep_record(earlier + added, created_file or is_new)


def _set_command(installation: Installation, key: str) -> None:
    """By the full path of our Python, so that no virtual environment need be active."""
    remedy = f"run irgitdiff install{' --global' * installation.everywhere} from an environment that has it"
    previous = installation.get(key)
    if installation.set(key, command(key, sys.executable, remedy, previous)):
        lost = f" (it was {previous})" if previous and not runs_irgitdiff(previous) else ""
        installation.say(f"set {key} to run irgitdiff with {sys.executable}{lost}")


def _confirm(installation: Installation, patterns: list[str]) -> None:
    """Git has the last word on whether it worked: a stronger setting or rule may stand elsewhere."""
    here, expected = installation.repository, installation.get(COMMAND)
    essential = [pattern for pattern in patterns if pattern in ESSENTIAL_PATTERNS]
    if installation.everywhere:
        with TemporaryDirectory() as folder:
            scratch = Repository(folder, {"GIT_DIR": os.path.join(folder, ".git"), "GIT_WORK_TREE": folder})
            scratch.run("init", "--quiet")
            _insist(_obstacle(scratch, expected, essential))
        obstacle = _obstacle(here, expected, essential) if here.ask("rev-parse", "--git-dir") else ""
        if obstacle:
            tell(f"irgitdiff is installed, but not in effect in this repository: {obstacle}")
            return
    else:
        _insist(_obstacle(here, expected, essential))
        if obstacle := _obstacle(here, expected, patterns):
            tell(obstacle)
    if installation.changed:
        tell("'git diff' now uses irgitdiff; for a patch, run 'git diff --no-ext-diff --no-textconv'")
    else:
        tell("irgitdiff is already installed; nothing changed")


def _insist(obstacle: str) -> None:
    if obstacle:
        raise IrGitDiffError(f"the installation did not take effect: {obstacle}")


def _obstacle(repository: Repository, expected: str | None, patterns: list[str]) -> str:
    """Why git would not call us for the files of some `*.extension`, if it would not."""
    origin, _, found = (repository.ask("config", "--show-origin", "--get", COMMAND) or "").partition("\t")
    if found != expected:
        return f"{COMMAND} is set otherwise in {origin.removeprefix('file:')}" if found else f"git sees no {COMMAND}"
    examples = {pattern.replace("*", "example"): pattern for pattern in patterns}
    drivers = repository.attributes(list(examples), "diff")
    if missed := [name for name in examples if drivers.get((name, "diff")) != DRIVER]:
        return (
            f"git does not give diff={DRIVER} to {' '.join(examples[name] for name in missed)}; "
            "look for a stronger rule in .git/info/attributes or .gitattributes, or for another core.attributesFile"
        )
    return ""
