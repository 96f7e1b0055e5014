"""The outline that languages share whose definitions are `#name = ...` or `!name = ...`, each on a line."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from irgitdiff.ir.outline import Outline, Span
from irgitdiff.support.bulk import holds
from irgitdiff.support.patterns import repeated

_WORD = r"[0-9A-Za-z_\w$.]"  # the ranges are looked up in a table, which is quicker than `\w`
_STEM = repeated(f"{_WORD}++", "-(?!>)", times="+")
_NAME = f"[#!]{_STEM}"
_DEFINITION = rf"(\n[ \t]*+(?:attributes )?)({_NAME})( *= *)(.*)"
_UNESCAPED = r'[^"\\\n]*+'
_STRING = f'"{_UNESCAPED}' + repeated(rf"\\.{_UNESCAPED}") + '"'
_NUMBERED = r"![0-9]++(?=[,)}\n])"  # only to match the usual reference sooner
# Strings and comments are matched only to be stepped over.
_REFERENCE = rf"({_NUMBERED}|{_STRING}|//.*|; .*|#{_STEM}|!{_STEM})"
_FALSE_COMMENT = r"(?:; |//).*"
_VALUE = r'[%^]([\w$.-]+|"[^"]*")'


class SigilOutline(Outline):
    naming_noise: tuple[tuple[str, str], ...] = ()
    """The noise that names values: a word that each kind has, and a pattern for its start."""

    def split_at_definitions(self) -> list[str]:
        if "#" not in self.text and "!" not in self.text:
            return [self.text]
        pieces = re.split(_DEFINITION, "\n" + self.text)
        first = 0 if pieces[0] else 1
        pieces[first] = pieces[first].removeprefix("\n")
        return pieces

    def is_debug_info(self, name: str, content: str) -> bool:
        return name[1:].isdigit() or content.startswith("loc(")

    def split_at_references(self, text: str) -> list[str]:
        return re.split(_REFERENCE, text)

    def references_as_text(self, prose: str, code: str) -> Iterable[str]:
        return re.findall(_NAME, "\n".join([prose, *re.findall(_FALSE_COMMENT, code)]))

    def names_in_noise(self) -> Iterator[tuple[int, list[Span]]]:
        starts, value = [start for word, start in self.naming_noise if holds(self.text, word)], re.compile(_VALUE)
        for noise in re.finditer(f"(?:{'|'.join(starts)}).*", self.text) if starts else ():
            yield noise.start(), [name.span(1) for name in value.finditer(self.text, *noise.span())]

    def has_balanced_braces(self, span: Span) -> bool:
        """An op's end is found by its layout, and this confirms that it was not found too soon."""
        if self.text.count("{", *span) == self.text.count("}", *span):
            return True
        bare = re.sub(f"{_STRING}|//.*", "", self.text[span[0] : span[1]])
        return bare.count("{") == bare.count("}")
