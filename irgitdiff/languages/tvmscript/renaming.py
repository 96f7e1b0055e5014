"""Gives variables new names in bulk, by filling each statement's template again."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import compress
from operator import attrgetter, not_

from irgitdiff.ir.outline import Edit, Renamer
from irgitdiff.ir.text import interleaved
from irgitdiff.languages.tvmscript.document import TvmScriptDocument
from irgitdiff.languages.tvmscript.names import RELAX
from irgitdiff.languages.tvmscript.template import DECLARATION, StatementTemplate


class TvmScriptRenamer(Renamer):
    """A name that no word of the rest has, and no other variable, means the same wherever the old one did."""

    def __init__(self, document: TvmScriptDocument) -> None:
        self._document = document
        self._kept_texts: set[str] = set()
        """What stands between the names."""

    def renamed(self, names: Sequence[str], in_noise: Iterable[Edit]) -> list[str] | None:
        document, text, form_of = self._document, self._document.source.text, cache(self._form)
        new = list(map(names.__getitem__, document.targets))
        kept = set(compress(document.names, map(not_, new)))
        new = [name or old for name, old in zip(new, document.names, strict=True)]
        pieces: list[str] = []
        done = 0
        starts = document.code.locate_all(list(document.starts))
        for statement, start, slot in zip(document.statements, starts, document.first_slots, strict=False):
            if statement and statement.names and start >= done:  # one statement may be several rows
                if (form := form_of(statement.template)) is None or not text.startswith(statement.text, start):
                    return None
                pieces += text[done:start], form.format(*new[slot : slot + len(statement.names)])
                done = start + len(statement.text)
        pieces.append(text[done:])
        kept.update(re.findall(r"\w+", "\n".join(self._kept_texts.union(pieces[::2]))))
        return pieces if kept.isdisjoint(names) else None

    def _form(self, template: StatementTemplate) -> str | None:
        """For `str.format`. None where it matters which names are the same, as in the branches of Relax's `if`."""
        is_branch = template.keyword in ("if", "elif") and template.body_context == RELAX
        if is_branch or template.depends_on_names or template.form == DECLARATION:
            return None
        kept, fields, done = [], [], 0
        for found in sorted(template.occurrences, key=attrgetter("start")):
            if found.start < done or found.start == found.end:
                return None
            kept.append(template.text[done : found.start])
            fields.append(f"{{{found.index}}}")
            done = found.end
        kept.append(template.text[done:])
        self._kept_texts.update(kept)
        return interleaved([text.replace("{", "{{").replace("}", "}}") for text in kept], fields)
