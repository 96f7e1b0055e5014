"""HLO and XLS number their values through the file. A function whose numbers only shifted is not read."""

import random
import re
from unittest.mock import patch

import pytest
from comparing import compare
from soundness import assert_agrees_with_the_reference, checked_comparison, every_shortcut
from test_twins import skipped

from irgitdiff import engine
from irgitdiff.engine import compare_sources
from irgitdiff.ir.source import Source
from irgitdiff.settings import Settings


def fusion(number, opcode="subtract"):
    first, second, constant, scaled, root = range(10 * number, 10 * number + 5)
    return f"""%fused.{number} (p.{first}: f32[4], p.{second}: f32[4]) -> f32[4] {{
  %p.{first} = f32[4]{{0}} parameter(0)
  %p.{second} = f32[4]{{0}} parameter(1), sharding={{replicated}}
  %c.{constant} = f32[4]{{0}} constant({{1, 2.5, -3, 4}})
  %m.{scaled} = f32[4]{{0}} multiply(%p.{first}, %c.{constant}), metadata={{op_name="f/...ij" stack_frame_id={root}}}
  ROOT %r.{root} = f32[4]{{0}} {opcode}(%m.{scaled}, %p.{second}), backend_config={{"note":"scale.x"}}
}}
"""


def layers(*opcodes, calls=None):
    numbers = range(1, len(opcodes) + 1)
    lines = [
        f"  %x.{place} = f32[4]{{0}} fusion(%x.{place - 1}, %x.0), kind=kLoop, calls=%fused.{number}\n"
        for place, number in zip(numbers, calls or numbers, strict=True)
    ]
    entry = f"ENTRY %main {{\n  %x.0 = f32[4]{{0}} parameter(0)\n{''.join(lines)}}}\n"
    return "\n".join(["HloModule m\n", *map(fusion, numbers, opcodes), entry])


REDUCTION = """%sum.7 (a.70: f32[], b.71: f32[]) -> f32[] {
  %a.70 = f32[] parameter(0)
  %b.71 = f32[] parameter(1)
  ROOT %add.72 = f32[] add(f32[] %a.70, f32[] %b.71)
}

%total.8 (v.80: f32[4]) -> (f32[], f32[]) {
  %v.80 = f32[4]{0} parameter(0)
  %zero.81 = f32[] constant(0)
  %one.82 = f32[] constant(1), control-predecessors={%zero.81}
  %reduce.83 = f32[] reduce(%v.80, %zero.81), dimensions={0}, to_apply=%sum.7
  ROOT %tuple.84 = (f32[], f32[]) tuple(%reduce.83, /*index=1*/%one.82)
}

ENTRY %main {
  %t.9 = (f32[], f32[]) call(%x.0), to_apply=%total.8"""
HLO = layers("subtract", "subtract", "divide").replace("ENTRY %main {", REDUCTION)

XLS = """package p

file_number 0 "p.x"

chan out(bits[8], id=0, kind=streaming, ops=send_only, flow_control=ready_valid)

fn pick(x: bits[8] id=1, y: bits[8] id=2) -> bits[8] {
  literal.3: bits[8] = literal(value=3, id=3, pos=[(0,1,2)])
  literal.4: bits[8] = literal(value=0x4, id=4, pos=[(0,1,5), (0,7,1)])
  less: bits[1] = ult(x, literal.3, id=5)
  sub.6: bits[8] = sub(y, literal.4, id=6, pos=0,2,2)
  ret sel.7: bits[8] = sel(less, cases=[sub.6], default=literal.3, id=7)
}

proc count(total: bits[8], init={0}) {
  chan inner(bits[8], id=1, kind=streaming)
  total: bits[8] = state_read(state_element=total, id=8)
  after_all.9: token = after_all(id=9)
  invoke.10: bits[8] = invoke(total, total, to_apply=pick, id=10)
  ne.11: bits[1] = ne(invoke.10, total, id=11)
  assert.12: token = assert(after_all.9, ne.11, message="stuck at a.b", id=12)
  send.13: token = send(assert.12, invoke.10, predicate=ne.11, channel=out, id=13)
  next_value.14: () = next_value(param=total, value=invoke.10, id=14)
}

top block delay(clk: clock, a: bits[8], b: bits[8]) {
  reg held(bits[8])
  a: bits[8] = input_port(name=a, id=15)
  not.16: bits[8] = not(a, id=16)
  register_write.17: () = register_write(not.16, register=held, id=17)
  register_read.18: bits[8] = register_read(register=held, id=18)
  b: () = output_port(register_read.18, name=b, id=19)
}
"""
TEXTS = {"hlo": HLO, "xls": XLS}


def shifted(text):
    numbers = r"(?<=[a-z]\.)\d+|(?<=frame_id=)\d+|(?<=pos=\[\(0,)\d+|(?<!\], id=)(?<=id=)\d+"
    return re.sub(numbers, lambda number: str(int(number[0]) + 100), text)


def is_equal(before, after, language):
    return checked_comparison(before, after, language).equal


@pytest.mark.parametrize(
    ("language", "names"),
    [("hlo", {"fused.101", "fused.102", "fused.103", "sum.107", "total.108"}), ("xls", {"pick", "count", "delay"})],
)
def test_renumbered_functions_are_not_read(language, names):
    text = TEXTS[language]
    assert is_equal(text, shifted(text), language)
    assert skipped(text, shifted(text), language) == names


