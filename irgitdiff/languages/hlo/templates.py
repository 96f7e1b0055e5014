"""Takes the names and the metadata out of a computation that is laid out as XLA dumps it."""

from __future__ import annotations

import re

from irgitdiff.ir.template import Template
from irgitdiff.languages.hlo.syntax import COMPUTATION_KEYS, CONTROL_KEY, KEY, ROOT
from irgitdiff.languages.reading.graphs import nested
from irgitdiff.languages.reading.templates import CALLEE, NOISE, VALUE, Templates
from irgitdiff.support.patterns import repeated

_STRING = '"' + repeated(r'[^"\\\n\0]++', r"\\[^\n\0]") + '"'
_METADATA = r", metadata=\{" + repeated(r'[^{}"\n]++', _STRING) + r"\}"

_ARRAY = r"[a-z]\w*+\[[0-9,<=?]*+\](?:\{[0-9,]*+(?::[\w(),*#]*+)?\})?"  # f32[8,16]{1,0:T(8,128)}
_SEPARATORS = (r"[, ]", r"/\*index=[0-9]++\*/")
_IN_SHAPE = (_ARRAY, r"[()]", *_SEPARATORS)
_SIGNATURE = rf"\((?={VALUE}|\) ->){repeated(f'{VALUE}:', '->', *_IN_SHAPE)}"
_HEADER = rf"(?:{_SIGNATURE})?\{{"

_BRACES = nested("{", "}", 8, strings=_STRING, without=r"\0/")
_OPERAND_SHAPE = rf"{_ARRAY}|\({repeated(_ARRAY, *_SEPARATORS)}\)"
_OPERATIONS = (
    rf"constant\({repeated(r'[-+.A-Za-z0-9, ]++', _BRACES)}\)",
    r"parameter\([0-9]++\)",
    rf"(?!constant)[a-z][\w-]*+\({repeated(VALUE, _OPERAND_SHAPE, *_SEPARATORS)}\)",
)
_PLAIN_VALUE = repeated(r"[\w.<=>?-]++", _STRING, _BRACES, r"\[[0-9,]*+\]", r"\([0-9,]*+\)", times="+")
_ATTRIBUTES = repeated(
    NOISE,
    rf", {COMPUTATION_KEYS}={CALLEE}",
    rf", {CONTROL_KEY}=\{{{repeated(VALUE, ', ')}\}}",
    rf", (?!(?:{COMPUTATION_KEYS}|{CONTROL_KEY})=){KEY}={_PLAIN_VALUE}",
)
_INSTRUCTION = rf"  (?:{ROOT} )?{VALUE} = {repeated(*_IN_SHAPE)}(?<= )(?:{'|'.join(_OPERATIONS)}){_ATTRIBUTES}"


class ComputationTemplates(Templates):
    def __init__(self) -> None:
        super().__init__(value=f"%({KEY})", defines=" = ", line=_INSTRUCTION)

    def with_callees(self, unit: str) -> tuple[Template, list[str]] | None:
        header, _, body = unit.removesuffix("\n}").partition("\n")
        header = re.sub(rf"(?<=[( /]){KEY}(?=:)", VALUE, header.partition(" ")[2])
        parts = re.split(f"=%({KEY})", re.sub(_METADATA, NOISE, body))
        template = re.fullmatch(_HEADER, header) and self.of(header, f"={CALLEE}".join(parts[::2]))
        return (template, parts[1::2]) if template else None
