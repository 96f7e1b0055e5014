"""Binds the names of check lines as FileCheck does: for each command, through all of its prefixes, in file order.

All mentions that reach one definition, under any command, are one *variable*. Two files whose lines are equal but for
the names, and whose mentions fall into the same variables, accept the same output. Which of a variable's mentions
stands for it is then a free choice. It is the one that is written as a result, where there is one, since a phi or a
branch may capture a value long before the line that makes it.
"""

from __future__ import annotations

import re
from array import array
from bisect import bisect_right
from collections import ChainMap, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import accumulate, chain, compress, count, groupby, pairwise
from operator import itemgetter

from irgitdiff.check.expectations import RENUMBERED
from irgitdiff.ir.document import USE
from irgitdiff.ir.node import HOLE
from irgitdiff.languages.checks.document import CheckDocument
from irgitdiff.languages.checks.patterns import (
    CAPTURE,
    LINE,
    LITERAL_DEFINITION,
    LITERAL_USE,
    SUBSTITUTION,
    TEXT,
    Pattern,
)

AS_TEXT = -1
RENAMED = "attribute-changed"
_OF_THE_FILE = "!#"

Line = tuple[Pattern, range]


class _Literals:
    def __init__(self) -> None:
        self.defined: dict[str, int] = {}
        self.waiting: dict[str, list[int]] = defaultdict(list)
        """A use that comes before any definition, as a label's does, reaches the next one."""


class Variables:
    """Those of one side. Slots are numbered through all of its documents."""

    def __init__(
        self, documents: Sequence[CheckDocument], commands: Iterable[Sequence[int]], fixed: Collection[str]
    ) -> None:
        """A command is the indices of its documents. The `fixed` names compare as text."""
        self.documents = documents
        self.bases = list(accumulate((len(document.names) for document in documents), initial=0))
        self.names = [name for document in documents for name in document.names]
        self.kinds = "".join(document.kinds for document in documents)
        self.of_slot = list(range(len(self.names)))
        """The slot that stands for each one's variable, or `AS_TEXT`."""
        self.homeless: set[int] = set()
        """Those of them that are not written as a result."""
        self._joins: list[tuple[int, int]] = []
        self._unbound: set[int] = set()
        for command in commands:
            self._bind(self._stretches(command))
        self._choose(fixed)
        for document, base in zip(documents, self.bases, strict=False):
            self._fill(document, base)

    def outliving_labels(self, variables: set[int]) -> set[int]:
        """Those that are mentioned on both sides of a `-LABEL`."""
        labels = sorted(
            document.line_starts[line]
            for document in self.documents
            for line in document.headers
            if document.patterns[line].suffix == "LABEL"
        )
        stretches = defaultdict(set)
        for document, base in zip(self.documents, self.bases, strict=False):
            for slot, variable in enumerate(self.of_slot[base : base + len(document.names)]):
                if variable in variables:
                    stretches[variable].add(bisect_right(labels, document.starts[document.row_of(slot)]))
        return {variable for variable, found in stretches.items() if len(found) > 1}

    def _stretches(self, command: Sequence[int]) -> Iterator[Line]:
        """Runs of slots, each with its first line's pattern, in the order in which FileCheck comes to them."""
        used = [index for index in command if self.documents[index].patterns]
        if len(used) == 1 and not any(map(_is_out_of_turn, set(self.documents[used[0]].patterns))):
            document, firsts = self.documents[used[0]], self._first_slots(used[0])
            bounds = pairwise([*sorted({0, *document.headers}), len(document.patterns)])
            return ((document.patterns[start], range(firsts[start], firsts[end])) for start, end in bounds)
        lines = sorted(chain.from_iterable(map(self._lines, used)), key=itemgetter(0))
        return _in_turn(map(itemgetter(1), lines))

    def _first_slots(self, index: int) -> list[int]:
        lengths = [len(pattern.kinds) for pattern in self.documents[index].patterns]
        return list(accumulate(lengths, initial=self.bases[index]))

    def _lines(self, index: int) -> Iterator[tuple[int, Line]]:
        document, firsts = self.documents[index], self._first_slots(index)
        lines = zip(document.patterns, map(range, firsts, firsts[1:]), strict=True)
        return zip(document.line_starts, lines, strict=True)

    def _bind(self, stretches: Iterable[Line]) -> None:
        names, kinds, of_slot = self.names, self.kinds, self.of_slot
        lasting: dict[str, int] = {}
        of_file, of_function = _Literals(), _Literals()
        for pattern, slots in stretches:
            if pattern.function:
                of_function = _Literals()
            # A `-NOT` that matched has failed the test, so no later line sees what it captures.
            captures = ChainMap({}, lasting) if pattern.suffix == "NOT" and pattern.kinds else lasting
            for slot in slots:
                kind = kinds[slot]
                if kind == SUBSTITUTION:
                    definition = captures.get(names[slot])
                    if definition is None:
                        self._unbound.add(slot)
                    elif of_slot[slot] == slot:
                        of_slot[slot] = definition
                    else:
                        self._reach(slot, definition)
                elif kind == CAPTURE:
                    captures[names[slot]] = slot
                elif kind in (LITERAL_USE, LITERAL_DEFINITION):
                    name = names[slot]
                    literals = of_file if name[0] in _OF_THE_FILE else of_function
                    if kind == LITERAL_DEFINITION:
                        literals.defined[name] = slot
                        for use in literals.waiting.pop(name, ()):
                            self._reach(use, slot)
                    elif name in literals.defined:
                        self._reach(slot, literals.defined[name])
                    else:
                        literals.waiting[name].append(slot)

    def _reach(self, use: int, definition: int) -> None:
        if self.of_slot[use] == use:
            self.of_slot[use] = definition
        elif self.of_slot[use] != definition:
            self._joins.append((self.of_slot[use], definition))

    def _choose(self, fixed: Collection[str]) -> None:
        """So far each slot has a definition, or itself."""
        kinds, roles = self.kinds, "".join(document.roles for document in self.documents)
        self._replace(_least_of_joined(self._joins))
        of_slot = self.of_slot
        own = [slot for slot, target in enumerate(of_slot) if slot == target and roles[slot] == USE]
        as_text = {slot for slot in own if kinds[slot] in (TEXT, LINE, LITERAL_USE)}
        as_text.update(of_slot[slot] for slot in self._unbound)
        if fixed:
            as_text.update(compress(of_slot, map(fixed.__contains__, self.names)))
        self.homeless = set(own) - as_text
        chosen = dict.fromkeys(as_text, AS_TEXT)
        for slot in compress(count(), map(self.homeless.__contains__, of_slot)) if self.homeless else ():
            if roles[slot] != USE:
                chosen.setdefault(of_slot[slot], slot)
        self.homeless.difference_update(chosen)
        self._replace(chosen)

    def _replace(self, replacements: dict[int, int]) -> None:
        if replacements:
            self.of_slot = list(map(replacements.get, self.of_slot, self.of_slot))

    def _fill(self, document: CheckDocument, base: int) -> None:
        """For the aligner, a variable of another document is defined by its first mention in this one."""
        end = base + len(document.names)
        targets = [target - base for target in self.of_slot[base:end]] if base else self.of_slot[:end]
        free: dict[str, int] = {}
        first_mentions: dict[int, int] = {}
        for slot in [slot for slot, target in enumerate(targets) if not 0 <= target < end - base]:
            if self.of_slot[base + slot] == AS_TEXT:
                targets[slot] = free.setdefault(document.names[slot], end - base + len(free))
            else:
                targets[slot] = first_mentions.setdefault(targets[slot], slot)
        document.targets, document.free_names = array("i", targets), list(free)
        if LITERAL_DEFINITION in document.kinds:
            document.fixed_names = self._fixed_names(document, base)

    def _fixed_names(self, document: CheckDocument, base: int) -> dict[int, str]:
        """FileCheck tells literals apart, so a new name is at least a remark."""
        literals = [found.start() for found in re.finditer(LITERAL_DEFINITION, document.kinds)]
        reasons = dict.fromkeys(literals, RENUMBERED)
        labels = {one for one in document.distinct_shapes if one.name == "label" and "%\0" not in one.text}
        if labels:  # one that nothing jumps to may as well be a function's, or the start of a message
            jumped_to = {target for slot, target in enumerate(self.of_slot) if slot != target}
            slots = (document.first_slots[row] for row in document.rows_with(labels))
            reasons |= {
                slot: RENAMED
                for slot in slots
                if slot in reasons and base + slot not in jumped_to and re.fullmatch(r"%\D.*", document.names[slot])
            }
        if any("." in shape.name for shape in document.distinct_shapes):
            from irgitdiff.languages.mlir.hardware import find_fixed_names

            reasons |= {slot: reason for slot, reason in find_fixed_names(document).items() if slot in reasons}
        return reasons


