"""The print hook that decodes, encodes and shortens constants."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from irgitdiff.constants.decode import element_bytes, elements, format_of
from irgitdiff.ir.constant import Constant
from irgitdiff.render.line import CUT
from irgitdiff.render.printing.nodes import Node
from irgitdiff.render.printing.printer import Printer
from irgitdiff.render.style import HEX

_DENSE = r"dense\s*<\s*"
_KEPT_ELEMENTS = 8
_BESIDE_MARKED = 3
_FEWEST_IN_BULK = 2000  # elements; fewer are not worth importing NumPy


class ConstantHook:
    """With a `width`, it serves a report, where a line is cut anyway: only what can be seen is decoded."""

    def __init__(self, hex_limit: int, elide: int | None, width: int | None = None) -> None:
        self._hex_limit = hex_limit
        self._elide = elide
        self._width = width

    def trigger(self) -> str:
        """A pattern that matches in every literal that would change, so that no other row need be parsed."""
        patterns = [HEX]
        if self._hex_limit >= 0 or self._elide is not None:
            patterns.append(_DENSE + r"\[")
        if self._elide is not None:
            patterns.append(rf"\[(?:[^\[\],]*+,){{{min(self._elide, 1000)}}}")
        return "|".join(patterns)

    def __call__(self, node: Node, printer: Printer) -> str:
        constant, written = node.part.constant, node.text
        if constant is None or node.part.definition or not constant.shape:
            return printer.default(node)
        dense = re.match(_DENSE, written)
        opening, closing = (dense[0], ">") if dense else ("", "")
        is_list = "," in written and not written.startswith(HEX, len(opening))
        is_encoded = written.startswith(HEX, len(opening))
        marked = printer.marked_elements(node)
        is_marked_in_report = bool(marked) and self._width is not None

        if not (dense or is_list or is_encoded or _is_string(written)):
            return _with_values(node, printer, constant, marked) if is_marked_in_report else printer.default(node)
        if constant.is_splat and not (is_list or is_encoded):
            body = None
        elif self._elide is not None and constant.count > self._elide and not is_marked_in_report:
            body = _sample(node, printer, constant, range(min(self._elide, _KEPT_ELEMENTS)))
        elif 0 <= self._hex_limit < constant.count:
            body = _hex(node, printer, constant, marked) if dense and not is_encoded else None
        elif not is_encoded:
            body = None
        elif is_marked_in_report:
            body = _sample(node, printer, constant, _around(marked, constant.count))
        elif self._width is not None and constant.count > self._width:
            body = _sample(node, printer, constant, range(_KEPT_ELEMENTS))
        else:
            # Outside `dense<>` the encoded text is the only one that a compiler reads.
            body = _whole(node, printer, constant, marked) if dense else None
        return printer.default(node) if body is None else opening + body + closing


def _with_values(node: Node, printer: Printer, constant: Constant, marked: Sequence[int]) -> str:
    """A reference to data that has no printed place keeps its carets, and the values around them follow it."""
    reference = node.text
    for index in marked:
        reference = printer.element(node, index, reference)
    values = _listed(constant, _around(marked, constant.count), lambda index, text: text)
    return f"{reference} (= {values})"


def _is_string(written: str) -> bool:
    return written.endswith('"') and '"' in written[:2]


def _around(marked: Sequence[int], count: int) -> list[int]:
    near = {index + step for index in marked for step in range(-_BESIDE_MARKED, _BESIDE_MARKED + 1)}
    return sorted(index for index in near if 0 <= index < count)


def _sample(node: Node, printer: Printer, constant: Constant, indices: Sequence[int]) -> str:
    return _listed(constant, indices, partial(printer.element, node))


def _listed(constant: Constant, indices: Sequence[int], spell: Callable[[int, str], str]) -> str:
    """Some elements as one flat list, with dots for those that are left out."""
    items, expected = [], 0
    for index in indices:
        if index > expected:
            items.append(CUT)
        items.append(spell(index, elements(constant, index, index + 1)[0]))
        expected = index + 1
    return f"[{', '.join([*items, CUT] if expected < constant.count else items)}]"


def _whole(node: Node, printer: Printer, constant: Constant, marked: Sequence[int]) -> str | None:
    if not constant.count:
        return None
    if constant.is_splat:
        text = elements(constant, 0, 1)[0]
        for index in marked:
            text = printer.element(node, index, text)
        return text
    if constant.count < _FEWEST_IN_BULK:
        items = elements(constant, 0, constant.count)
    else:
        from irgitdiff.render.printing.bulk import all_elements

        items = all_elements(constant)
    for index in marked:
        items[index] = printer.element(node, index, items[index])
    for size in reversed(constant.shape):
        items = [f"[{', '.join(items[start : start + size])}]" for start in range(0, len(items), size)]
    return items[0]


def _hex(node: Node, printer: Printer, constant: Constant, marked: Sequence[int]) -> str | None:
    if format_of(constant).number.width == 1:
        return None  # versions of MLIR disagree on how booleans are laid out in hex
    digits = element_bytes(constant, 0, constant.count).hex().upper()

    def pieces() -> Iterator[str]:
        done, size = 0, 2 * constant.element_size
        for index in marked:
            yield digits[done : index * size]
            done = (index + 1) * size
            yield printer.element(node, index, digits[index * size : done])
        yield digits[done:]

    return f'{HEX}{"".join(pieces())}"'
