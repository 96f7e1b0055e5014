"""Takes the ids, the positions and the numbered names out of a function that is laid out as XLS prints it."""

from __future__ import annotations

import re

from irgitdiff.ir.template import Template
from irgitdiff.languages.reading.templates import NOISE, VALUE, Templates
from irgitdiff.languages.xls.syntax import NODE_KEYWORDS, NOUNS
from irgitdiff.support.patterns import repeated

_POSITION = r"pos=(?:\[[0-9(), ]*+\]|[0-9]++,[0-9]++,[0-9]++)"
_ID_AND_POSITION = rf"id=[0-9]++(?:, {_POSITION})?(?=\)\n)"
_PARAMETER_ID = r" id=[0-9]++(?=[,)])"
_NUMBERED_NAME = r"(?<=[ (\[=])([A-Za-z_]\w*+\.[0-9]++)(?=[:,)\]])"  # add.7

# No word has a dot, so each numbered name is a mark. No word follows another, as in a declaration.
_HEADER = r"(?:top )?(?:fn|proc|block) [\w.]++[<(](?!.*\bchan )[\w<>(){}\[\],:= -]*+"
_TYPE = repeated(r"bits|token", r"[0-9()\[\], ]")
_ARGUMENTS = repeated(
    rf"(?:(?:{'|'.join(NODE_KEYWORDS)})=|(?<=[(\[])|(?<=, )){VALUE}",
    r'=?"[^"\\\0]*+"(?!")',
    r"=?-?\w++",
    r"=?[(\[]",
    r"[)\]]|, ",
    r":(?=\w)",  # bits[8]:0x1
)
_NODE = rf"  (?:ret )?(?:{VALUE}|\w++): {_TYPE}= \w++\({_ARGUMENTS}(?:(?:(?<=\()|(?<=, )){NOISE}\))?"
_NEXT = rf"  next ?\({_ARGUMENTS}"
_DECLARATION = rf"  (?:{'|'.join(NOUNS)}) \w++\([\w()\[\],= ]*+(?<=\))"


class FunctionTemplates(Templates):
    def __init__(self) -> None:
        super().__init__(value=_NUMBERED_NAME, defines=": ", line=f"{_NODE}|{_NEXT}|{_DECLARATION}|}}")

    def of_unit(self, unit: str) -> Template | None:
        header, _, body = unit.partition("\n")
        if not re.fullmatch(_HEADER, header):
            return None
        return self.of(re.sub(_PARAMETER_ID, NOISE, header), re.sub(_ID_AND_POSITION, NOISE, body))