@pytest.mark.parametrize(
    ("language", "old", "new"),
    [
        ("hlo", "(%m.33, %p.31)", "(%p.31, %m.33)"),
        ("hlo", "multiply(%p.30,", "multiply(%p.31,"),
        ("hlo", "{%zero.81}", "{%v.80}"),
        ("hlo", "to_apply=%sum.7", "to_apply=%fused.1"),
        ("hlo", "calls=%fused.2", "calls=%fused.3"),
        ("hlo", "(a.70: f32[],", "(a.70: f16[],"),
        ("hlo", "constant(1)", "constant(2)"),
        ("xls", "default=literal.3", "default=literal.4"),
        ("xls", "ult(x,", "ult(y,"),
        ("xls", "value=3", "value=5"),
        ("xls", "id=1, kind", "id=2, kind"),
        ("xls", "init={0}", "init={1}"),
        ("xls", "register=held, id=18", "register=other, id=18"),
    ],
)
def test_an_edit_among_the_shifted_numbers(language, old, new):
    text = TEXTS[language]
    assert old in text
    assert not is_equal(text, shifted(text.replace(old, new)), language)


@pytest.mark.parametrize(
    ("language", "old", "new"),
    [
        ("hlo", '"scale.x"', '"%m.13"'),
        ("hlo", '"scale.x"', '", metadata={stack_frame_id=1}"'),
        ("hlo", '"note":"scale.x"', "a=b, metadata={stack_frame_id=1}"),
        ("hlo", "dimensions={0}", "newer=%zero.81"),
        ("hlo", "dimensions={0}", "newer=%sum.7"),
        ("hlo", "constant(1)", "constant(%zero.81)"),
        ("hlo", "reduce(%v.80,", "reduce(%free.5,"),
        ("xls", "at a.b", "at (ne.11)"),
        ("xls", "channel=out", "channel=ne.11"),
        ("xls", "ult(x, literal.3", "ult(x, free.3"),
        ("xls", "(clk:", "(clk.1:"),
        ("xls", "id=1, kind=streaming)", "kind=streaming, id=1)"),
    ],
)
def test_a_number_that_is_no_noise(language, old, new):
    assert old in TEXTS[language]
    text = TEXTS[language].replace(old, new)
    assert not is_equal(text, shifted(text), language)


@pytest.mark.parametrize(
    ("language", "old", "new"),
    [
        ("hlo", "HloModule m", "HloModule m, newer=%zero.81"),
        ("hlo", "dimensions={0}", "newer=zero.81"),
        ("hlo", "reduce(%v.80,", "reduce(v.80,"),
        ("xls", "package p\n", "package p\n\nnewer sub.6 syntax\n"),
        ("xls", "(y, literal.4,", "(y,literal.4,"),
    ],
)
def test_a_name_that_stays_as_its_value_is_renumbered(language, old, new):
    text = TEXTS[language].replace(old, new)
    assert not is_equal(text, shifted(text).replace(shifted(new), new), language)


def test_like_computations_may_take_each_others_place():
    before = layers("add", "add", "add", "divide")
    after = shifted(layers("divide", "add", "add", "add", calls=[4, 2, 3, 1]))
    with every_shortcut():
        assert compare(before, after).equal
    assert len(skipped(before, after, "hlo")) == 4


def test_only_the_like_of_a_changed_computation_are_read():
    before, after = layers("add", "divide", "add", "divide"), shifted(layers("add", "divide", "power", "divide"))
    assert skipped(before, after, "hlo") == {"fused.102", "fused.104"}


def test_an_edit_of_the_calls_leaves_the_callees_unread():
    before = layers("add", "add", "divide")
    after = shifted(before.replace("(%x.1, %x.0)", "(%x.0, %x.1)"))
    assert len(skipped(before, after, "hlo")) == 3
    assert not is_equal(before, after, "hlo")


def test_computations_that_exchanged_their_bodies_differ():
    assert not is_equal(layers("add", "divide", "add"), shifted(layers("add", "add", "divide")), "hlo")


def mutated(text, chance):
    """One token is dropped, or replaced by another of the file."""
    tokens = list(re.finditer(r'%?[\w.]+|"[^"\n]*"|\S', text))
    token, other = chance.choice(tokens), chance.choice(tokens)[0]
    likes = [one[0] for one in tokens if ("." in one[0], one[0].isdigit()) == ("." in token[0], token[0].isdigit())]
    new = chance.choice(["", other, f"{token[0]} {other}", *[chance.choice(likes)] * 3])
    return text[: token.start()] + new + text[token.end() :]


def assert_mutants_agree(text, language, chance, times):
    """A mutation that both sides have may put a shifted number where it counts."""
    settings = Settings(language=language)
    for _ in range(times):
        mutant = mutated(text, chance)
        sources = Source(chance.choice([text, mutant])), Source(shifted(mutant))
        with patch.object(engine, "_WORTH_SKIPPING", 2):
            plain = compare_sources(*sources, settings)
        with every_shortcut():
            hasty = compare_sources(*sources, settings)
        if plain.language == language:
            assert hasty.equal == plain.equal, mutant
            assert_agrees_with_the_reference(hasty, settings)


@pytest.mark.parametrize("language", TEXTS)
def test_mutants_get_the_verdict_of_the_reference(language):
    assert_mutants_agree(TEXTS[language], language, random.Random(1), 300)
