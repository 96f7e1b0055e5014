"""Puts an edit into a sentence that has both values."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from irgitdiff.check.nodes import Delta
from irgitdiff.explain.spots import (
    Site,
    Spot,
    are_comparable_tensors,
    is_hole,
    is_numbered,
    is_one_value,
    is_value_and_constant,
    splits_brackets,
    statement_name,
)
from irgitdiff.ir.document import BLOCK, DEFINES, Document, bare_name
from irgitdiff.ir.node import ATTRIBUTE, CONSTANT, DIMENSION, NAME, PUNCTUATION, TYPE, Definition, Node
from irgitdiff.ir.pairing import UNPAIRED
from irgitdiff.settings import Settings
from irgitdiff.support.english import counted
from irgitdiff.support.sequence import common_length

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    Item = TypeVar("Item")

_MOST_INNER_CLAUSES = 2
_MOST_NAMES_LISTED = 3
_MOST_ITEMS = 8
_LONGEST_CONTEXT = 48  # characters; two such quotes still fit a line
_LEAD_IN = 20  # characters quoted before the first that differs


def some(items: Sequence[Item], most: int = _MOST_NAMES_LISTED, show: Callable[[Item], str] = str) -> str:
    return ", ".join(map(show, items[:most])) + (f" and {len(items) - most:,} more" if len(items) > most else "")


def at_places(count: int, noun: str = "place") -> str:
    return f", at {counted(count, noun)}" if count > 1 else ""


def line_of_row(document: Document, row: int) -> int:
    return document.source.line_of(document.row_start(row))


def block_name(document: Document, row: int) -> str:
    label = next((node for node in document.row_parts(row).walk() if is_hole(node)), None)
    written = document.source.excerpt(*document.span(row, label)).rstrip(":") if label else ""
    is_telling = written and not written.isdigit()  # a bare number would pass for a count
    return f"block {written if is_telling else document.names[document.first_slots[row]]}" if label else "a block"


def describe_value(document: Document, target: int, age: str = "") -> str:
    """Says where a value comes from, since its name may be a number that means nothing."""
    if target >= len(document.names):
        return document.display_name(document.target_name(target))
    row = document.row_of(target)
    shape, first = document.shapes[row], document.first_slots[row]
    symbol = document.symbols.get(row)
    is_result = shape.roles[target - first] == DEFINES
    if symbol and is_result and target == first:
        return document.display_name(symbol.name) + _content_of(document, row)
    line = f"({age}line {line_of_row(document, row)})"
    number, peers = document.flow.position_among_peers(target)
    if shape.kind == BLOCK:
        block = f"{block_name(document, row)} {line}"
        return f"argument {number - 1} of {block}" if number else block
    if not is_result and (name := document.parameter_name(target)):
        return name
    if not is_result:
        return f"{age}argument {number}" if symbol else f"argument {number} of {statement_name(document, row)} {line}"
    return f"{f'result {number}' if peers > 1 else 'the result'} of {shape.name} {line}"


def _content_of(document: Document, row: int) -> str:
    """A private constant's name is a serial number, so its value goes with it."""
    nodes = document.row_parts(row).walk() if document.symbols[row].noun == "global" else ()
    constant = next((node for node in nodes if node.kind == CONSTANT), None)
    return f" (`{document.source.excerpt(*document.span(row, constant), _LONGEST_CONTEXT)}`)" if constant else ""


def describe_values(spot: Spot) -> tuple[str, str]:
    """For an edit of one operand: the old value and the new. An old value that is still there goes by its new place."""

    def describe(site: Site, node: Node) -> tuple[str, str]:
        if not is_hole(node):
            text = site.text([node])
            return text if re.fullmatch(r"-?\d[\w.+-]*", text) else f"`{text}`", ""
        document, target, age = site.document, site.target(node), ""
        if site is spot.before and target < len(document.names):
            if (partner := site.side.slot_partners[target]) == UNPAIRED:
                age = "old "
            else:
                document, target = spot.after.document, partner
        return describe_value(document, target, age), document.target_name(target)

    (old, old_name), (new, new_name) = (
        describe(spot.before, spot.delta.before[0]),
        describe(spot.after, spot.delta.after[0]),
    )
    if old != new:
        return old, new
    return (f"{old_name}, {old}", f"{new_name}, {new}") if old_name != new_name else (old, f"another {new}")


