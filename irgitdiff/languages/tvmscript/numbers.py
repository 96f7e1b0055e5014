"""Shares the work on statements that differ only in their digits, as the functions for each size of tensor do.

What a name does never depends on a digit's value. So one statement with all digits alike tells it for the others, which
are parsed only when their nodes are needed.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from copy import copy
from functools import partial

from irgitdiff.ir.node import Node
from irgitdiff.languages.tvmscript.template import ParsedShape, StatementTemplate, UnparsedShape

Build = Callable[[str], StatementTemplate]

_ANY_DIGIT = "7"
_BLURRED = str.maketrans("0123456789", _ANY_DIGIT * 10)
_REST_OF_NAME = r"(?<=d)ef \w++"  # def matmul12
_REST_OF_FLOAT = r"(?<=\d)\d{0,17}+\.\d{1,18}+"
_REST_OF_INTEGER = r"(?<=[1-9])\d{0,17}+"  # not 0, which would be no integer before other digits
_WITH_DIGITS = re.compile(rf"([d0-9](?<![\w.].)(?:{_REST_OF_NAME}|{_REST_OF_FLOAT}|{_REST_OF_INTEGER})(?![\w.]))")
"""Each is as valid with other digits. The first character stands apart, so that the engine can jump to it."""
_OUT_OF_REACH = ("\\", "metadata", "\0")
"""An escape's digits make a character, a reference's index is noted in the template, and the last joins the digits."""


def template_by_likeness(text: str, build: Build, build_once: Build) -> StatementTemplate:
    """The same as `build` gives, but that its shapes may be unparsed. `build_once` remembers its results."""
    pieces = _WITH_DIGITS.split(text)
    if len(pieces) == 1 or not text.isascii() or any(one in text for one in _OUT_OF_REACH):
        return build(text)
    digits = "\0".join(pieces[1::2])
    pieces[1::2] = digits.translate(_BLURRED).split("\0")
    like = build_once("".join(pieces))
    if like.declared or any(_ANY_DIGIT in found.name for found in like.occurrences):
        return build(text)
    template = copy(like)
    template.text, template.name, template.shapes = text, text[slice(*like.name_span)], []
    with_holes = template.text_with_holes()
    for row, shape in enumerate(like.shapes):
        assert isinstance(shape, ParsedShape)
        own = with_holes + shape.text[len(with_holes) :]
        template.shapes.append(UnparsedShape(own, shape, digits, partial(_parts, build, text, row)))
    return template


def _parts(build: Build, text: str, row: int) -> Node:
    shape = build(text).shapes[row]
    assert isinstance(shape, ParsedShape)
    return shape.parts
