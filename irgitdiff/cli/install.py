"""`irgitdiff install`."""

from __future__ import annotations

import os
import shlex
import subprocess
import sys

from irgitdiff.cli.installation import COMMAND, DIFFTOOL, TEXTCONV, Installation, add_scope_option
from irgitdiff.cli.options import Parser
from irgitdiff.cli.output import write
from irgitdiff.config.project import Project
from irgitdiff.errors import IrGitDiffError
from irgitdiff.git.attributes import with_patterns
from irgitdiff.languages import EXTENSIONS

# By its full path, so that no virtual environment need be active. -P, and -E for an empty entry in PYTHONPATH,
# keep Python from importing modules out of the repository that is being compared.
_PROGRAM = [sys.executable, "-E", "-P", "-m", "irgitdiff"]


def run(arguments: list[str]) -> int:
    parser = Parser("install", "[PATTERN...]", "Make git use irgitdiff for IR files, and for any further PATTERN.")
    add_scope_option(parser)
    parser.add_argument("--textconv", action="store_true", help="also give 'git log -p' and 'git blame' stable names")
    options = parser.parse(arguments)
    patterns = [f"*{spelling}" for extension in sorted(EXTENSIONS) for spelling in (extension, extension.upper())]
    patterns += options.operands + options.paths
    if bad := [pattern for pattern in patterns if pattern[:1] in ("", "!") or not pattern.isprintable()]:
        parser.error(f"git's attributes cannot hold the pattern '{bad[0]}'")
    installation = Installation(everywhere=options.everywhere)
    if not options.everywhere:
        patterns += _configured_patterns()
    if subprocess.run([*_PROGRAM, "--version"], capture_output=True, check=False).returncode:
        raise IrGitDiffError(f"git could not run irgitdiff, as {sys.executable} has not got it; install it with pip")

    program = shlex.join(_PROGRAM)
    installation.edit_attributes(lambda text: with_patterns(text, patterns), "added to")
    installation.set(COMMAND, f"{program} git-driver --")
    installation.set(DIFFTOOL, f'{program} diff --path="$MERGED" -- "$LOCAL" "$REMOTE"')
    # One that an earlier install wrote may name a Python that is gone.
    if options.textconv or "irgitdiff show" in (installation.get(TEXTCONV) or ""):
        installation.set(TEXTCONV, f"{program} show --stable-names --textconv --")
    if installation.changed:
        write("'git diff' now uses irgitdiff; for a patch, run 'git diff --no-ext-diff --no-textconv'\n")
    else:
        write("irgitdiff is already installed; nothing changed\n")
    return 0


def _configured_patterns() -> list[str]:
    """In git's attributes, the name of a folder does not stand for the files in it."""
    project = Project()
    patterns = []
    for pattern in project.configuration([os.path.join(project.top, ".gitattributes")]).patterns:
        name = pattern.removeprefix("./").rstrip("/")
        if pattern.endswith("/") or os.path.isdir(os.path.join(project.top, name.lstrip("/"))):
            name = f"{name}/**" if "/" in pattern.rstrip("/") else f"**/{name}/**"
        patterns.append(name)
    return patterns