def sentence(spot: Spot, settings: Settings) -> str:
    delta = spot.delta
    ours, theirs = delta.before, delta.after
    if are_comparable_tensors(delta):
        return spot.constant_difference(settings).sentence
    if is_one_value(delta) or is_value_and_constant(delta):
        old, new = describe_values(spot)
        return f"{' of '.join([*spot.after.steps(theirs[0])[-1:], spot.after.owner])} was {old}, is now {new}"
    if ours and theirs and ours[0].kind == theirs[0].kind == NAME:
        return f"{ours[0].key} became {theirs[0].key}"

    labels = [after for _, after in delta.trail if after.label and after.label != bare_name(spot.after.owner)]
    owner = f"{_attribute_name(spot.after, labels[-1])} of {spot.after.owner}" if labels else spot.after.owner
    context = _context(spot)
    is_size = len(ours) == len(theirs) == 1 and ours[0].kind == theirs[0].kind == DIMENSION
    if is_size and spot.before.text(ours) != spot.after.text(theirs):
        shaped = spot.after.text([delta.trail[-1][1]])
        step = spot.after.steps(theirs[0])[-1]
        return f"{step} was {spot.before.text(ours)}, is {spot.after.text(theirs)}, in `{shaped}` of {owner}"
    if items := changed_items(delta):
        changes = [
            f"{verb} {some(names, _MOST_ITEMS)}" for verb, names in zip(("gained", "lost"), items, strict=True) if names
        ]
        attribute = f"{_attribute_name(spot.after, theirs[0])} of " if theirs[0].label else ""
        return f"{attribute}{owner} {' and '.join(changes)}"
    if delta.inner and theirs[0].definition and is_numbered(theirs[0].definition):
        return _inner_sentences(spot, settings)
    if context:
        ours, theirs = [context[0]], [context[1]]
    if not ours:
        return f"{_content(spot.after, theirs)} was added to {owner}"
    if not theirs:
        return f"{_content(spot.before, ours)} was removed from {owner}"
    old, new = _quoted(spot, ours, theirs)
    if old == new and ours[0].identities:
        return f"{new} in {owner} is another distinct node than it was"
    detail = "" if context else _inner_clauses(spot)
    if old == new and not detail and _differ_in_white_space(spot, ours, theirs):
        return f"{new} in {owner} has other white space"
    if old == new:
        return f"{new} in {owner} stands for other content{detail}"
    if labels:
        return f"{owner} was {old}, is {new}{detail}"
    return f"{'type ' * (ours[0].kind == TYPE)}{old} became {new} in {owner}{detail}"


def changed_items(delta: Delta) -> tuple[list[str], list[str]] | None:
    """What a string that is a list, such as `"+sse,+avx"`, gained and lost."""
    if len(delta.before) != 1 or len(delta.after) != 1 or delta.before[0].label != delta.after[0].label:
        return None
    lists = []
    for (node,) in (delta.before, delta.after):
        found = re.fullmatch(r'(?:"[^"]*"=)?"([^" ]*,[^" ]*)"', node.key) if node.key.endswith('"') else None
        lists.append(found[1].split(",") if found else [])
    gained, lost = ([item for item in ours if item not in theirs] for ours, theirs in (lists[::-1], lists))
    return (gained, lost) if (gained or lost) and len(lost) < len(lists[0]) else None


def _content(site: Site, nodes: Sequence[Node]) -> str:
    """Quotes some nodes. A numbered definition among them goes by its content."""
    references = [one for node in nodes for one in node.walk() if one.definition and is_numbered(one.definition)]
    if not references:
        return f"`{text}`" if (text := site.text(nodes)) else "a part that is not written"
    definition = references[0].definition
    assert definition and definition.parts
    name = site.document.source.excerpt(site.extent(nodes)[0], site.span(references[0])[0]).strip(" ,")
    if any(node.definition or node.identities for node in definition.parts.walk()):
        content = some([f"`{text}`" for text in _strings_within(definition)])
    else:
        content = f"`{_bare(site.within(definition).text([definition.parts]))}`"
    return f"`{name}` ({content})" if name and content else f"`{name}`" if name else content or f"a {definition.noun}"


def _bare(text: str) -> str:
    """A list of one string is that string."""
    return found[1] if (found := re.fullmatch(r'\W*"([^"]*)"\W*', text)) else text


def _strings_within(definition: Definition) -> list[str]:
    """Those of a definition and of the ones that it names, as a loop's hints are."""
    nodes = list(definition.parts.walk()) if definition.parts else []
    nodes += [
        one for node in nodes if node.definition and node.definition.parts for one in node.definition.parts.walk()
    ]
    keys = (node.key.lstrip("!") for node in nodes if node.kind == CONSTANT)
    return list(dict.fromkeys(key.strip('"') for key in keys if key.startswith('"')))


def _inner_sentences(spot: Spot, settings: Settings) -> str:
    """For a use that turned from one numbered definition to another: how the two differ."""
    inner = spot.delta.inner
    told = dict.fromkeys(sentence(spot.within(delta), settings) for delta in inner[:_MOST_INNER_CLAUSES])
    rest = len(inner) - _MOST_INNER_CLAUSES
    return "; ".join(told) + (f"; and {counted(rest, 'more difference')}" if rest > 0 else "")


