"""Pairs the nodes of two modules' debug info, so that only those that were edited differ.

This is a guess. The keys that are made from it say all that a node says, so a bad one can only mark too much.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import count

from irgitdiff.languages.llvm.syntax import STRING

_REFERENCE = re.compile(rf"{STRING}|(?:(?<=[(,\s])(\w++):\s*+)?(![0-9]+)")
_FILE = r"file:\s*![0-9]+"
_REACH = 8
"""Nodes form cycles, so content is looked at only so many references deep. Few types nest deeper without a name."""

Link = tuple[str, str]
"""A field, or nothing in a list, and the node that it names."""
Likeness = Callable[["Graph", str], Hashable]


class Graph:
    def __init__(self, texts: Mapping[str, str], outlines: Sequence[str]) -> None:
        self.outlines = dict(zip(texts, outlines, strict=True))
        self._texts = texts
        self.numbers: dict[str, int] = {}
        """Paired nodes have the same, and no two of one graph do."""
        self.contents: dict[str, int] = {}

    @cached_property
    def links(self) -> dict[str, list[Link]]:
        return {name: self.links_in(text) for name, text in self._texts.items()}

    def number_like(self, other: Graph) -> bool:
        """Numbers both in the order of their files if they are then the same, as they are when only lines moved."""
        if list(self.outlines.values()) != list(other.outlines.values()):
            return False
        numbers, other_numbers = (dict(zip(graph.outlines, count())) for graph in (self, other))
        if self._all_links(numbers) != other._all_links(other_numbers):
            return False
        self.numbers, other.numbers = numbers, other_numbers
        return True

    def _all_links(self, numbers: Mapping[str, int]) -> list[int | None]:
        return list(map(numbers.get, re.findall("![0-9]+", re.sub(_FILE, "", "\n".join(self._texts.values())))))

    def links_in(self, text: str) -> list[Link]:
        return [link for link in _REFERENCE.findall(text) if link[1] in self.outlines]

    def numbers_of(self, links: Iterable[Link]) -> list[int]:
        return [self.numbers[name] for _, name in links]

    def unpaired(self) -> list[str]:
        return [name for name in self.outlines if name not in self.numbers]


def _content(graph: Graph, name: str) -> Hashable:
    return graph.contents[name]


def _outline(graph: Graph, name: str) -> Hashable:
    return graph.outlines[name]


def _kind(graph: Graph, name: str) -> Hashable:
    """Such as `!DISubrange`. A list has none."""
    return graph.outlines[name].partition("(")[0].partition("{")[0]


class GraphPairer:
    """`roots` are the links of the records and attachments that stand at one place on both sides."""

    def __init__(self, before: Graph, after: Graph, roots: Sequence[tuple[list[Link], list[Link]]]) -> None:
        self._before, self._after = self._graphs = before, after
        self._paired_links = list(roots)

    def number_nodes(self) -> None:
        self._pair_unique(_outline)
        self._describe_contents()
        self._pair_unique(_content)
        self._follow(_content, 0)
        self._pair_in_order(_content)  # before an edited link can lead to the wrong node
        for likeness in (_outline, _kind):
            self._follow(likeness, 0)
        self._pair_in_order(_outline)
        number = len(self._before.numbers)
        for graph in self._graphs:
            for name in graph.unpaired():
                graph.numbers[name], number = number, number + 1

    def _pair(self, name: str, other: str) -> None:
        before, after = self._graphs
        if name not in before.numbers and other not in after.numbers:
            before.numbers[name] = after.numbers[other] = len(before.numbers)
            self._paired_links.append((before.links[name], after.links[other]))

    def _pair_unique(self, likeness: Likeness) -> None:
        """A list is known by what holds it, so it is left to `_follow`."""
        unique = []
        for graph in self._graphs:
            keys = {name: likeness(graph, name) for name in graph.unpaired() if graph.outlines[name][-1] == ")"}
            times = Counter(keys.values())
            unique.append({key: name for name, key in keys.items() if times[key] == 1})
        for key, name in unique[0].items():
            if key in unique[1]:
                self._pair(name, unique[1][key])

    def _pair_in_order(self, likeness: Likeness) -> None:
        """For what no paired node leads to, such as a block that only locations name."""
        for pair in self._alike(self._before.unpaired(), self._after.unpaired(), likeness):
            start = len(self._paired_links)
            self._pair(*pair)
            self._follow(likeness, start)

    def _describe_contents(self) -> None:
        """What is paired stands for itself, so an edit changes the content only of the nameless nodes above it."""
        codes: dict[Hashable, int] = {}
        for graph in self._graphs:
            contents = graph.contents = {name: ~number for name, number in graph.numbers.items()}
            own = {name: codes.setdefault(graph.outlines[name], len(codes)) for name in graph.unpaired()}
            contents |= own
            named = {name: [other for _, other in graph.links[name]] for name in own}
            for _ in range(_REACH):
                contents |= {
                    name: codes.setdefault((own[name], *map(contents.__getitem__, others)), len(codes))
                    for name, others in named.items()
                }

    def _follow(self, likeness: Likeness, start: int) -> None:
        """Pairs what paired nodes name in the same field. The list grows meanwhile."""
        while start < len(self._paired_links) and len(self._before.numbers) < len(self._before.outlines):
            fields: dict[str, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
            for side, (graph, links) in enumerate(zip(self._graphs, self._paired_links[start], strict=True)):
                for field, name in links:
                    if name not in graph.numbers:
                        fields[field][side].append(name)
            for names, others in fields.values():
                for pair in self._alike(names, others, likeness):
                    self._pair(*pair)
            start += 1

    def _alike(self, names: list[str], others: list[str], likeness: Likeness) -> list[tuple[str, str]]:
        waiting = defaultdict(list)
        for other in reversed(others):
            waiting[likeness(self._after, other)].append(other)
        return [(name, found.pop()) for name in names if (found := waiting.get(likeness(self._before, name)))]
