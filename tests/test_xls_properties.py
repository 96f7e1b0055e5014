from hypothesis import given
from hypothesis import strategies as st
from soundness import assert_equal, assert_found_at, quick
from straight_programs import ARGUMENTS, mutations, numberings, programs, statements

FIRST_LINE = 3
# Nodes may be called like keywords, ops and attributes.
NAMES = ["id", "pos", "value", "add", "add.1", "param", "default", "next", "stage", "x.2", "name", "body", "bits_", "_"]


def printed(program, numbering, *, respelled=False):
    names = ["x", "y", *(NAMES[number] for number in numbering[ARGUMENTS:])]
    lines = ["package p", f"fn f(x: bits[8]{' id=1' * respelled}, y: bits[8]) -> bits[8] {{"]
    for result, op, first, second, number in statements(program, names):
        keywords = f"width={number}, default={second}"
        if respelled:
            keywords = f"default = {second},\n id={len(lines)}, width={number:#x}, pos=[(0,{len(lines)},1)]"
        lines.append(f"  {result}: bits[8] = {op}({first}, {keywords})")
    lines[-1] = "  ret" + lines[-1]
    return "\n".join([*lines, "}", ""])


@quick
@given(programs(), st.data(), st.sampled_from(["\n", " ", "\r\n\t"]))
def test_renaming_layout_and_respelling_are_noise(program, data, line_end):
    before, after = (data.draw(numberings(program)) for _ in range(2))
    assert_equal(printed(program, before), printed(program, after, respelled=True).replace("\n", line_end), "xls")


@quick
@given(programs(), st.data())
def test_a_mutation_is_found_at_its_line(program, data):
    index, mutant = data.draw(mutations(program))
    before, after = (data.draw(numberings(program)) for _ in range(2))
    assert_found_at(printed(program, before), printed(mutant, after), FIRST_LINE + index, "xls")
