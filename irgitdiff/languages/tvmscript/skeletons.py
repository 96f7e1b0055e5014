"""Shares one template among the statements that differ only in their names."""

from __future__ import annotations

import keyword
import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache, cached_property, partial
from itertools import accumulate

from irgitdiff.errors import UnreadableError
from irgitdiff.languages.tvmscript.expressions import Annotations
from irgitdiff.languages.tvmscript.names import BINDS_PARAMETER, NAMES_DEFINITION, NAMESPACES
from irgitdiff.languages.tvmscript.numbers import Build, template_by_likeness
from irgitdiff.languages.tvmscript.signatures import SHAPED
from irgitdiff.languages.tvmscript.statements import build_template
from irgitdiff.languages.tvmscript.template import StatementTemplate

# A guess at where the variables are. A wrong one costs time and nothing else, as the template confirms it.
_VARIABLE = re.compile(
    r"""(?<![\w."'])(?=[A-Za-z_])(?<!def )(?<!class )"""
    rf"(?!(?:{'|'.join([*keyword.kwlist, *SHAPED])})\b|(?:{'|'.join(NAMESPACES)})\.|range\(|metadata\[)"
    r"""([A-Za-z0-9_]++)(?![\w"']|=[^=])"""
)
_PLACEHOLDER = "_"
_NOTHING_HIDDEN: frozenset[str] = frozenset()

_Shared = tuple[StatementTemplate, list[int], list[str]]
"""With each occurrence's index among the lifted names and then the others; and those others."""


class Templates(dict[tuple[tuple[str, ...], str, bool], _Shared | None]):
    """Each is built when it is first asked for, by the text between the names, the context, and `splits_grids`."""

    def __init__(self) -> None:
        super().__init__()
        self._builders = cache(partial(_builders, {}))

    def __missing__(self, key: tuple[tuple[str, ...], str, bool]) -> _Shared | None:
        return self.setdefault(key, _shared_template(key[0], *self._builders(*key[1:])))


def _builders(annotations: Annotations, context: str, splits_grids: bool) -> tuple[Build, Build]:
    build = partial(
        build_template, context=context, splits_grids=splits_grids, hidden=_NOTHING_HIDDEN, known=annotations
    )
    return build, cache(build)


class FilledTemplate:
    """A template, with the names that one text puts into it."""

    def __init__(
        self,
        templates: Templates,
        text: str,
        context: str,
        splits_grids: bool,
        hidden: frozenset[str] = _NOTHING_HIDDEN,
    ) -> None:
        self.text = text
        pieces = _VARIABLE.split(text)
        self._kept, self._lifted = pieces[::2], pieces[1::2]
        shared = None if hidden else templates[tuple(self._kept), context, splits_grids]
        if shared:
            self.template, sources, fixed = shared
            self.names = list(map([*self._lifted, *fixed].__getitem__, sources))
        else:
            self._kept, self._lifted = [text], []
            self.template = build_template(text, context, splits_grids, hidden, {})
            self.names = [found.name for found in self.template.occurrences]

    def offsets(self, in_template: Sequence[int]) -> list[int]:
        """The offsets in this statement's text for those of nodes."""
        placeholders, growth = self._growth
        return [offset + growth[bisect_left(placeholders, offset)] for offset in in_template]

    @cached_property
    def parameters(self) -> dict[str, int]:
        """A signature's, each with the index of its occurrence."""
        occurrences = reversed(self.template.occurrences)
        return {self.names[found.index]: found.index for found in occurrences if found.action == BINDS_PARAMETER}

    @cached_property
    def _growth(self) -> tuple[list[int], list[int]]:
        return _placeholders(self._kept), list(accumulate([len(name) - 1 for name in self._lifted], initial=0))


def _placeholders(kept: tuple[str, ...] | list[str]) -> list[int]:
    return list(accumulate([len(piece) + 1 for piece in kept[:-1]], initial=-1))[1:]


def _shared_template(kept: tuple[str, ...], build: Build, build_once: Build) -> _Shared | None:
    try:
        template = template_by_likeness(_PLACEHOLDER.join(kept), build, build_once)
    except UnreadableError:
        return None
    lifted = {(offset, offset + 1): index for index, offset in enumerate(_placeholders(kept))}
    sources: list[int] = []
    fixed: list[str] = []
    for found in template.occurrences:
        sources.append(lifted.get((found.start, found.end), len(lifted) + len(fixed)))
        if sources[-1] >= len(lifted):
            fixed.append(found.name)
        elif found.action == NAMES_DEFINITION:  # the template holds that name
            return None
    if lifted and (template.depends_on_names or len(set(sources)) - len(fixed) != len(lifted)):
        return None
    return template, sources, fixed
