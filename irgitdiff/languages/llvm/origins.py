"""What debug info says: where an instruction came from, and what a parameter was called there."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from irgitdiff.ir.document import PARAMETER, Document
from irgitdiff.languages.llvm.syntax import STRING
from irgitdiff.languages.reading.origins import origin_text, unescaped

_FIELD = rf"(\w+):\s*({STRING}|!?\w+)"
_LIBRARY = r"^/usr/|/include/c\+\+/|^/rustc/|/rustlib/|/lib/clang/"
_RECORD = r"(?:#dbg_|@llvm\.dbg\.)(?:value|declare)\((?:metadata )?[^,%\n]*"
_VARIABLE = r",\s*(?:metadata )?(!\d+),\s*(?:metadata )?!DIExpression\(\)"


def origin(document: Document, nodes: Mapping[str, str], row: int) -> str:
    return origin_of(nodes, _attachment(document, row))


def origin_of(nodes: Mapping[str, str], location: str) -> str:
    """Of inlined code, the innermost frame that has a line and is the user's own."""
    frames = [_frame(nodes, place) for place in _chain(nodes, location, "inlinedAt")]
    known = [frame for frame in frames if frame[0]]
    best = min(known, key=lambda frame: (not frame[1], bool(re.search(_LIBRARY, frame[0]))), default=None)
    return origin_text(*best) if best else ""


def parameter_name(document: Document, nodes: Mapping[str, str], slot: int) -> str:
    """By the record that describes its value, as the source's parameters need not be the function's."""
    if slot >= len(document.roles) or document.roles[slot] != PARAMETER:
        return ""
    row = document.row_of(slot)
    if not (subprogram := _attachment(document, row)):
        return ""
    body = document.source.text[document.row_start(row) : document.row_start(document.end_of(row) - 1)]
    name = re.escape(document.names[slot])
    if spilled := re.search(rf"store [^,%\n]*{name}, [^,%\n]*(%[\w.]+)", body):  # as it is without optimization
        name += "|" + re.escape(spilled[1])
    for record in re.finditer(rf"{_RECORD}(?:{name}){_VARIABLE}", body):
        variable = _fields(nodes, record[1])
        if "arg" in variable and variable.get("scope") == subprogram:
            return variable.get("name", "")
    return ""


def _attachment(document: Document, row: int) -> str:
    source, start = document.source, document.row_start(row)
    end = document.row_span(row)[1] if "\n" in document.shapes[row].text.strip() else start
    found = re.compile(r"!dbg\s+(!\d+)").search(source.text, start, source.line_span(source.line_of(end))[1])
    return found[1] if found else ""


def _frame(nodes: Mapping[str, str], place: dict[str, str]) -> tuple[str, int, str]:
    """A file, a line and a function. The place is a location, a subprogram or a global's expression."""
    place = _fields(nodes, place["var"]) if "var" in place else place
    scopes = [place] if "file" in place else list(_chain(nodes, place.get("scope", ""), "scope"))
    file = next((_fields(nodes, scope["file"]).get("filename", "") for scope in scopes if "file" in scope), "")
    function = "" if "file" in place else next((scope["name"] for scope in scopes if "name" in scope), "")
    line = place.get("line", "")
    return file, int(line[:10]) if line.isdecimal() else 0, re.sub(r"(?<!operator)(?<=\w)<.*", "", function)


def _chain(nodes: Mapping[str, str], name: str, link: str) -> Iterator[dict[str, str]]:
    seen = set()
    while name in nodes and name not in seen:
        seen.add(name)
        yield (fields := _fields(nodes, name))
        name = fields.get(link, "")


def _fields(nodes: Mapping[str, str], name: str) -> dict[str, str]:
    return {
        key: unescaped(value.strip('"')) if value[0] == '"' else value
        for key, value in re.findall(_FIELD, nodes.get(name, ""))
    }
