"""Tells the metadata nodes in which a compiler option changes something that has no meaning."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cached_property

from irgitdiff.ir.node import Definition
from irgitdiff.languages.llvm.syntax import STRING, references
from irgitdiff.support.bulk import find, holds

_LIST = r"!\d+|!\{[!\d\s,]*\}"
# A leading literal is found quickly, so each of these looks back from `alias`.
_AFTER_ALIAS = (
    r"(?<=!alias)\.scope",
    r"(?<=!noalias)",
    r"(?<=@llvm\.experimental\.noalias)\.scope\.decl\(\s*metadata",
)
_SCOPE_LIST = rf"alias(?:{'|'.join(_AFTER_ALIAS)})\s+({_LIST})"
# distinct !{!3, !2, !"f: argument 0"}
_DESCRIBED = re.compile(rf"(?:distinct\s*)?!\{{\s*(!\d+)\s*(?:,\s*!\d+\s*)?(?P<description>,\s*!{STRING})\s*\}}")
_LOOP = r"!llvm\.loop\s+(!\d+)"


class MetadataRoles:
    """A node's role is given by its uses. Some are in functions that were not read, so the source is searched."""

    def __init__(self, text: str, other_text: str | None, definitions: Mapping[str, Definition]) -> None:
        self._text, self._other_text, self._definitions = text, other_text, definitions

    def without_description(self, definition: Definition) -> str:
        """An alias scope or domain that names itself is known by its identity. Its string quotes value names."""
        text = definition.text
        found = _DESCRIBED.fullmatch(text)
        if not found or found[1] != definition.name or definition.name not in self._scopes_and_domains:
            return text
        return text[: found.start("description")].ljust(found.end("description")) + text[found.end("description") :]

    def is_shared_by_chance(self, name: str) -> bool:
        """Inlined copies of a loop share one node, unless it holds locations. So `-g` decides which loops do."""
        return name in self._loops_across_debug_switch

    @cached_property
    def _scopes_and_domains(self) -> set[str]:
        lists = set(re.compile(_SCOPE_LIST).findall(self._text, find(self._text, "alias")))
        scopes = {scope for one in lists for scope in (self._named_by(one) if one[1] != "{" else references(one))}
        return scopes.union(*map(self._named_by, scopes))

    def _named_by(self, name: str) -> list[str]:
        return references(self._definitions[name].text) if name in self._definitions else []

    @cached_property
    def _loops_across_debug_switch(self) -> set[str]:
        texts = self._text, self._other_text or self._text
        if len({holds(text, "!DILocation(") for text in texts}) == 1:
            return set()
        if any(holds(text, "!llvm.mem.parallel_loop_access") for text in texts):  # it says which loop it means
            return set()
        return set(re.findall(_LOOP, self._text))
