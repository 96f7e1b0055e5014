"""Where output goes: the terminal, pipes that may close, and files that must never be half-written."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable

from irgitdiff.errors import IrGitDiffError
from irgitdiff.render.printable import printable
from irgitdiff.render.style import Style

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.config.schema import Table

EQUAL, DIFFERENT, TROUBLE = 0, 1, 2
DEFAULT_WIDTH = 140  # without a terminal; most statements fit
_CHARACTERS_AT_ONCE = 1 << 20  # spares a copy of a huge report


def write(text: str) -> None:
    write_pieces([text])


def write_pieces(texts: Iterable[str]) -> None:
    """Write to standard output, as UTF-8 in any locale. Once the reader has left, the rest is dropped quietly."""
    try:
        for text in texts:
            for start in range(0, len(text), _CHARACTERS_AT_ONCE):
                sys.stdout.buffer.write(text[start : start + _CHARACTERS_AT_ONCE].encode("utf-8", "surrogateescape"))
        sys.stdout.buffer.flush()
    except OSError as error:
        _discard(sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            raise IrGitDiffError(f"cannot write the output: {error.strerror}") from error


def _discard(descriptor: int) -> None:
    """Python flushes again when it exits, and would complain in its own words and with its own status."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)


def write_file(path: str, pieces: Iterable[bytes]) -> None:
    """Replace a file in one step, keeping its permissions and any link to it."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            with open(path, "wb") as device:
                device.writelines(pieces)
        else:
            _replace(os.path.realpath(path), pieces)
    except OSError as error:
        raise IrGitDiffError(f"cannot write {path}: {error.strerror}") from error


def _replace(path: str, pieces: Iterable[bytes]) -> None:
    os.makedirs(os.path.dirname(path), exist_ok=True)
    draft = os.path.join(os.path.dirname(path), f".irgitdiff-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            file.writelines(pieces)
        if os.path.exists(path):
            os.chmod(draft, os.stat(path).st_mode)
        os.replace(draft, path)
    finally:
        if os.path.exists(draft):
            os.remove(draft)


def describe(error: Exception) -> str:
    """One sentence in place of a traceback. Python's development mode (`PYTHONDEVMODE=1`) gives the traceback."""
    if isinstance(error, IrGitDiffError):
        return str(error)
    if isinstance(error, MemoryError):
        return "out of memory"
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    if sys.flags.dev_mode:
        raise error
    return f"internal error, please report it: {type(error).__name__}: {str(error)[:200]}"


def complain(message: str) -> None:
    """If even this cannot be written, the exit status must still say trouble, and not "different"."""
    try:
        if sys.stderr:
            sys.stderr.write(for_log(f"irgitdiff: {printable(message)}\n"))
    except OSError:
        _discard(sys.stderr.fileno())


def wants_page(flags: Table) -> bool:
    return "html" in flags or "open" in flags


def in_github_actions() -> bool:
    return os.environ.get("GITHUB_ACTIONS") == "true"


def for_log(text: str) -> str:
    """GitHub's runner obeys `##[command]` anywhere in a line of its log."""
    return text.replace("##[", "##\\[") if in_github_actions() else text


def use_color(choice: str | None) -> bool:
    """The flag decides, then the environment, then whether a terminal shows the output."""
    if choice in ("always", "never"):
        return choice == "always"
    if os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or (sys.stdout.isatty() and os.environ.get("TERM") != "dumb")


def terminal_width() -> int:
    """Under its pager, git passes the width in `COLUMNS`."""
    columns = os.environ.get("COLUMNS", "")
    if columns.isdecimal() and int(columns):
        return int(columns)
    return (sys.stdout.isatty() and os.get_terminal_size().columns) or DEFAULT_WIDTH


def style_of(values: Table, *, plain: bool = False) -> Style:
    """The style for `Project.values`. A plain one is for reports that no terminal shows."""
    chosen: Table = {
        key.replace("-", "_"): None if values[key] == "all" else values[key]
        for key in ("context", "hex-limit", "elide", "max-mismatches", "layout")
        if key in values and not (plain and key == "layout")
    }
    return Style(
        color=not plain and use_color(values.get("color")),
        width=values.get("width") or (DEFAULT_WIDTH if plain else terminal_width()),
        **chosen,
    )
