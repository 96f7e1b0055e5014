from hypothesis import given
from hypothesis import strategies as st
from soundness import assert_equal, assert_found_at, quick
from straight_programs import ARGUMENTS, mutations, numberings, programs, statements

FORMS = st.sampled_from(["file", "hinted", "dump"])


def printed(program, numbering, form):
    """The text, and the line of the program's first statement."""
    names = [f"%{number}" for number in numbering]
    body = [f"bb.{numbering[0]}:", *(f"  {names[index]}:gpr = COPY $x{index}" for index in range(ARGUMENTS))]
    body += [f"  {new}:gpr = {op.upper()} {a}, {b}, {n}" for new, op, a, b, n in statements(program, names)]
    if form == "dump":
        head, tail = ["# Machine code for function f: IsSSA"], "# End machine code for function f."
        body = [f"{16 * (index + numbering[1])}B\t{line}" for index, line in enumerate(body)]
    else:
        hints = dict(zip(numbering, [names[-1], *names], strict=False)) if form == "hinted" else {}
        table = [f"  - {{ id: {n}, class: gpr, preferred-register: '{hints.get(n, '')}' }}" for n in sorted(numbering)]
        head, tail, body = ["---", "name: f", "registers:", *table, "body: |"], "...", [f"  {line}" for line in body]
    return "\n".join([*head, *body, tail, ""]), len(head) + ARGUMENTS + 2


@quick
@given(programs(), st.data(), FORMS)
def test_renumbering_is_noise(program, data, form):
    before, after = (printed(program, data.draw(numberings(program)), form)[0] for _ in range(2))
    assert_equal(before, after, "mir")


@quick
@given(programs(), st.data(), FORMS)
def test_a_mutation_is_found_at_its_line(program, data, form):
    index, mutant = data.draw(mutations(program))
    (before, _), (after, first) = (printed(one, data.draw(numberings(program)), form) for one in (program, mutant))
    assert_found_at(before, after, first + index, "mir")
