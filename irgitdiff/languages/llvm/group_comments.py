"""In a dump of one function, the `Function Attrs` comment is all that tells what is in an attribute group."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from irgitdiff.ir.document import Aside
from irgitdiff.ir.node import Definition
from irgitdiff.languages.llvm.syntax import ATTRIBUTE_GROUP, NAME, STRING
from irgitdiff.support.patterns import repeated

LEAD = "; Function Attrs: "
NOT_PRINTED = '{ "not printed" }'
"""Defines a group whose number means nothing, as in a dump that is compared with another."""

_OTHER_COMMENTS = repeated(r";.*\s*+")
_UP_TO_NAME = repeated(r'[^"@\n]++', STRING)
_UP_TO_GROUP = repeated(r'[^";#\n]++', STRING)
# define void @f() #0
_HEADER = rf"\s*+{_OTHER_COMMENTS}de(?:fine|clare)\b{_UP_TO_NAME}(?P<function>@{NAME}){_UP_TO_GROUP}\s*+(?P<group>#\d+)"


class CommentedGroup(Definition):
    """Its `start` is an offset of the source. The comment leaves out string attributes, so its number counts too."""

    __slots__ = ("number_counts",)

    def __init__(self, name: str, text: str, start: int, *, number_counts: bool) -> None:
        super().__init__(name, ATTRIBUTE_GROUP, text, start)
        self.number_counts = number_counts


def are_all_defined(texts: Iterable[str], definitions: dict[str, Definition]) -> bool:
    """Whether the file has the groups that these name, as a whole module does. The comments then add nothing."""
    named = {name for text in texts for name in re.findall(r"#\d+", text)}
    return bool(named) and all(name in definitions and definitions[name].text != NOT_PRINTED for name in named)


def read_group_comments(
    source_text: str, spans: Iterable[tuple[int, int]], definitions: dict[str, Definition]
) -> Iterator[Aside]:
    """Adds a definition for each group that has none, and yields the comments that count by themselves."""
    has_groups = any(name[0] == "#" for name in definitions)
    for start, end in spans:
        header = re.compile(_HEADER).match(source_text, end)
        known = definitions.get(header["group"]) if header else None
        is_stand_in = known is not None and known.text == NOT_PRINTED
        if (known and not is_stand_in and not isinstance(known, CommentedGroup)) or (has_groups and not header):
            continue
        comment = source_text[start:end]
        text = f"{{{comment.removeprefix(LEAD)}}}"
        if not header:
            yield Aside("comment-changed", comment, start, end)
        elif not known or is_stand_in:
            name = header["group"]
            definitions[name] = CommentedGroup(name, text, start + len(LEAD) - len("{"), number_counts=not known)
        elif known.text != text:  # each dump of a log numbers its groups anew
            yield Aside("attribute-changed", f"{header['function']} {text}", start, end)
