"""`irgitdiff uninstall`."""

from __future__ import annotations

import os

from irgitdiff.cli.installation import ADDED_PATTERNS, CREATED_FILE, Installation, add_scope_option, tell
from irgitdiff.cli.options import Parser
from irgitdiff.git.commands import COMMAND, DIFFTOOL, TEXTCONV, runs_irgitdiff
from irgitdiff.git.repository import DRIVER


def run(arguments: list[str]) -> int:
    parser = Parser("uninstall", "", "Remove the git settings and the attributes that 'irgitdiff install' added.")
    add_scope_option(parser)
    options = parser.parse(arguments)
    if unexpected := options.operands + options.paths:
        parser.error(f"unexpected argument '{unexpected[0]}'")
    installation = Installation(everywhere=options.everywhere)
    _remove_attributes(installation)
    keys = [key for key in (COMMAND, TEXTCONV, DIFFTOOL) if runs_irgitdiff(installation.get(key))]
    for key in keys + ["diff.tool"] * (installation.get("diff.tool") == DRIVER):
        installation.unset(key)
        installation.say(f"unset {key}")
    if not installation.changed:
        tell("irgitdiff is not installed here; nothing changed")
    elif kept := " ".join(filter(None, installation.attributes.own_patterns())):
        tell(f"kept, as not known to come from this installation: diff={DRIVER} for {kept}")
    if not options.everywhere and runs_irgitdiff(installation.repository.ask("config", COMMAND)):
        tell("it is still installed for all repositories; 'irgitdiff uninstall --global' removes that")
    return 0


def _remove_attributes(installation: Installation) -> None:
    patterns, created_file = installation.record()
    path = installation.attributes_file
    if removed := installation.attributes.remove(patterns):
        if created_file and not installation.attributes.text and not os.path.islink(path):
            os.remove(path)
        else:
            installation.save_attributes()
        installation.say(f"removed from {path}: diff={DRIVER} for {' '.join(removed)}")
    for key in (ADDED_PATTERNS, CREATED_FILE):
        installation.unset(key)
