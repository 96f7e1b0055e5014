"""Finds nodes by structural path."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from irgitdiff.errors import IrGitDiffError, did_you_mean
from irgitdiff.ir.document import Document
from irgitdiff.render.printing.nodes import ELEMENT, SEPARATOR, Node, definition_node, parse_definitions, statements
from irgitdiff.render.words import listed

Steps = Iterable[tuple[str, Node]]

_ELEMENT_STEP = rf"(.+?) *> *{ELEMENT} *\[?([\d, ]*)\]?"
_MOST_SUGGESTED = 2000  # names; each costs a fuzzy match


class PathError(IrGitDiffError, LookupError):
    """No node has the path."""


def top_steps(document: Document) -> Iterator[tuple[str, Node]]:
    yield from statements(document, 0, len(document.shapes))
    parse_definitions(document)
    for definition in document.definitions.values():
        if node := definition_node(document, definition):
            yield definition.name, node


def find(document: Document, path: str) -> list[Node]:
    """The nodes whose path this is, or else all that match it as a pattern. There is at least one."""
    if element := re.fullmatch(_ELEMENT_STEP, path):
        index = [int(number) for number in re.findall(r"\d+", element[2])]
        try:
            return [node.element(*index) for node in find(document, element[1])]
        except LookupError as error:
            raise PathError(str(error)) from None
    for spelling in dict.fromkeys([path, SEPARATOR.join(_split(path))]):
        if nodes := list(_follow(top_steps(document), spelling)):
            return nodes
    if nodes := find_all(document, path):
        return nodes
    raise PathError(_explain_absence(document, path))


def find_all(document: Document, pattern: str) -> list[Node]:
    """A pattern may start at any depth. `*` is any text in a step, and a step without `[n]` means every `[n]`."""
    matchers = [_matcher(step) for step in _split(pattern)]
    found = []
    # Each node waits with how many of the pattern's steps may have been matched above it.
    pending = [(step, node, {0}) for step, node in top_steps(document)][::-1]
    while pending:
        step, node, passed = pending.pop()
        reached = {count + 1 for count in passed if matchers[count].fullmatch(step)}
        if len(matchers) in reached:
            found.append(node)
        below = reached - {len(matchers)} | {0}
        pending += [(step, child, below) for step, child in node.steps()][::-1]
    return found


def _split(path: str) -> list[str]:
    return [step.strip() for step in path.split(">")]


def _matcher(step: str) -> re.Pattern[str]:
    if step.endswith("[1]"):
        return re.compile(re.escape(step.removesuffix("[1]")))
    return re.compile(".*".join(map(re.escape, step.split("*"))) + r"(?:\[\d+\])?")


def _follow(steps: Steps, path: str) -> Iterator[Node]:
    """Whole steps are matched against the path's start, since a symbol's name may hold the separator."""
    for step, node in steps:
        if path == step:
            yield node
        elif path.startswith(step + SEPARATOR):
            yield from _follow(node.steps(), path[len(step + SEPARATOR) :])


def _explain_absence(document: Document, path: str) -> str:
    here, where = dict(top_steps(document)), "the top level"
    for step in _split(path):
        if step not in here:
            break
        here, where = dict(here[step].steps()), here[step].path
    hint = did_you_mean(step, list(here)[:_MOST_SUGGESTED]) or (f"; it has {listed(list(here), 8)}" if here else "")
    return f"nothing has the path '{path}': {where} has no '{step}'{hint}"
