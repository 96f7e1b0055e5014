"""The lines above a file's report.

With exactly three lines of a patch's header and no hunk, `git apply` refuses a saved diff as a whole. Without them it
would skip the file in silence, and with git's own words for modes and renames it would apply those and lose the rest.
"""

from __future__ import annotations

from irgitdiff.change import EXECUTABLE, REGULAR, SUBMODULE, SYMLINK, Change
from irgitdiff.render.printable import printable
from irgitdiff.render.style import Style

_KINDS = {REGULAR: "plain file", EXECUTABLE: "executable file", SYMLINK: "symbolic link", SUBMODULE: "submodule"}
_C_ESCAPES = {ord(char): f"\\{letter}" for char, letter in zip('\a\b\t\n\v\f\r"\\', 'abtnvfr"\\', strict=True)}


def render_header(change: Change, style: Style) -> str:
    old, new = (_quoted(version.label) if version else "" for version in (change.before, change.after))
    lines = [
        f"diff --git {old or _other_side(new, 'b/', 'a/')} {new or _other_side(old, 'a/', 'b/')}",
        f"--- {old or '/dev/null'}",
        f"+++ {new or '/dev/null'}",
    ]
    return "".join(f"{line}\n" for line in [*(style.paint("title", line) for line in lines), *events(change)])


def events(change: Change) -> list[str]:
    """What happened to the file apart from its content, in prose."""
    before, after = change.before, change.after
    sentences = []
    if before and after and change.origin:
        sentences.append(f"{change.origin} from {printable(before.path)} to {printable(after.path)}")
    if before and after and before.mode != after.mode:
        sentences.append(f"mode changed from {_mode(before.mode)} to {_mode(after.mode)}")
    elif (mode := change.versions[0].mode) in (SYMLINK, SUBMODULE) or (mode != REGULAR and not before):
        sentences.append(f"mode is {_mode(mode)}")
    return sentences


def _mode(mode: str) -> str:
    return f"{mode} ({_KINDS[mode]})" if mode in _KINDS else printable(mode)


def _other_side(label: str, prefix: str, other_prefix: str) -> str:
    return label.replace(prefix, other_prefix, 1) if label.lstrip('"').startswith(prefix) else label


def _quoted(name: str) -> str:
    """As git quotes a name, which pagers such as delta can read. Letters of all scripts stay as they are."""
    if name.isprintable() and '"' not in name and "\\" not in name:
        return name
    octal = {
        ord(char): "".join(f"\\{byte:03o}" for byte in char.encode("utf-8", "surrogateescape"))
        for char in name
        if not char.isprintable()
    }
    return f'"{name.translate(octal | _C_ESCAPES)}"'
