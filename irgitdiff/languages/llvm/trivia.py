"""The first stage: cuts out comments, debug info and numbered definitions, so that only statements are left."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import compress, count
from operator import add, attrgetter, not_

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.document import Aside
from irgitdiff.ir.node import Definition
from irgitdiff.ir.text import Cut, Text
from irgitdiff.languages.llvm.debug import DebugInfo
from irgitdiff.languages.llvm.debug_table import DebugTable
from irgitdiff.languages.llvm.group_comments import LEAD, are_all_defined, read_group_comments
from irgitdiff.languages.llvm.syntax import ATTRIBUTE_GROUP, METADATA, NAME, STRING, bracketed
from irgitdiff.languages.reading.lifters import UnquotedLifter
from irgitdiff.support.bulk import holds
from irgitdiff.support.patterns import repeated

_LINE_COMMENT = r";[^\n\r]*+"
_LINE_COMMENTS = UnquotedLifter(_LINE_COMMENT, stops=";", string=STRING, start=";")
_ALL_COMMENTS = UnquotedLifter(rf"{_LINE_COMMENT}|/\*[\s\S]*?(?:\*/|\Z)", stops=";/", string=STRING, start=r";|/\*")
_PREDECESSORS = f"preds = %{NAME}" + repeated(f", %{NAME}")
_OLD_LABEL = r"<label>:\d+:?\s*(?:; (?:preds = [^;]*|No pre\w+!))?"
_GENERATED_COMMENT = (
    rf"(?:; (?:{_PREDECESSORS}|No predecessors!|{_OLD_LABEL}"
    rf"|\([%@]{NAME}, [%@]{NAME}\)"  # the pointers of a `gc.relocate`
    r"|ModuleID = '.*'|guid = \d+|<.*>(?::\d+)? \[#uses=\d+\]))\s*"
)
# rustc puts the demangled name above each function and each call. Only its brackets hold spaces.
_RUST_PATH = r"(?=<|\w+::)(?:[^\s<]++|[^\s<]*+<.*>[^\s>]*+)\n"
_RUST_SYMBOL = r'[^@\n]*+@"?_(?:R|ZN[^\s(]*17h[0-9a-f]{16}E)'
_DEMANGLED_NAME = (
    rf"; (?:(?:call|invoke) {_RUST_PATH}(?=.*\b(?:call|invoke) )"
    rf"|{_RUST_PATH}(?:; Function Attrs: .*\n)?de(?:fine|clare) ){_RUST_SYMBOL}"
)
_LONGEST_GAP = 1000  # between `attributes` and its number


class Code:
    """A file without its trivia."""

    def __init__(self, whole: Text, source_text: str, table: DebugTable, units: Iterable[str]) -> None:
        """The `units` are the functions that were taken out of `whole`."""
        self.comments: list[Aside] = []
        self._group_comments: dict[int, str] = {}
        uncommented = self._cut_comments(whole, source_text)
        self.debug = DebugInfo(uncommented, table)
        self.definitions: dict[str, Definition] = {}
        self.debug_nodes = self.debug.nodes
        """Those that a statement or a definition can refer to."""
        self.remainder = self._cut_definitions(self.debug.remainder)
        headers = "".join([text[: text.index("\n") + 1] for text in units]) if self._group_comments else ""
        if self._group_comments and not are_all_defined([self.remainder.text, headers], self.definitions):
            starts = [uncommented.piece_span(index)[0] for index in self._group_comments]
            spans = zip(starts, map(add, starts, map(len, self._group_comments.values())), strict=True)
            self.comments += read_group_comments(source_text, spans, self.definitions)
            self.comments.sort(key=attrgetter("start"))
        for stage in {uncommented, self.debug.remainder} - {self.remainder, whole}:
            stage.free_text()

    def _cut_comments(self, code: Text, source_text: str) -> Cut:
        cut, comments = (_ALL_COMMENTS if holds(code.text, "/*") else _LINE_COMMENTS).lift(code, " ")
        is_generated = map(re.compile(_GENERATED_COMMENT).fullmatch, comments) if comments else ()
        for index in compress(count(), map(not_, is_generated)):
            text = comments[index].rstrip()
            if text.startswith(LEAD) and ";" not in text[1:]:
                self._group_comments[index] = text
                continue
            start = cut.piece_span(index)[0]
            if text.startswith("/*") and not text[2:].endswith("*/"):
                raise UnreadableError("a comment is never closed", start)
            if "::" not in text or not re.compile(_DEMANGLED_NAME).match(source_text, start):
                self.comments.append(Aside("comment-changed", text, start, start + len(text)))
        return cut

    def _cut_definitions(self, code: Text) -> Text:
        # They stand at the end as a rule, and a pattern that starts with one literal is found quickly.
        firsts = [re.search(rf"{sigil}\d++\s*+=", code.text) for sigil in "!#" if sigil in code.text]
        if not any(firsts):
            return code
        first = min(found.start() for found in firsts if found)
        end = code.text.rfind("\n", 0, max(first - _LONGEST_GAP, 0)) + 1
        # Stopping at every `a` of the text would be slow, so `attributes` is taken back from what was kept.
        head = r"(?:#\d+\s*=|!\d+\s*=\s*(?:distinct\s*|metadata\s*)?!)\s*"
        kept, pieces = UnquotedLifter(head + bracketed("{", "}"), stops="!#", string=STRING).split(code.text[end:])
        for index, piece in enumerate(pieces):
            if piece[0] == "#" and (earlier := kept[index]).rstrip().endswith("attributes"):
                keyword = earlier.rindex("attributes")
                kept[index], pieces[index] = earlier[:keyword], earlier[keyword:] + piece
        kept[0], end = code.text[: end + len(kept[0])], 0
        for earlier, piece in zip(kept, pieces, strict=False):
            end += len(earlier) + len(piece)
            name, _, text = piece.partition("=")
            name, text = name.removeprefix("attributes").strip(), text.lstrip()
            definition = Definition(name, ATTRIBUTE_GROUP if name[0] == "#" else METADATA, text, end - len(text))
            if self.definitions.setdefault(name, definition).text != text:
                break
        else:
            if not self.debug.has_any_number_of(self.definitions):
                return Cut(code, kept, list(map(len, pieces)), " ") if pieces else code
        # A log of several modules gives one number many meanings, so there the numbers must count.
        self.definitions.clear()
        self.debug_nodes = {}
        return code
