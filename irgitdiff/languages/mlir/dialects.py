"""What is known of particular dialects. Of any other, nothing is assumed, and so more of its text counts."""

from __future__ import annotations

import re
from collections.abc import Iterator

from irgitdiff.ir.document import Shape
from irgitdiff.ir.text import Text
from irgitdiff.languages.mlir.syntax import SHIELDS, STRING
from irgitdiff.support.patterns import repeated

_UPSTREAM = (
    "acc affine amdgpu amx arith arm_sme async bufferization builtin complex dlti emitc gpu irdl linalg llvm memref "
    "mesh ml_program mpi nvgpu nvvm omp pdl ptr quant rocdl shape shard smt sparse_tensor spirv tosa transform ub "
    "vector xegpu xevm"
)
_DOWNSTREAM = (
    "chlo cir fir firrtl flow hal hw iree_codegen iree_encoding iree_gpu mhlo moore sdy seq stablehlo stream sv torch "
    "triton_gpu tt ttg ttng util vhlo vm"
)
_TOKENIZED = frozenset(f"{_UPSTREAM} {_DOWNSTREAM}".split())
"""Dialects that parse their attributes and types with MLIR's lexer. Another may take the text between `<>` as it is."""

# Most bodies hold nothing that a later stage would cut out. They are stepped over without leaving the regex engine.
_PLAIN = rf'[^<>"/%^(-]++|{STRING}|->?|/(?!/)|(?<!loc)\('
_PLAIN_BODY = repeated(_PLAIN, f"<{repeated(_PLAIN)}>") + r"(?<!\s)>"
_NAME = r"(?!loc\d)[A-Za-z0-9_$.-]++(?=<)"
_SUSPECT_BODY = rf"{_NAME}<(?!{_PLAIN_BODY})"
_CUT_OUT_LATER = r"/(?=/)|(?<=/)/|[%^]|l(?=oc\s*\()"  # the start of what looks like a comment, a name or a location
_BODY_TOKEN = rf"{STRING}|->|<=|\s>=|\n[ \t]*// -----|[<>]|(?P<content>{_CUT_OUT_LATER})"
_CODE_OF_LINE = repeated('[^"/]++', STRING, "/(?!/)")
_LONGEST_BODY = 1 << 16
"""Bounds the search for a `>` that is missing. Long literals were cut out before."""


def is_opaque(name: str) -> bool:
    """Whether the parameters of this attribute or type, such as `#x.expr`, are in a syntax that we do not know."""
    return name.startswith(("#", "!")) and name[1:].partition(".")[0] not in _TOKENIZED


def shield_opaque_bodies(code: Text) -> bool:
    """In `#x.expr<M // 2, %N>` there is no comment, value or location. Stand-ins hide them until rows are cut.

    Returns whether there were any.
    """
    text = code.text
    kept: list[str] = []
    cursor = 0
    for position in _content_positions(text):
        kept += text[cursor:position], SHIELDS[text[position]]
        cursor = position + 1
    if kept:
        code.text = "".join([*kept, text[cursor:]])
    return bool(kept)


def unshielded(shapes: list[Shape]) -> list[Shape]:
    originals = str.maketrans({shield: character for character, shield in SHIELDS.items()})
    restored = {shape: shape.with_text(shape.text.translate(originals)) for shape in set(shapes)}
    return list(map(restored.__getitem__, shapes))


def _content_positions(text: str) -> Iterator[int]:
    # Two searches that each start with a literal are faster than one that does not.
    sigils = [sigil for sigil in "#!" if sigil in text and any(map(is_opaque, set(re.findall(sigil + _NAME, text))))]
    suspects = [found for sigil in sigils for found in re.finditer(sigil + _SUSPECT_BODY, text)]
    code_until = 0
    for start, end in sorted(found.span() for found in suspects if is_opaque(found[0][:-1])):
        if start < code_until:
            continue
        line = max(code_until, text.rfind("\n", code_until, start) + 1)
        if re.compile(_CODE_OF_LINE).fullmatch(text, line, start):  # it is in no comment and no string
            code_until, positions = _scan_body(text, end)
            yield from positions


def _scan_body(text: str, start: int) -> tuple[int, list[int]]:
    """Its end, and where it has what could pass for trivia or a name. One that is never closed has nothing."""
    depth, positions = 1, []
    for token in re.compile(_BODY_TOKEN).finditer(text, start, start + _LONGEST_BODY):
        if token.lastgroup:
            positions.append(token.start())
        elif token[0].endswith("-----"):
            break
        elif not (depth := depth + (token[0] == "<") - (token[0] == ">")):
            return token.end(), positions
    return start, []
