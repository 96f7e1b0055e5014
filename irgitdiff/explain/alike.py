"""Joins findings of several documents of one test: a change that was made alike in them, or that follows from one."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import partial
from operator import attrgetter

from irgitdiff.check.differences import Addition, Difference, Edit, Removal
from irgitdiff.explain.checks import lead
from irgitdiff.explain.directives import listed, place_of
from irgitdiff.explain.spots import Spot, is_one_value
from irgitdiff.ir.document import BLOCK, DEFINES, Document
from irgitdiff.ir.pairing import UNPAIRED, Pairing
from irgitdiff.result import Explanation, Mismatch, Spans

Word = Callable[[Sequence[Mismatch]], str]
"""The message for some parts."""

_TOKEN = r"[A-Za-z_][\w.$]*|\d+|[^\s\0]"
_LINE_NUMBER = r"(?<=line )\d+"


def joined(parts: Sequence[Mismatch], word: Word) -> Mismatch:
    """The first part gives the reason. All must have one severity."""
    first = parts[0]

    def explain() -> Explanation:
        explanations = [part.explain() for part in parts]
        before = sorted((mark for one in explanations for mark in one.before), key=attrgetter("start"))
        after = sorted((mark for one in explanations for mark in one.after), key=attrgetter("start"))
        return Explanation(word(parts), before, after, explanations[0].path, explanations[0].notes)

    def abridge(spans: Spans) -> Mismatch:
        abridged = [part.abridged_but_for(spans) for part in parts]
        whole = joined(abridged, lambda _: word(parts))
        whole.omitted_places = sum(part.omitted_places for part in abridged)
        return whole

    whole = Mismatch(
        first.reason,
        explain,
        differences=[difference for part in parts for difference in part.differences],
        symbols=list(dict.fromkeys(symbol for part in parts for symbol in part.symbols)),
        places=first.places,
        theme=first.theme,
        abridge=abridge if any(part.is_long for part in parts) else None,
    )
    whole.pairing, whole.word_theme = first.pairing, first.word_theme
    whole.parts = [inner for part in parts for inner in part.parts or [part]]
    whole.directives = list(dict.fromkeys(name for part in parts for name in part.directives))
    return whole


def with_its_checks(parts: Sequence[Mismatch]) -> str:
    return f"{parts[0].message}, with its checks"


def as_the_first(parts: Sequence[Mismatch]) -> str:
    return parts[0].message


def _alike(display_name: Callable[[str], str], parts: Sequence[Mismatch]) -> str:
    """The first's sentence is given only for those of which it is true word for word."""
    first = parts[0]
    sentences = [part.message.partition(": ")[2] if part.directives else part.message for part in parts]
    plain = [(re.sub(_LINE_NUMBER, "", one), part.symbols) for part, one in zip(parts, sentences, strict=True)]
    told = [part for part, one in zip(parts, plain, strict=True) if first.directives and one == plain[0]] or [first]
    others = [name for part in parts if part not in told for name in part.directives]
    prefixes = [name for part in told for name in part.directives]
    start = lead(prefixes, first.symbols, display_name) if prefixes else ""
    return start + sentences[0] + (f"; likewise in {listed(others)}" if others else "")


def merge_alike(
    mismatches: Sequence[Mismatch], pairings: Sequence[Pairing], severity: Mapping[str, str]
) -> list[Mismatch]:
    """Of the findings of these pairings, the input's being first, at most one of each joins a group."""
    with_pairings = ((mismatch, mismatch.pairing or pairings[0]) for mismatch in mismatches)
    candidates = [
        (one, pairing)
        for one, pairing in with_pairings
        if pairing in pairings and _may_join(one, pairing is pairings[0])
    ]
    merged: dict[Mismatch, Mismatch | None] = {}
    if len({pairing for _, pairing in candidates}) > 1:
        word = partial(_alike, pairings[0].after.document.display_name)
        for first, *others in _groups(candidates, severity):
            merged |= dict.fromkeys(others) | {first: joined([first, *others], word)}
    return [one for mismatch in mismatches if (one := merged.get(mismatch, mismatch))]


def _may_join(mismatch: Mismatch, is_of_input: bool) -> bool:
    """A new test case has its checks already."""
    first = mismatch.differences[0]
    return max(first.before, first.after) != UNPAIRED and not (is_of_input and mismatch.directives)


def _groups(candidates: Sequence[tuple[Mismatch, Pairing]], severity: Mapping[str, str]) -> Iterator[list[Mismatch]]:
    """Findings with one look and a function in common. If a document makes one change twice, its second goes with
    the others' second. An edit outside the input's functions may be checked under any label."""
    groups: list[dict[Pairing, Mismatch]] = []
    at_place: dict[Hashable, list[dict[Pairing, Mismatch]]] = defaultdict(list)
    for mismatch, pairing in candidates:
        if not (look := _look((mismatch.parts or [mismatch])[0].differences, pairing)):
            continue
        places = [(look, severity[mismatch.reason], symbol) for symbol in mismatch.symbols or [""]]
        outside = [(look, severity[mismatch.reason], "")] if isinstance(look, frozenset) else []
        known = (group for place in places + outside for group in at_place[place] if pairing not in group)
        if (group := next(known, None)) is None:
            groups.append(group := {})
            for place in places:
                at_place[place].append(group)
        group[pairing] = mismatch
    return (list(group.values()) for group in groups if len(group) > 1)


def _look(differences: Sequence[Difference], pairing: Pairing) -> Hashable:
    """What a change is, apart from names, and from what the printer adds and a check leaves out."""
    if wholes := [one for one in differences if isinstance(one, Addition | Removal)]:
        return tuple((type(one).__name__, *op) for one in wholes if (op := _op(*place_of(pairing, one))))
    old, new = pairing.before.document, pairing.after.document
    traits: set[Hashable] = set()
    for one in differences:
        if not isinstance(one, Edit):
            traits.add((type(one).__name__, _name(new, one.after)))
        elif one.definition:
            traits.update(_tokens_changed(one.definition.before.text, one.definition.after.text))
        elif is_one_value(one.delta):
            ours, theirs = Spot(pairing, one).targets()
            traits.add((_name(new, one.after), one.delta.after[0].holes, _maker(old, ours), _maker(new, theirs)))
    for shape, other in {
        (old.shapes[one.before], new.shapes[one.after]) for one in differences if isinstance(one, Edit)
    }:
        traits.update(_tokens_changed(shape.text, other.text))
    return frozenset(traits)


def _op(document: Document, row: int) -> tuple[str, ...]:
    """Its name and the symbols that it names. Nothing for a row that only ends a region or starts a block."""
    shape = document.shapes[row]
    if shape.closes or shape.kind == BLOCK or shape.name in ("label", "}"):
        return ()
    return _name(document, row), *re.findall(r"@[\w$.-]+", shape.text)


def _name(document: Document, row: int) -> str:
    """Without the dialect, which the printer may leave out."""
    return document.shapes[row].name.rpartition(".")[2]


def _maker(document: Document, target: int) -> str:
    is_result = document.roles[target : target + 1] == DEFINES
    return _name(document, document.row_of(target)) if is_result else ""


def _tokens_changed(before: str, after: str) -> Iterator[Hashable]:
    ours, theirs = Counter(re.findall(_TOKEN, before)), Counter(re.findall(_TOKEN, after))
    yield from (("removed", token) for token in ours - theirs)
    yield from (("added", token) for token in theirs - ours)
