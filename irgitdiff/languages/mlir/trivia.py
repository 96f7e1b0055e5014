"""The first stage: cuts out long literals, comments and locations, so that later stages see little text."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import repeat

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.document import Aside
from irgitdiff.ir.limits import MAX_NESTING
from irgitdiff.ir.node import Definition
from irgitdiff.ir.text import Cut, Text
from irgitdiff.languages.mlir.dialects import shield_opaque_bodies
from irgitdiff.languages.mlir.prose import prose_lines
from irgitdiff.languages.mlir.syntax import BLOB, MARKS, NAME, PROSE, SEPARATOR, SEPARATOR_COMMENT, STRING
from irgitdiff.languages.reading.lifters import Lifter, UnquotedLifter
from irgitdiff.languages.reading.prose import Span, masked
from irgitdiff.support.bulk import find, holds
from irgitdiff.support.patterns import repeated

_SHORTEST_BLOB = 512  # characters; a shorter literal stays in the text, for every later stage to scan
_PIECE = 1 << 16  # characters of two blobs that are compared at one time, so that neither is copied whole
_HEX_HEAD = len('"0x04000000')
"""Stays in the text, so that a resource's data is the blob exactly, and need not be copied to be decoded."""
_COMMENTS = UnquotedLifter(r"//[^\n\r]*+", stops="/", string=STRING + "?", start="//")
_PREDECESSORS = r"(?:pred|\d+ preds): \^.*|no predecessors"
_USERS = r"unused|%\S+ is (?:used by %.*|unused)|(?:users?|id): %.*"
_GENERATED_COMMENT = f"// (?:{_PREDECESSORS}|{_USERS})"
_LOCATION_KIND = r'(?:["#]|(?:unknown|fused|callsite)\b)'
_LOCATION_START = rf"loc\s*\(\s*{_LOCATION_KIND}"
_USUAL_LOCATION_DEPTH = 3  # tried first, as the pattern for the deepest nesting is much longer to compile
# A trailing location ends an op or an argument. One that more of the op follows is an attribute, and counts.
_MORE_OF_THE_OP = r"\{[^-]|[>\]:<(\[@]|->|loc\s*\(|(?:to|as|in|into|from|at|with|attributes)\b(?!\.)"
_BEFORE_A_VALUE = (
    *"=,([{<:",
    *("->", ".is", ".constant", ".const", "_attribute", "_attr", ".loc", "location"),
    *(space + word for word in ("at", "is", "to", "from", "with", "as") for space in " \n\t"),
)
_AFTER_A_DEFINING_OP = r"=\s*+[\w$]++\.[\w$.]++\s*+\Z"


class Blob(Definition):
    """A long literal. It is left where it is, and copied only to be decoded."""

    __slots__ = ("_end", "_whole")

    is_blob = True

    def __init__(self, name: str, whole: str, start: int, end: int) -> None:
        self.name, self.noun, self.start, self.parts = name, "literal", start, None
        self._whole, self._end = whole, end

    def has_text_of(self, other: Definition) -> bool:
        """Compares a piece at a time, so that neither is copied whole."""
        if not isinstance(other, Blob) or self._end - self.start != other._end - other.start:
            return False
        shift = other.start - self.start
        return all(
            other._whole.startswith(self._whole[start : min(start + _PIECE, self._end)], start + shift)
            for start in range(self.start, self._end, _PIECE)
        )

    @property
    def text(self) -> str:  # type: ignore[override]
        return self._whole[self.start : self._end]


