import re

from hypothesis import assume, given, settings
from hypothesis import strategies as st
from soundness import assert_equal, assert_found_at, quick
from straight_programs import mutations, numberings, programs, statements

from irgitdiff.languages.declared.patterns import translate

FIRST_LINE = 2
DECLARED = {"toy": {"comments": [";"], "names": [r"v\d+"], "scopes": ["^func "], "ignore": [r"@line\d+"]}}


def printed(program, numbering, *, has_braces, margin="  "):
    names = [f"v{number}" for number in numbering]
    lines = [f"func f({names[0]}, {names[1]}){' {' if has_braces else ':'}"]
    for result, op, first, second, number in statements(program, names):
        lines.append(f"{margin}{result} = {op} {first},{margin}{second}, {number} @line{result[1:]}")
    lines += ["}"] * has_braces
    return "\n".join([*lines, "func g(v0, v1):", "  ret v1", ""])


@quick
@given(programs(), st.data(), st.booleans(), st.sampled_from([" ", "\t", "    "]))
def test_renaming_and_layout_are_noise(program, data, has_braces, margin):
    before, after = (
        printed(program, data.draw(numberings(program)), has_braces=has_braces, margin=chosen)
        for chosen in ("  ", margin)
    )
    assert_equal(before, after, "toy", declared=DECLARED)


@quick
@given(programs(), st.data(), st.booleans())
def test_a_mutation_is_found_at_its_line(program, data, has_braces):
    index, mutant = data.draw(mutations(program))
    before, after = (printed(own, data.draw(numberings(own)), has_braces=has_braces) for own in (program, mutant))
    assert_found_at(before, after, FIRST_LINE + index, "toy", declared=DECLARED)


ATOMS = st.sampled_from(["a", "b", "1", "[ab]", "[^a]", r"\w", r"\d", r"\s", "."])
REPEATS = st.builds(str.__add__, ATOMS, st.sampled_from(["", "", "?", "*", "+", "+?", "{2}", "{1,2}"]))
RUNS = st.lists(REPEATS | st.sampled_from(["^", "$", r"\b"]), min_size=1, max_size=2).map("".join)
GROUPS = st.builds(str.format, st.sampled_from(["({})", "({}|{})", "({})?", "(?={})", "(?!{})"]), RUNS, RUNS)


@settings(quick, max_examples=300)
@given(st.lists(REPEATS | GROUPS, min_size=1, max_size=4).map("".join), st.lists(st.text("ab1 ", max_size=8)))
def test_an_accepted_pattern_matches_what_python_matches(pattern, texts):
    try:
        expression, _ = translate(pattern)
    except ValueError:
        assume(False)
    for text in texts:
        assert [match.span() for match in re.finditer(expression, text)] == [
            match.span() for match in re.finditer(pattern, text)
        ]