def _attribute_name(site: Site, node: Node) -> str:
    """Only a name that is written is quoted."""
    return f"`{node.label}`" if node.label in site.text([node]) else f"the {node.label}"


def _context(spot: Spot) -> tuple[Node, Node] | None:
    """The widest type or attribute value around an edit that is short enough to be quoted whole."""
    trail = spot.delta.trail
    if trail and splits_brackets(spot.delta):
        return trail[-1]
    start = max((depth + 1 for depth, (before, _) in enumerate(trail) if before.label), default=0)
    for depth in range(start, len(trail)):
        before, after = trail[depth]
        if any(node.definition and is_numbered(node.definition) for node in after.walk()):
            continue
        if before.kind in (TYPE, ATTRIBUTE) or (start and not before.unordered):
            spans = spot.before.span(before), spot.after.span(after)
            if all(end - begin <= _LONGEST_CONTEXT for begin, end in spans) and not spot.delta.inner:
                return before, after
    return None


def _differ_in_white_space(spot: Spot, ours: Sequence[Node], theirs: Sequence[Node]) -> bool:
    sides = (spot.before, ours), (spot.after, theirs)
    old, new = (site.document.source.text[slice(*site.extent(nodes))] for site, nodes in sides)
    return old != new and old.split() == new.split() and ours[0].key.split() == theirs[0].key.split()


def _quoted(spot: Spot, ours: Sequence[Node], theirs: Sequence[Node]) -> tuple[str, str]:
    """Two long texts are quoted from just before their first difference."""
    sides = (spot.before, ours), (spot.after, theirs)
    (old_start, old_end), (new_start, new_end) = spot.before.extent(ours), spot.after.extent(theirs)
    old_text, new_text = spot.before.document.source.text, spot.after.document.source.text
    shortest = min(old_end - old_start, new_end - new_start)
    shared = common_length(old_text, old_start, new_text, new_start, shortest)
    skipped = shared - _LEAD_IN if 2 * _LEAD_IN < shared < shortest else 0

    def quote(site: Site, nodes: Sequence[Node]) -> str:
        start, end = site.extent(nodes)
        text = "..." * bool(skipped) + site.document.source.excerpt(start + skipped, end)
        text = text or nodes[0].key  # a default that is not written
        definition = nodes[0].definition
        if any(one.definition and is_numbered(one.definition) for node in nodes for one in node.walk()):
            return _content(site, nodes)
        if len(nodes) == 1 and definition and definition.parts and not nodes[0].constant and not spot.delta.inner:
            return f"`{text}` (`{site.within(definition).text([definition.parts])}`)"
        return text if text.lstrip("-")[:1].isdigit() and " " not in text else f"`{text}`"

    return quote(*sides[0]), quote(*sides[1])


def _inner_clauses(spot: Spot) -> str:
    """How the definitions differ that the two sides refer to."""
    delta = spot.delta
    if not delta.inner:
        return ""
    before = spot.before.within(delta.before[0].definition)
    after = spot.after.within(delta.after[0].definition)
    clauses = []
    for inner in delta.inner[:_MOST_INNER_CLAUSES]:
        old, new = inner.before and f"`{before.text(inner.before)}`", inner.after and f"`{after.text(inner.after)}`"
        clauses.append(f"has {new} for {old}" if old and new else f"adds {new}" if new else f"lacks {old}")
    if len(delta.inner) > len(clauses):
        clauses.append(f"has {counted(len(delta.inner) - len(clauses), 'more difference')}")
    return ", which " + " and ".join(clauses)


def theme_of(delta: Delta, reason: str) -> str:
    """A phrase for the edit that does not depend on its place."""
    while len(delta.inner) == 1:
        delta = delta.inner[0]
    old, new = _spelled(delta.before), _spelled(delta.after)
    labels = [before.label for before, _ in delta.trail if before.label]
    if old and old == new:
        labels.append(old)
    elif old and new and not labels:
        return f"`{old}` became `{new}`"
    elif old and not delta.after:
        return f"`{old}` removed"
    elif new and not delta.before:
        return f"`{new}` added"
    return f"`{labels[-1]}` changed" if labels else reason.replace("-", " ")


def _spelled(nodes: Sequence[Node]) -> str:
    """A single word, number or attribute name. Most keys are not for people."""
    content = [node for node in nodes if node.kind != PUNCTUATION]
    if len(content) != 1:
        return ""
    node = content[0]
    if node.label or node.kind == DIMENSION:
        return node.label or node.key.removesuffix("x")
    is_in_bits = node.constant and not node.key.lstrip("-").isdigit()
    return node.key if node.key.isprintable() and len(node.key) < _LONGEST_CONTEXT and not is_in_bits else ""
