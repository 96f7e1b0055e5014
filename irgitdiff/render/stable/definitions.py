"""Names aliases, attribute groups and metadata after their content, such as `#map_3f2a`."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import compress, count, islice

from irgitdiff.ir.document import TEXT, Document
from irgitdiff.ir.outline import Outline, next_line
from irgitdiff.render.stable.identities import digest, digests_of_lines

_DEPTH = 3
_NUMBERS = 1 << 31
_TEXTS_AT_ONCE, _CHARACTERS_AT_ONCE = 1000, 1 << 16  # bounds the memory of their pieces
_OTHER_LINES, _NAMES, _CONTENTS = (slice(first, None, 5) for first in (0, 2, 4))


class Definitions:
    def __init__(self, document: Document, outline: Outline) -> None:
        self._known = {one.name for one in document.definitions.values()}
        prose = [shape.text for shape in document.distinct_shapes if shape.kind == TEXT]
        prose += [aside.key for aside in document.asides if aside.reason == "text-changed"]
        code = [shape.text for shape in document.distinct_shapes]
        code += [definition.text for definition in document.definitions.values() if definition.noun == "alias"]
        self._kept = set(outline.references_as_text("\n".join(prose), "\n".join(code)))
        """Those that renaming would get wrong."""

    def with_stable_names(self, outline: Outline) -> str:
        pieces = outline.split_at_definitions()
        names, contents = pieces[_NAMES], pieces[_CONTENTS]
        # A name that several parts of a split file define has no one content.
        counts = Counter(names)
        is_renamed = [
            counts[name] == 1
            and name not in self._kept
            and (name in self._known or outline.is_debug_info(name, content))
            for name, content in zip(names, contents, strict=True)
        ]
        if not (old := list(compress(names, is_renamed))):
            return outline.text
        # Definitions may form cycles, so a digest looks only a few references deep.
        blanks, digests = _Blanks(outline, contents, old), [""] * len(old)
        for _ in range(_DEPTH):
            digests = list(map(str, compress(digests_of_lines(blanks.filled(digests)), is_renamed)))
        new = list(_names(old, digests, counts.keys() - old))
        new_names = dict(zip(old, new, strict=True))
        pieces[_NAMES] = map(new_names.get, names, names)
        del contents, digests  # with their new texts, they would take more memory than anything before
        pieces[_CONTENTS] = blanks.filled(new).split("\n")
        del blanks
        pieces[_OTHER_LINES] = "".join(_renamed_in(outline, "\0".join(pieces[_OTHER_LINES]), new_names)).split("\0")
        return "".join(pieces)


def _renamed_in(outline: Outline, text: str, new_names: dict[str, str]) -> Iterator[str]:
    end = 0
    while (start := end) < len(text):
        end = next_line(text, start + _CHARACTERS_AT_ONCE)
        parts = outline.split_at_references(text[start:end])
        parts[1::2] = map(new_names.get, parts[1::2], parts[1::2])
        yield "".join(parts)


class _Blanks:
    """Lines, with a blank for each reference to one of the names. Finding those is dear, and filling cheap."""

    def __init__(self, outline: Outline, texts: Sequence[str], names: Sequence[str]) -> None:
        numbers = defaultdict(count(len(names)).__next__, zip(names, count()))
        self._numbers: list[int] = []
        forms = []
        for start in range(0, len(texts), _TEXTS_AT_ONCE):
            batch = "\n".join(texts[start : start + _TEXTS_AT_ONCE])
            parts = outline.split_at_references(batch.replace("%", "%%"))
            self._numbers += map(numbers.__getitem__, parts[1::2])
            forms.append("%s".join(parts[::2]))
        self._form = "\n".join(forms)
        self._others = [piece.replace("%%", "%") for piece in islice(numbers, len(names), None)]

    def filled(self, names: Sequence[str]) -> str:
        """With these in the place of the old."""
        return self._form % tuple(map([*names, *self._others].__getitem__, self._numbers))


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
