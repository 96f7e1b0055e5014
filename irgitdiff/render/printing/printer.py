"""Prints nodes through layers of hooks. Below the last layer is the file's own text."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence

from irgitdiff.ir import node as parts
from irgitdiff.ir.node import Node as Part
from irgitdiff.ir.source import Source
from irgitdiff.render.printing.nodes import ELEMENT, Node
from irgitdiff.render.printing.tracking import Span, carried, tagged, untagged
from irgitdiff.result import Mark

Hook = Callable[[Node, "Printer"], str]


class PrintHooks:
    """A function for each kind of node that should print differently. Each gets `(node, printer)` and returns text.

    Hooks change what is shown, never a verdict. One may be called more than once for a node.
    """

    def __init__(
        self,
        *,
        value: Hook | None = None,
        type: Hook | None = None,
        attribute: Hook | None = None,
        constant: Hook | None = None,
        op: Hook | None = None,
    ) -> None:
        hooks = {
            parts.RESULT: value,
            parts.OPERAND: value,
            parts.TYPE: type,
            parts.ATTRIBUTE: attribute,
            parts.CONSTANT: constant,
            "op": op,
        }
        self.by_kind = {kind: hook for kind, hook in hooks.items() if hook is not None}


class Printer:
    """What a hook prints with."""

    def __init__(self, job: Job, layer: int) -> None:
        self._job = job
        self._layer = layer

    def print(self, node: Node) -> str:
        """The text of another node, such as an op's operand, with all hooks applied."""
        return self._job.print(node, 0)

    def join(self, nodes: Iterable[Node], separator: str = ", ") -> str:
        return separator.join(map(self.print, nodes))

    def default(self, node: Node) -> str:
        """The text that the node would have without this hook. Hooks still apply to what is inside it."""
        return self._job.print(node, self._layer + 1)

    def marked_elements(self, node: Node) -> list[int]:
        """The row-major indices of a constant's elements that get carets."""
        return sorted(set(self._job.marked_elements(node).values()))

    def element(self, node: Node, index: int, text: str) -> str:
        """Says that a text spells one element of a constant, so that its carets can find it."""
        numbers = [number for number, marked in self._job.marked_elements(node).items() if marked == index]
        return tagged(text, dict.fromkeys(numbers, (0, len(text)))) if self._job.tracks else text


class Layers:
    """Hooks, the outermost first, and which parts they can reach."""

    def __init__(self, hooks: Sequence[PrintHooks]) -> None:
        self.hooks = hooks
        self.kinds = {kind for layer in hooks for kind in layer.by_kind}
        self._reached: dict[Part, list[Part]] = {}

    def hooked_parts(self, part: Part) -> list[Part]:
        """The outermost parts below this one that have a hook. Rows of one shape share the answer."""
        if part not in self._reached:
            found, pending = [], list(reversed(part.children))
            while pending:
                child = pending.pop()
                if child.kind in self.kinds:
                    found.append(child)
                elif child.original is child or self.hooked_parts(child.original):  # spares a repeat its children
                    pending.extend(reversed(child.children))
            self._reached[part] = found
        return self._reached[part]

    def hooked_nodes(self, node: Node) -> Iterator[Node]:
        return map(node.with_part, self.hooked_parts(node.part))


class Job:
    """The printing of one stretch of a file. With `tracks`, its text has tags around the marks."""

    def __init__(self, source: Source, layers: Layers, marks: Sequence[Mark] = (), *, tracks: bool = True) -> None:
        self._source = source
        self._layers = layers
        self._marks = marks
        self.tracks = tracks and bool(marks)
        self.unprinted: set[int] = set()
        """The marks whose own text was not printed, and which went to the nearest node around them."""

    def stretch(self, start: int, end: int, nodes: Iterable[Node]) -> str:
        """The source between two offsets, with some nodes in it printed through their hooks."""
        pieces, done = [], start
        for node in nodes:
            node_start, node_end = node.span
            if done <= node_start and node_end <= end:
                pieces += [self._verbatim(done, node_start), self.print(node, 0)]
                done = node_end
        return "".join([*pieces, self._verbatim(done, end)])

    def print(self, node: Node, first_layer: int) -> str:
        if node.kind == ELEMENT:
            return node.text
        for layer in range(first_layer, len(self._layers.hooks)):
            if hook := self._layers.hooks[layer].by_kind.get(node.kind):
                return self._hooked(hook, node, layer) if self.tracks else _call(hook, node, Printer(self, layer))
        return self.stretch(*node.span, self._layers.hooked_nodes(node))

    def marked_elements(self, node: Node) -> dict[int, int]:
        """Each element's index, by the number of its mark."""
        start, end = node.span
        return {
            number: mark.element.index
            for number, mark in enumerate(self._marks)
            if mark.element and mark.element.start < end and start < mark.element.end
        }

    def _within(self, start: int, end: int) -> tuple[dict[int, Span], frozenset[int]]:
        """The marks that reach between two offsets, counted from the first; and those that began earlier."""
        spans = {
            number: (max(mark.start, start) - start, min(mark.end, end) - start)
            for number, mark in enumerate(self._marks)
            if start < end and ((mark.start < end and start < mark.end) or start <= mark.start == mark.end <= end)
        }
        return spans, frozenset(number for number in spans if self._marks[number].start < start)

    def _verbatim(self, start: int, end: int) -> str:
        text = self._source.text[start:end]
        return tagged(text, *self._within(start, end)) if self.tracks else text

    def _hooked(self, hook: Hook, node: Node, layer: int) -> str:
        """What a hook gives, with every mark in the node placed in it.

        A hook may measure or search the texts that it is given, so its answer without tags is the one that counts.
        """
        start, end = node.span
        text = _call(hook, node, Printer(Job(self._source, self._layers, self._marks, tracks=False), layer))
        written, resumed = self._within(start, end)
        if not written:
            return text
        trial, followed = untagged(_call(hook, node, Printer(self, layer)))
        spans = {}
        for number, span in written.items():
            is_all = span == (0, end - start) and not self._marks[number].element
            if is_all:
                found: Span | None = 0, len(text)
            elif number in followed:
                found = followed[number] if trial == text else carried(followed[number], trial, text)
            else:
                found = None if self._marks[number].element else carried(span, self._source.text[start:end], text)
            if found is None:
                self.unprinted.add(number)
            spans[number] = found or (0, len(text))
        return tagged(text, spans, resumed)


def _call(hook: Hook, node: Node, printer: Printer) -> str:
    text = hook(node, printer)
    if not isinstance(text, str):
        raise TypeError(f"a print hook must return a string, but gave {type(text).__name__} for {node!r}")
    return text
