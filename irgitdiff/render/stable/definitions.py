"""Names aliases, attribute groups and metadata after their content, such as `#map_3f2a`."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Container

from irgitdiff.ir.document import TEXT, Document
from irgitdiff.render.stable.identities import digest

_STEM = r"(?:[\w$.]++|-(?!>)|(?!))++"
_NAME = f"[#!]{_STEM}"
_DEFINITION = rf"\n[ \t]*+(?:attributes )?({_NAME}) *= *(.*)"
# Strings and comments are matched only to be stepped over.
_REFERENCE = rf'("[^"\\\n]*+(?:\\.[^"\\\n]*+|(?!))*+"|//.*|; .*|#{_STEM}|!{_STEM})'
_FALSE_COMMENT = r"(?:; |//).*"
_DEPTH = 3
_NUMBERS = 1 << 31


def names_that_are_text(document: Document) -> set[str]:
    """Those that renaming would get wrong: in a line that is not IR, or after a `//` or `;` that starts no comment."""
    texts = [shape.text for shape in document.distinct_shapes if shape.kind == TEXT]
    texts += [aside.key for aside in document.asides if aside.reason == "text-changed"]
    code = [shape.text for shape in document.distinct_shapes]
    code += [definition.text for definition in document.definitions.values() if definition.noun == "alias"]
    texts += [found[0] for found in re.finditer(_FALSE_COMMENT, "\n".join(code))]
    return set(re.findall(_NAME, "\n".join(texts)))


def with_stable_definitions(text: str, known: Container[str], kept: Container[str]) -> str:
    if "#" not in text and "!" not in text:
        return text
    found = re.findall(_DEFINITION, "\n" + text)
    # A name that several parts of a split file define has no one content.
    counts = Counter(name for name, _ in found)
    bodies = {
        name: body
        for name, body in found
        if counts[name] == 1 and name not in kept and (name in known or name[1:].isdigit() or body.startswith("loc("))
    }
    if not bodies:
        return text
    reference = re.compile(_REFERENCE)

    def renamed(text: str, names: dict[str, str]) -> str:
        parts = reference.split(text)
        parts[1::2] = map(names.get, parts[1::2], parts[1::2])
        return "".join(parts)

    # Definitions may form cycles, so a digest looks only a few references deep.
    digests = dict.fromkeys(bodies, "")
    for _ in range(_DEPTH):
        digests = {name: str(digest(renamed(body, digests))) for name, body in bodies.items()}
    return renamed(text, _names(digests, set(counts) - set(bodies)))


def _names(digests: dict[str, str], taken: set[str]) -> dict[str, str]:
    names = {}
    attempts: Counter[str] = Counter()
    for old, content in digests.items():
        stem = old.rstrip("0123456789")
        while old not in names:
            number = digest(f"{content} {attempts[content]}")
            attempts[content] += 1
            new = f"{stem}{number % _NUMBERS}" if len(stem) == 1 else f"{stem}_{number:08x}"
            if new not in taken:
                taken.add(new)
                names[old] = new
    return names
