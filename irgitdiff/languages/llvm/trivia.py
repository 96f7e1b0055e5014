"""The first stage: cuts out comments, debug info and numbered definitions, so that only statements are left."""

from __future__ import annotations

import re
from itertools import compress, count
from operator import not_

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.document import Aside
from irgitdiff.ir.node import Definition
from irgitdiff.languages.llvm.debug import DebugInfo
from irgitdiff.languages.llvm.syntax import NAME, STRING, bracketed
from irgitdiff.languages.reading.cuts import Lifter, Text

ATTRIBUTE_GROUP = "attribute group"
METADATA = "metadata node"

_COMMENTS = Lifter(r";[^\n\r]*+|/\*[\s\S]*?(?:\*/|\Z)", stops='";/', opaque=STRING, start=r";|/\*")
_GENERATED_COMMENT = (
    rf"(?:; (?:preds = %{NAME}(?:, %{NAME}|(?!))*+|No predecessors!|<label>:\d+:?\s*(?:; (?:preds = [^;]*|No pre\w+!))?"
    rf"|\([%@]{NAME}, [%@]{NAME}\)"  # the pointers of a `gc.relocate`
    r"|ModuleID = '.*'|guid = \d+|<.*>(?::\d+)? \[#uses=\d+\]))\s*"
)
_GROUP_COMMENT = r"; Function Attrs: [^;]*"
# rustc puts the demangled name above each function and each call. Only its brackets hold spaces.
_RUST_PATH = r"(?=<|\w+::)(?:[^\s<]++|[^\s<]*+<.*>[^\s>]*+)\n"
_RUST_SYMBOL = r'[^@\n]*+@"?_(?:R|ZN[^\s(]*17h[0-9a-f]{16}E)'
_DEMANGLED_NAME = (
    rf"; (?:(?:call|invoke) {_RUST_PATH}(?=.*\b(?:call|invoke) )"
    rf"|{_RUST_PATH}(?:; Function Attrs: .*\n)?de(?:fine|clare) ){_RUST_SYMBOL}"
)
_DEFINITION_HEAD = r"(?:attributes\s*)?([!#]\d+)\s*=\s*"


class Code:
    """A file without its trivia."""

    def __init__(self, whole: Text, source_text: str) -> None:
        self.comments: list[Aside] = []
        self.debug = DebugInfo(self._cut_comments(whole, source_text))
        self.definitions: dict[str, Definition] = {}
        self.debug_nodes = self.debug.nodes
        """Those that a statement or a definition can refer to."""
        self.remainder = self._cut_definitions(self.debug.remainder)

    def _cut_comments(self, code: Text, source_text: str) -> Text:
        cut, comments = _COMMENTS.lift(code, " ")
        # In a dump of one function, the comment is all that tells what is in an attribute group.
        generated = _GENERATED_COMMENT + f"|{_GROUP_COMMENT}" * ("attributes #" in cut.text)
        is_generated = map(re.compile(generated).fullmatch, comments) if comments else ()
        for index in compress(count(), map(not_, is_generated)):
            start, text = cut.piece_span(index)[0], comments[index].rstrip()
            if text.startswith("/*") and not text[2:].endswith("*/"):
                raise UnreadableError("a comment is never closed", start)
            if "::" not in text or not re.compile(_DEMANGLED_NAME).match(source_text, start):
                self.comments.append(Aside("comment-changed", text, start, start + len(text)))
        return cut

    def _cut_definitions(self, code: Text) -> Text:
        if "!" not in code.text and "#" not in code.text:
            return code
        # Stopping at every `a` of the text would be slow, so `attributes` is taken back from what was kept.
        head = r"(?:#\d+\s*=|!\d+\s*=\s*(?:distinct\s*|metadata\s*)?!)\s*"
        kept, pieces = Lifter(head + bracketed("{", "}"), stops='"!#', opaque=STRING).split(code.text)
        edits, end, head_pattern = [], 0, re.compile(_DEFINITION_HEAD)
        for earlier, piece in zip(kept, pieces, strict=False):
            start = end + len(earlier)
            end = start + len(piece)
            if piece[0] == "#" and earlier.rstrip().endswith("attributes"):
                start -= len(earlier) - earlier.rindex("attributes")
            found = head_pattern.match(code.text, start)
            assert found is not None
            name, text = found[1], code.text[found.end() : end]
            definition = Definition(name, ATTRIBUTE_GROUP if name[0] == "#" else METADATA, text, found.end())
            if self.definitions.setdefault(name, definition).text != text or name in self.debug.nodes:
                # A log of several modules gives one number many meanings, so there the numbers must count.
                self.definitions.clear()
                self.debug_nodes = {}
                return code
            edits.append((start, end, " "))
        return code.replace(edits)
