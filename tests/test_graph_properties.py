"""HLO and jaxpr, whose variables may be called like keywords, ops and attributes."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from soundness import assert_equal, assert_found_at, quick
from straight_programs import ARGUMENTS, mutations, numberings, programs, statements

HLO_NAMES = [
    "add",
    "f32",
    "calls",
    "metadata",
    "parameter",
    "constant",
    "a-b.1",
    "main",
    "_",
    "sum",
    "E",
    "R.2",
    "x",
    "true",
]
JAXPR_NAMES = ["in", "let", "lambda", "add", "inf", "nan", "lt", "or", "a", "ba", "jaxpr", "sum", "axis", "mul"]


def hlo(program, numbering, *, respelled=False):
    names = ["%" * respelled + name for name in ["p", "q", *(HLO_NAMES[number] for number in numbering[ARGUMENTS:])]]
    callee = "region.7" if respelled else "sum"
    lines = [f"{callee} {{", "  ROOT sum = f32[] parameter(0)", "}", "ENTRY main {"]
    lines += [f"  {names[number]} = f32[8] parameter({number})" for number in range(ARGUMENTS)]
    for result, op, first, second, number in statements(program, names):
        attributes = [f"dimensions={{{number}}}", f"to_apply={callee}", *['metadata={op_name="a"}'] * respelled]
        written = ",\n  ".join(reversed(attributes)) if respelled else ", ".join(attributes)
        lines.append(f"  {result} = f32[8] {op}({first}, {second}), {written}")
    return "\n".join([*lines, "}", ""])


def jaxpr(program, numbering, *, respelled=False):
    names = ["p", "q", *(JAXPR_NAMES[number] for number in numbering[ARGUMENTS:])]
    lines = ["let sum = { lambda ; a:f32[]. let  in (a,) } in", "{ lambda ; p:f32[8] q:f32[8]. let"]
    for result, op, first, second, number in statements(program, names):
        parameters = f"\n      axis={number}\n      jaxpr=sum\n    " if respelled else f"axis={number} jaxpr=sum"
        operands = ("\n      " if respelled else " ").join([first, "inf:f32[]", second, "nan:f32[]"])
        lines.append(f"    {result}:f32[8] = {op}[{parameters}] {operands}")
    return "\n".join([*lines, f"  in ({result},) }}", ""])


each_language = pytest.mark.parametrize(("printed", "first_line"), [(hlo, 7), (jaxpr, 3)], ids=["hlo", "jaxpr"])


@each_language
@quick
@given(program=programs(), data=st.data())
def test_renaming_layout_and_respelling_are_noise(printed, first_line, program, data):
    before, after = (data.draw(numberings(program)) for _ in range(2))
    assert_equal(printed(program, before), printed(program, after, respelled=True), printed.__name__)


@each_language
@quick
@given(program=programs(), data=st.data())
def test_a_mutation_is_found_at_its_line(printed, first_line, program, data):
    index, mutant = data.draw(mutations(program))
    before, after = (data.draw(numberings(program)) for _ in range(2))
    assert_found_at(printed(program, before), printed(mutant, after), first_line + index, printed.__name__)
