"""Properties of generated TVMScript. A program is a list of lines in which `{3}` is its fourth variable."""

import re

from hypothesis import given
from hypothesis import strategies as st
from soundness import assert_equal, assert_found_at, quick

LANGUAGE = "tvmscript"
NAMES = [*"abcdeghijklmnopqrstuvwxyz", "axis", "dtype", "é", "_", "match", *(f"v{number}" for number in range(200))]


@st.composite
def programs(draw):
    lines = ["@I.ir_module", "class Module:"]
    count = 0

    def fresh():
        nonlocal count
        count += 1
        return f"{{{count - 1}}}"

    def one_of(*choices):
        return draw(st.sampled_from(choices))

    def tir_block(depth, buffer, indices):
        margin = "    " * depth
        for _ in range(draw(st.integers(1, 3))):
            kind = one_of("store", "let", "loop", "block", "if") if depth < 5 else "store"
            value = f"{one_of(*indices)} {one_of('+', '*')} {draw(st.integers(1, 9))}"
            if kind == "store":
                lines.append(f"{margin}{buffer}[{one_of(*indices)}] = {value}")
            elif kind == "let":
                indices = [*indices, fresh()]
                lines.append(f"{margin}{indices[-1]}: T.let[T.int32] = {value}")
            elif kind == "loop":
                inner = [fresh(), fresh()]
                lines.append(f"{margin}for {', '.join(inner)} in T.grid({value}, 4):")
                tir_block(depth + 1, buffer, indices + inner)
            else:
                lines.append(margin + (f"if {value}:" if kind == "if" else 'with T.sblock("tile"):'))
                tir_block(depth + 1, buffer, indices)

    buffer, first, second = fresh(), fresh(), fresh()
    lines += ["    @T.prim_func", f"    def kernel({buffer}: T.Buffer((16,)), {first}: T.int32, {second}: T.int32):"]
    tir_block(2, buffer, [first, second])

    size, values = fresh(), [fresh(), fresh()]
    parameters = ", ".join(f'{value}: R.Tensor(("{size}", 4), "float32")' for value in values)
    lines += ["    @R.function", f"    def main({parameters}):", f"        {size} = T.int64()"]
    lines.append("        with R.dataflow():")
    for _ in range(draw(st.integers(1, 6))):
        call = f"R.{one_of('add', 'take')}({one_of(*values)}, {one_of(*values)}, axis=1, size={size} + 2)"
        values.append(fresh())
        lines.append(f"            {values[-1]} = {call}")
    return [*lines, f"            R.output({values[-1]})", f"        return {values[-1]}"]


def spelled(lines, names=NAMES):
    return "\n".join(lines).format(*names) + "\n"


RESPELLINGS = [
    lambda text: text.replace("    ", "\t"),
    lambda text: text.replace('"', "'"),
    lambda text: text.replace("(", "(\n  "),
    lambda text: text.replace(" = ", "="),
    lambda text: text.replace("\n", "  \n\n"),
    lambda text: re.sub(r"(?<![\w.])(\d+)\b", lambda found: hex(int(found[1])), text),
    lambda text: re.sub(r"(axis=\w+), (size=[^)]+)", r"\2, \1", text),
    lambda text: text.replace(', "float32"', ', dtype="float32"'),
]


@quick
@given(programs(), st.permutations(NAMES), st.sets(st.sampled_from(range(len(RESPELLINGS)))))
def test_renaming_and_respelling_are_noise(lines, names, respellings):
    after = spelled(lines, names)
    for index in sorted(respellings):
        after = RESPELLINGS[index](after)
    assert_equal(spelled(lines), after, LANGUAGE)


@quick
@given(programs(), st.permutations(NAMES), st.data())
def test_a_changed_token_is_found_on_its_line(lines, names, data):
    edits = {
        r"(?<![\w{])\d+": "77",
        r"[+*]": "-",
        r"R\.(add|take)": "R.power",
        r"T\.grid": "T.other",
        "float32": "int8",
    }
    places = [
        (number, found, new)
        for number, line in enumerate(lines)
        for pattern, new in edits.items()
        for found in re.finditer(pattern, line)
    ]
    number, found, new = data.draw(st.sampled_from(places))
    edited = list(lines)
    edited[number] = found.string[: found.start()] + new + found.string[found.end() :]
    assert_found_at(spelled(lines), spelled(edited, names), number + 1, LANGUAGE)


@quick
@given(programs(), st.permutations(NAMES), st.data())
def test_another_operand_is_found_on_its_line(lines, names, data):
    number = data.draw(st.sampled_from([number for number, line in enumerate(lines) if "] = {" in line]))
    edited = list(lines)
    edited[number] = re.sub(
        r"\] = (\{\d+\})", lambda found: "] = {2}" if found[1] == "{1}" else "] = {1}", lines[number]
    )
    assert_found_at(spelled(lines), spelled(edited, names), number + 1, LANGUAGE)
