"""Names aliases, attribute groups and metadata after their content, such as `#map_3f2a`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from irgitdiff.ir.document import TEXT, Document
from irgitdiff.ir.outline import Outline
from irgitdiff.render.stable.identities import digest, digests_of_lines

_DEPTH = 3
_NUMBERS = 1 << 31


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
        found = outline.contents()
        # A name that several parts of a split file define has no one content.
        counts = Counter([name for name, _, _ in found])
        bodies = {
            name: body
            for name, body, is_debug_info in found
            if counts[name] == 1 and name not in self._kept and (name in self._known or is_debug_info)
        }
        if not bodies:
            return outline.text
        # Definitions may form cycles, so a digest looks only a few references deep.
        digests, rename = dict.fromkeys(bodies, ""), _renamer(outline, "\n".join(bodies.values()))
        for _ in range(_DEPTH):
            digests = dict(zip(bodies, map(str, digests_of_lines(rename(digests))), strict=True))
        del rename
        return _renamer(outline, outline.text)(_names(digests, counts.keys() - bodies))


def _renamer(outline: Outline, text: str) -> Callable[[dict[str, str]], str]:
    parts = outline.split_at_references(text)
    references = parts[1::2]

    def rename(names: dict[str, str]) -> str:
        parts[1::2] = map(names.get, references, references)
        return "".join(parts)

    return rename


def _names(digests: dict[str, str], taken: set[str]) -> dict[str, str]:
    names = {}
    attempts: dict[str, int] = {}
    for old, content in digests.items():
        stem, attempt = old.rstrip("0123456789"), attempts.get(content, 0)
        while old not in names:
            number = digest(f"{content} {attempt}")
            attempts[content] = attempt = attempt + 1
            new = f"{stem}{number % _NUMBERS}" if len(stem) == 1 else f"{stem}_{number:08x}"
            if new not in taken:
                taken.add(new)
                names[old] = new
    return names
