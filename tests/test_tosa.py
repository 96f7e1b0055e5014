"""The expected suggestions are those of `mlir-opt --tosa-validate`; scripts/check_tosa_table.py checks every op."""

import re

import pytest

from irgitdiff.engine import compare_sources, read
from irgitdiff.ir.source import Source
from irgitdiff.settings import Settings

ALIASES = """
!flag = i1
!flags = tensor<4x!flag>
!q = !quant.uniform<u8<0:255>:f32, 0.5:128>
!signature = (!flags, !flags) -> !flags
"""


def module(op):
    """`[t]` in the op stands for a tensor of `t`."""
    op = re.sub(r"\[(.+?)\]", r"tensor<?x4x\1>", op)
    return Source(f"{ALIASES}func.func @f(%a: !flags) {{\n  {op}\n  return\n}}\n")


def notes(op):
    document = read(module(op), Settings(language="mlir"))
    return [sentence for row in range(len(document.shapes)) for _, sentence in document.notes(row)]


@pytest.mark.parametrize(
    ("op", "got", "suggestion"),
    [
        ("%0 = tosa.add %a, %a : ([i1], [i1]) -> [i1]", "i1,i1,i1", "i32,i32,i32"),
        ('%0 = "tosa.add"(%a, %a) : (!flags, !flags) -> (!flags) loc("f":1:2)', "i1,i1,i1", "i32,i32,i32"),
        ('%0 = "tosa.add"(%a, %a) : !signature', "i1,i1,i1", "i32,i32,i32"),
        ("%0 = tosa.mul %a, %a, %a : ([i8], [i8], [i8]) -> [i16]", "i8,i8,i16", "i8,i8,i32"),
        (
            "%0 = tosa.conv2d %a, %a, %a, %a, %a {acc_type = i32} : ([i8], [i8], [i8], [i8], [i8]) -> [i8]",
            "i8,i8,i8,i8,i8,i32,i8",
            "i8,i8,i32,i8,i8,i32,i32",
        ),
        ("%0 = tosa.abs %a : ([!q]) -> [!quant.uniform<i8:f32, 0.1>]", "i8,i8", "i32,i32"),
        ("%0 = tosa.exp %a : (tensor<*xf64>) -> tensor<f32>", "f64,f32", "f32,f32"),
        ("%0 = tosa.pad %a, %a, %a : ([f32], !tosa.shape<4>, [f16]) -> [f32]", "f32,f16,f32", "f32,f32,f32"),
        ("%0:2 = tosa.rfft2d %a : ([f32]) -> ([f32], [f16])", "f32,f32,f16", "f32,f32,f32"),
        ("%0 = tosa.dim %a {axis = 0 : i32} : ([i48]) -> !tosa.shape<1>", "i48", "i1"),
        ("tosa.variable @v = dense<1> : tensor<4xi32>", "i32", "i8"),
        ('"tosa.variable"() <{sym_name = "v", type = i32}> : () -> ()', "i32", "i8"),
        ("tosa.variable_write @v, %a : [i32]", "i32", "i8"),
    ],
)
def test_the_closest_supported_types_are_named(op, got, suggestion):
    (sentence,) = notes(op)
    assert f"got ({got}), did you mean ({suggestion})?" in sentence


@pytest.mark.parametrize(
    "op",
    [
        "%0 = tosa.add %a, %a : ([bf16], [bf16]) -> [bf16]",
        "%0 = tosa.reshape %a, %a : ([!q], !tosa.shape<2>) -> [!q]",
        "%0 = tosa.rescale %a, %a, %a, %a, %a : ([ui8], [i32], [i8], [ui8], [i8]) -> [i8]",
        "%0 = tosa.conv2d %a, %a, %a : ([i8], [i8], [i32]) -> [i32]",  # the form before TOSA 1.0
        "%0 = tosa.abs %a : (!undefined) -> !undefined",
        "%0 = tosa.abs %a",
        "%0 = tosa.abs %a : (tensor<>) -> [!quant.any<>]",
        "%0 = tosa.cond_if %a : [i1] -> [f64] {\n tosa.yield %a : [f64]\n} else {\n tosa.yield %a : [f64]\n}",
    ],
)
def test_no_note_if_the_types_are_supported_or_unknown(op):
    assert notes(op) == []


def test_an_added_op_gets_the_note():
    after = module("%0 = tosa.add %a, %a : (!flags, !flags) -> !flags")
    (mismatch,) = compare_sources(module(""), after, Settings()).mismatches
    (note,) = [note for note in mismatch.notes if note.code == "unsupported-types"]
    assert note.text.endswith("See the supported data types of tosa.add in the TOSA specification")
