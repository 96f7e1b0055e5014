"""Where one element of a constant is written."""

from __future__ import annotations

import re

from irgitdiff.ir.constant import Constant

# A literal may come with or without its `dense<`, or `array<i32:`.
_OPENING = r"\s*(?:(?P<dense>dense\s*<)|array\s*<[^:>]*:)?\s*"
_DECIMAL = r"[0-9]+(?:\.[0-9]*(?:[eE][-+]?[0-9]+)?)?"
_NAMED = r"true|false|inf|[qs]?nan(?:\(0x[0-9a-fA-F]+\))?"
_SCALAR = rf"(?:[-+]\s*)?(?:f?0x[HRKLM]?[0-9a-fA-F]+|{_DECIMAL}|{_NAMED})(?![\w.])"
_ELEMENT = rf"[\s\[]*(?:\w+ +(?=[-+\w]))?({_SCALAR}|\(\s*{_SCALAR}\s*,\s*{_SCALAR}\s*\))"
"""It may follow its type, as in `[i32 1, i32 2]`."""
_ALIGNMENT_BYTES = 4  # the header of a resource
_STRIDE = 4096  # characters whose commas are counted at once; those of the last stride are walked one by one


def literal_span(text: str, start: int, end: int, constant: Constant, index: int) -> tuple[int, int] | None:
    """The span of element `index` within the literal `text[start:end]`, or None for an unknown spelling.

    It knows lists, splats, hex strings and a resource's hex string. A packed boolean gets its whole byte.
    """
    opening = re.compile(_OPENING).match(text, start, end)
    if opening is None or not 0 <= index < constant.count:
        return None
    if text.startswith('"0x', opening.end(), end):
        return _hex_span(text, opening.end() + len('"0x'), end, constant, index, is_resource=not opening["dense"])
    if text.find("//", start, end) >= 0:
        # Commas in comments separate nothing. Blanks keep the offsets.
        blanked = re.sub("//.*", lambda comment: " " * len(comment[0]), text[start:end])
        span = literal_span(blanked, 0, len(blanked), constant, index)
        return span and (start + span[0], start + span[1])
    return _list_span(text, opening.end(), end, constant, index)


def _hex_span(
    text: str, start: int, end: int, constant: Constant, index: int, *, is_resource: bool
) -> tuple[int, int] | None:
    length, size = (text.find('"', start, end) - start) // 2, constant.element_size
    if is_resource and length - _ALIGNMENT_BYTES in (size * constant.count, size):
        start, length = start + 2 * _ALIGNMENT_BYTES, length - _ALIGNMENT_BYTES
    if length == size * constant.count:
        offset = index * size
    elif length == size:
        offset = 0
    elif size == 1 and length == (constant.count + 7) // 8:
        offset = index // 8
    else:
        return None
    return start + 2 * offset, start + 2 * (offset + size)


def _list_span(text: str, start: int, end: int, constant: Constant, index: int) -> tuple[int, int] | None:
    parts = 2 if constant.element_type.startswith("complex") else 1
    scalars = text.count(",", start, end) + 1
    if scalars == parts * constant.count:
        start = _after_commas(text, start, index * parts)
    elif scalars != parts or not constant.is_splat:
        return None
    element = re.compile(_ELEMENT).match(text, start, end)
    return element.span(1) if element else None


def _after_commas(text: str, position: int, commas: int) -> int:
    while (passed := text.count(",", position, position + _STRIDE)) < commas:
        position += _STRIDE
        commas -= passed
    for _ in range(commas):
        position = text.index(",", position) + 1
    return position
