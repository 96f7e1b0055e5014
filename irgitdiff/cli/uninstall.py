"""`irgitdiff uninstall`."""

from __future__ import annotations

from irgitdiff.cli.installation import COMMAND, DIFFTOOL, TEXTCONV, Installation, add_scope_option
from irgitdiff.cli.options import Parser
from irgitdiff.cli.output import write
from irgitdiff.git.attributes import without_ours
from irgitdiff.git.repository import DRIVER


def run(arguments: list[str]) -> int:
    parser = Parser("uninstall", "", "Remove the git settings and the attributes that 'irgitdiff install' added.")
    add_scope_option(parser)
    options = parser.parse(arguments)
    if unexpected := options.operands + options.paths:
        parser.error(f"unexpected argument '{unexpected[0]}'")
    installation = Installation(everywhere=options.everywhere)
    for key in (COMMAND, TEXTCONV, DIFFTOOL):
        installation.unset(key)
    if installation.get("diff.tool") == DRIVER:
        installation.unset("diff.tool")
    installation.edit_attributes(without_ours, "removed from")
    if not installation.changed:
        write("irgitdiff is not installed here; nothing changed\n")
    if not options.everywhere and installation.repository.ask("config", "--global", COMMAND):
        write("it is still installed for all repositories; 'irgitdiff uninstall --global' removes that\n")
    return 0
