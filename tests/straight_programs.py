"""Random straight-line programs, for the property tests of languages that print one statement a line."""

from hypothesis import strategies as st

OPS = ("add", "sub", "xor", "umul")
ARGUMENTS = 2


@st.composite
def programs(draw):
    """Statements as (op, first operand, second operand, number). Values count on from the arguments."""
    return [
        (draw(st.sampled_from(OPS)), *draw(st.tuples(*[st.integers(0, defined - 1)] * 2)), draw(st.integers(0, 3)))
        for defined in range(ARGUMENTS, ARGUMENTS + draw(st.integers(1, 12)))
    ]


def numberings(program):
    """A distinct number for each value."""
    return st.permutations(range(ARGUMENTS + len(program)))


@st.composite
def mutations(draw, program):
    """The index of a statement, and the program with one part of that statement changed."""
    index, part = draw(st.integers(0, len(program) - 1)), draw(st.integers(0, 3))
    statement = list(program[index])
    choices = OPS if part == 0 else range(5) if part == 3 else range(ARGUMENTS + index)
    statement[part] = draw(st.sampled_from([choice for choice in choices if choice != statement[part]]))
    return index, [*program[:index], tuple(statement), *program[index + 1 :]]


def statements(program, names):
    """As (result, op, first operand, second operand, number), with names."""
    for index, (op, first, second, number) in enumerate(program, ARGUMENTS):
        yield names[index], op, names[first], names[second], number