def _is_out_of_turn(pattern: Pattern) -> bool:
    return pattern.suffix in ("NOT", "COUNT") and bool(pattern.kinds)


def _in_turn(lines: Iterable[Line]) -> Iterator[Line]:
    """A `-NOT` is tried once the next line, or group of `-DAG`s, has matched. A `-COUNT` comes after itself."""
    waiting: list[Line] = []
    for suffix, run in groupby(lines, key=lambda line: line[0].suffix):
        same = list(run)
        if suffix == "NOT":
            waiting += same
            continue
        for step in [same] if suffix == "DAG" else ([line] for line in same):
            # A label captures nothing, and the literals after it are another function's.
            yield from waiting + step if suffix == "LABEL" else step * (2 if suffix == "COUNT" else 1) + waiting
            waiting = []
    yield from waiting


def _least_of_joined(joins: Iterable[tuple[int, int]]) -> dict[int, int]:
    groups: dict[int, set[int]] = {}
    for pair in joins:
        small, large = sorted((groups.setdefault(one, {one}) for one in pair), key=len)
        if small is not large:
            large |= small
            groups.update(dict.fromkeys(small, large))
    least = {id(group): min(group) for group in {id(group): group for group in groups.values()}.values()}
    return {one: least[id(group)] for one, group in groups.items()}


def clashing_names(documents: Sequence[CheckDocument], defined: Collection[tuple[str, str]]) -> set[str]:
    """Those that cannot be traded freely: FileCheck refuses one name for a string and a number, or for two formats,
    and in `[[#N:N+1]]` a use does not reach the definition before it."""
    sorts: dict[str, set[str]] = defaultdict(set)
    clashing = set()
    for sort, name in defined:
        sorts[f"[[{name}]]"].add(sort)
    has_numbers = any("[[#" in shape.text for document in documents for shape in document.distinct_shapes)
    for document in documents if has_numbers or any(sort for sort, _ in defined) else ():
        for row, shape in enumerate(document.shapes):
            slots = document.slots(row)
            names = document.names[slots.start : slots.stop]
            for slot, hole in zip(slots, re.finditer(HOLE, shape.text), strict=True):
                if document.kinds[slot] == CAPTURE:
                    name, sort = document.names[slot], shape.text[: hole.start()].rpartition("[[")[2].strip()
                    sorts[name].add(sort)
                    if len(sorts[name]) > 1 or (sort and names.count(name) > 1):
                        clashing.add(name)
    return clashing
