"""The attribute `working-tree-encoding`: git stores such a file as UTF-8, and checks it out in that encoding."""

from __future__ import annotations

from irgitdiff.errors import IrGitDiffError
from irgitdiff.git import quick

ENCODING = "working-tree-encoding"


def to_utf8(data: bytes, encoding: str, name: str) -> bytes:
    if encoding.upper() in ("", "UTF-8", "UTF8"):
        return data
    try:
        return data.decode(encoding.upper().removesuffix("-BOM")).removeprefix("\ufeff").encode()
    except (LookupError, UnicodeError) as error:
        raise IrGitDiffError(f"cannot read {name} in its {ENCODING}, {encoding}: {error}") from error


def as_git_stores_it(data: bytes, path: str, name: str) -> bytes:
    """For the content of a checked-out file. Plain ASCII, which nearly all IR is, is spared the question to git."""
    if data.isascii() and b"\0" not in data:
        return data
    encoding = quick.attribute(path, ENCODING)
    return data if encoding in quick.NO_VALUE else to_utf8(data, encoding, name)
