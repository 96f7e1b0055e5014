"""Names aliases, attribute groups and metadata after their content, such as `#map_3f2a`."""

from __future__ import annotations

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from itertools import chain, compress, count
from operator import gt, not_, or_

from irgitdiff.ir.document import TEXT, Document
from irgitdiff.ir.outline import Outline, next_line
from irgitdiff.render.stable.identities import digest, digests_of_lines

_DEPTH = 3
_NUMBERS = 1 << 31
_CHARACTERS_AT_ONCE = 1 << 16  # bounds the memory of their pieces
_NAMES, _CONTENTS = slice(2, None, 5), slice(4, None, 5)


class Definitions:
    def __init__(self, document: Document, outline: Outline) -> None:
        self._known = {one.name for one in document.definitions.values()}
        prose = [shape.text for shape in document.distinct_shapes if shape.kind == TEXT]
        prose += [aside.key for aside in document.asides if aside.reason == "text-changed"]
        code = [shape.text for shape in document.distinct_shapes]
        code += [definition.text for definition in document.definitions.values() if definition.noun == "alias"]
        self._kept = set(outline.references_as_text("\n".join(prose), "\n".join(code)))
        """Those that renaming would get wrong."""

    def with_stable_names(self, text: str, outline_of: Callable[[str], Outline]) -> str:
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        batches = [_Batch(outline_of(lines), numbers, self._known) for lines in _in_batches(text)]
        spellings = list(numbers)
        del numbers
        defined = list(map(spellings.__getitem__, chain.from_iterable(batch.defined for batch in batches)))
        # A name that several parts of a split file define has no one content.
        kept = self._kept.union(name for name, times in Counter(defined).items() if times > 1)
        is_renamed = bytes(map(gt, b"".join(batch.is_known for batch in batches), map(kept.__contains__, defined)))
        if not (old := list(compress(defined, is_renamed))):
            return text
        renamed = array("I", compress(chain.from_iterable(batch.defined for batch in batches), is_renamed))

        def respell(names: Iterable[str]) -> None:
            for number, name in zip(renamed, names, strict=True):
                spellings[number] = name

        # Definitions may form cycles, so a digest looks only a few references deep.
        digests = [""] * len(old)
        for _ in range(_DEPTH):
            respell(digests)
            lines = chain.from_iterable(digests_of_lines(one.contents(spellings)) for one in batches if one.defined)
            digests = list(map(str, compress(lines, is_renamed)))
        new = list(_names(old, digests, set(compress(defined, map(not_, is_renamed)))))
        del digests
        respell(new)
        new_names, outline = dict(zip(old, new, strict=True)), outline_of("")
        # Each batch is freed as its text is made.
        batches.reverse()
        return "".join([batches.pop().text(outline, spellings, new_names) for _ in range(len(batches))])


def _in_batches(text: str) -> Iterator[str]:
    end = 0
    while (start := end) < len(text):
        end = next_line(text, start + _CHARACTERS_AT_ONCE)
        yield text[start:end]


class _Batch:
    """Some lines, with a blank for each reference in a definition. Finding those is dear, and filling cheap."""

    def __init__(self, outline: Outline, numbers: Mapping[str, int], known: Container[str]) -> None:
        pieces = outline.split_at_definitions()
        names, contents = pieces[_NAMES], pieces[_CONTENTS]
        self.defined = array("I", map(numbers.__getitem__, names))
        self.is_known = bytes(map(or_, map(known.__contains__, names), map(outline.is_debug_info, names, contents)))
        parts = outline.split_at_references("\n".join(contents))
        self._blanks = array("I", map(numbers.__getitem__, parts[1::2]))
        self._form = "\0".join(parts[::2]).replace("%", "%%").replace("\0", "%s")
        pieces[_NAMES] = pieces[_CONTENTS] = [""] * len(names)
        self._rest = "\0".join(pieces)

    def contents(self, spellings: Sequence[str]) -> str:
        """A line for each definition."""
        return self._form % tuple(map(spellings.__getitem__, self._blanks))

    def text(self, outline: Outline, spellings: Sequence[str], new_names: Mapping[str, str]) -> str:
        parts = outline.split_at_references(self._rest)
        parts[1::2] = map(new_names.get, parts[1::2], parts[1::2])
        if not self.defined:
            return "".join(parts)
        pieces = "".join(parts).split("\0")
        pieces[_NAMES] = map(spellings.__getitem__, self.defined)
        pieces[_CONTENTS] = self.contents(spellings).split("\n")
        return "".join(pieces)


def _names(old_names: Sequence[str], digests: Sequence[str], taken: set[str]) -> Iterator[str]:
    attempts: dict[str, int] = {}
    for old, content in zip(old_names, digests, strict=True):
        stem, attempt = old.rstrip("0123456789"), attempts.get(content, 0)
        while True:
            number = digest(f"{content} {attempt}")
            attempt += 1
            new = f"{stem}{number % _NUMBERS}" if len(stem) == 1 else f"{stem}_{number:08x}"
            if new not in taken:
                break
        attempts[content] = attempt
        taken.add(new)
        yield new
