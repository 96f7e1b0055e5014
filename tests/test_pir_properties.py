from hypothesis import given
from hypothesis import strategies as st
from soundness import assert_equal, assert_found_at, quick
from straight_programs import mutations, numberings, programs, statements

FIRST_LINE = 5


def printed(program, numbering, *, respelled=False):
    names = [f"%{number}" for number in numbering]
    lines = [
        "{",
        '(%go) = "pd_op.data" () {name:"%0"} : () -> tensor<b>',
        '() = "pd_op.while" (cond=%go, inputs=%go, %go) {',
        f"^{names[0]} {{stop_gradient:true}}, {names[1]} {{stop_gradient:true}}",
    ]
    for result, op, first, second, number in statements(program, names):
        attributes = f"scale:0.50,\n origin_id:{result[1:]}, axis:{number}" if respelled else f"axis:{number},scale:0.5"
        identity = f"[id:{result[1:]}]\n" * respelled
        lines.append(f'({result}) = "pd_op.{op}" {identity}({first}, {second}) {{{attributes}}} : () -> tensor<4xf32>')
    return "\n".join([*lines, "}", "}", ""])


@quick
@given(programs(), st.data(), st.sampled_from(["\n", " ", "\r\n\t"]))
def test_renaming_layout_and_respelling_are_noise(program, data, line_end):
    before, after = (data.draw(numberings(program)) for _ in range(2))
    assert_equal(printed(program, before), printed(program, after, respelled=True).replace("\n", line_end), "pir")


@quick
@given(programs(), st.data())
def test_a_mutation_is_found_at_its_line(program, data):
    index, mutant = data.draw(mutations(program))
    before, after = (data.draw(numberings(program)) for _ in range(2))
    assert_found_at(printed(program, before), printed(mutant, after), FIRST_LINE + index, "pir")