class Code:
    """A file without its trivia."""

    def __init__(self, source_text: str, malformed_lines: Sequence[Span] = (), *, has_prose: bool = True) -> None:
        if malformed_lines:
            source_text = masked(source_text, malformed_lines, PROSE)
        self.blobs: dict[str, Definition] = {}
        self.comments: list[Aside] = []
        self.locations: list[str] = []
        self._source_text = source_text
        code = Text(source_text).replace(self._blob_edits())
        ours = {BLOB: 2 * len(self.blobs), PROSE: sum(end - start for start, end in malformed_lines)}
        if any(mark in code.text and code.text.count(mark) != ours.get(mark) for mark in MARKS):
            raise UnreadableError("it has a control character", max(map(source_text.find, MARKS)))
        prose = prose_lines(code.text) if has_prose else []
        self.text_lines = sorted([*malformed_lines, *((code.locate(start), code.locate(end)) for start, end in prose)])
        """Those that are not to be read as IR."""
        if prose:
            code.text = masked(code.text, prose, PROSE)
        self.has_shields = shield_opaque_bodies(code)
        if holds(code.text, "//"):
            code = self._cut_comments(code)
        if holds(code.text, "loc") and re.search(_LOCATION_START, code.text):
            code = self._cut_locations(code)
        self.remainder = code

    def _blob_edits(self) -> Iterator[tuple[int, int, str]]:
        """Steps from one candidate to the next with `find`, so no regex ever runs over a blob."""
        text, cursor = self._source_text, 0
        while True:
            hex_start = find(text, '"0x', cursor)
            # Lists are looked for only up to the next hex string, which is then stepped over.
            while (next_list := find(text, "dense<[", cursor, hex_start)) < hex_start:
                cursor = find(text, ">", next_list)
                yield from self._blob_edit(next_list + len("dense<"), cursor, forbidden='"\n\r/%#')
            if hex_start == len(text):
                return
            end = find(text, '"', hex_start + 1)
            if hex_start >= cursor and text[hex_start + 1 : hex_start + 65].isalnum():
                line = text[max(cursor, text.rfind("\n", cursor, hex_start)) : hex_start]
                may_leave_its_token = "//" in line or not line.rstrip().endswith(("<", ":")) or text[end - 1] == "\\"
                yield from self._blob_edit(hex_start + _HEX_HEAD, end, forbidden="\n\r\\" * may_leave_its_token)
            cursor = max(cursor, end)

    def _blob_edit(self, start: int, end: int, forbidden: str) -> Iterator[tuple[int, int, str]]:
        """The forbidden characters show that the piece is not all in one token or comment."""
        text = self._source_text
        if end - start < _SHORTEST_BLOB or any(text.find(character, start, end) >= 0 for character in forbidden):
            return
        # Equal literals should get one name on both sides, wherever they stand. Nothing depends on that but speed.
        name = f"{BLOB}{hash(text[start : end : (end - start) // 64]):x}{BLOB}"
        if name in self.blobs:
            name = f"{name[:-1]}.{len(self.blobs)}{BLOB}"
        self.blobs[name] = Blob(name, text, start, end)
        yield start, end, name

    def _cut_comments(self, code: Text) -> Text:
        kept, comments = _COMMENTS.split(code.text)
        distinct = set(comments)
        separators = set(filter(re.compile(SEPARATOR_COMMENT).fullmatch, distinct))
        generated = set(filter(re.compile(_GENERATED_COMMENT).fullmatch, distinct))
        marks = [SEPARATOR if comment in separators else " " for comment in comments]
        cut = Cut(code, kept, list(map(len, comments)), marks)
        for index, comment in enumerate(comments):
            if comment not in generated:
                start, end = cut.piece_span(index)
                text = (self._source_text[start:end] if BLOB in comment else comment).rstrip()
                self.comments.append(Aside("comment-changed", text, start, start + len(text)))
        return cut

    def _cut_locations(self, code: Text) -> Text:
        for depth in (_USUAL_LOCATION_DEPTH, MAX_NESTING):
            kept, self.locations = _without_attributes(*_location_lifter(depth).split(code.text))
            cut = Cut(code, kept, list(map(len, self.locations)), " ")
            if not re.search(_LOCATION_START, cut.text):
                break
        self._location_cut = cut
        return cut

    def location_span(self, index: int) -> Span:
        return self._location_cut.piece_span(index)

    def location_aliases(self) -> Iterator[tuple[str, str, int]]:
        """Each one's name, text and offset in the source. They matter only as the value of an attribute."""
        for index, location in enumerate(self.locations):
            if location.startswith("#"):
                name, _, text = location.partition("=")
                yield name.rstrip(), text, self.location_span(index)[1] - len(text)


def _without_attributes(kept: list[str], locations: list[str]) -> tuple[list[str], list[str]]:
    """Puts back the locations that are, or may be, an op's attribute, going by what stands before them."""
    counts = list(map(str.endswith, map(str.rstrip, kept[:-1]), repeat(_BEFORE_A_VALUE)))
    # `%0 = x.op loc(...)` may be either. A printer that wrote a trailing location there wrote others too.
    trailing = (text for text, location in zip(kept, locations, strict=False) if location[0] != "#")
    if all(re.search(_AFTER_A_DEFINING_OP, text) or text.rstrip().endswith(_BEFORE_A_VALUE) for text in trailing):
        counts = [True] * len(locations)
    if not any(counts):
        return kept, locations
    stretches, lifted = [[kept[0]]], []
    for location, is_value, following in zip(locations, counts, kept[1:], strict=True):
        if is_value and location[0] != "#":
            stretches[-1] += location, following
        else:
            lifted.append(location)
            stretches.append([following])
    return list(map("".join, stretches)), lifted


def _location_lifter(depth: int) -> Lifter:
    inside = repeated('[^()"%]++', STRING)
    for _ in range(depth):
        inside = repeated('[^()"%]++', STRING, rf"\({inside}\)")
    rest = rf"(?=\s*\(\s*{_LOCATION_KIND})\s*\({inside}\)(?!\s*(?:{_MORE_OF_THE_OP}))"
    return UnquotedLifter(rf"#{NAME}\s*+=\s*+loc{rest}|loc(?<![\w$.#!@%^-]loc){rest}", stops="l#", string=STRING + "?")
