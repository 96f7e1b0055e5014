"""Properties of the LLVM reader, over generated modules."""

import re
from random import Random

from hypothesis import given
from hypothesis import strategies as st
from soundness import assert_equal, assert_found_at, quick

DEFINITIONS = """\
%struct.pair = type { i32, i32 }
@.str = private constant [2 x i8] c"; "
@.str.1 = private constant [2 x i8] c"%1"
declare i32 @use(ptr, i32) #0
attributes #0 = { nounwind willreturn }
attributes #1 = { cold }
!0 = !{!1, i64 0}
!1 = !{!"int"}
!2 = distinct !{!2, !3}
!3 = !{!"llvm.loop.mustprogress"}
"""
INSTRUCTIONS = (
    "add nsw i32 {}, {}",
    "sub i32 {}, {}",
    "mul nuw nsw i32 {}, -3",
    "load i32, ptr %p, align 4, !tbaa !0",
    "call i32 @use(ptr @.str, i32 {}) #1",
    "call i32 @use(ptr @.str.1, i32 {})",
    "extractvalue %struct.pair zeroinitializer, 1",
)
MUTATIONS = (
    ("add nsw", "add"),
    ("sub i32", "xor i32"),
    ("-3", "3"),
    ("align 4", "align 2"),
    (", !tbaa !0", ""),
    (") #1", ")"),
    ("@.str,", "@.str.1,"),
    ("icmp slt", "icmp sle"),
    ("ret i32 %v", "ret i32 %a ; %v"),
    (", !llvm.loop !2", ""),
    ("{ i32, i32 }", "{ i8, i32 }"),
    ('c"%1"', 'c"%2"'),
    ("nounwind ", ""),
    ('!"int"', '!"long"'),
    ("mustprogress", "unroll.disable"),
)
seeds = st.integers(0, 1 << 32).map(Random)


def generated_function(rng, name):
    lines, values = [f"define i32 @{name}(i32 %a, i32 %b, ptr %p) {{"], ["%a", "%b"]
    blocks = rng.randint(1, 4)
    for block in range(blocks):
        lines.append(f"bb{block}:")
        for number in range(rng.randint(1, 5)):
            instruction = rng.choice(INSTRUCTIONS).format(rng.choice(values), rng.choice(values))
            values.append(f"%v{block}.{number}")
            lines.append(f"  {values[-1]} = {instruction}")
        if block + 1 < blocks:
            lines.append(f"  %c{block} = icmp slt i32 {rng.choice(values)}, 0")
            target = rng.randint(1, block + 1)
            lines.append(f"  br i1 %c{block}, label %bb{target}, label %bb{block + 1}, !llvm.loop !2")
    return "\n".join([*lines, f"  ret i32 {values[-1]}", "}"])


def generated_module(rng):
    return DEFINITIONS + "\n".join(generated_function(rng, f"f{number}") for number in range(rng.randint(1, 3))) + "\n"


def renamed(rng, text):
    """Shuffles the names of values and labels among themselves, and the numbers of each kind of definition."""
    for pattern in (r"(?:(?<=%)|^)(?:v\d\.\d|c\d|bb\d|[abp])\b", r"(?<=!)\d+", r"(?<=#)\d+"):
        old = sorted(set(re.findall(pattern, text, re.MULTILINE)))
        new = dict(zip(old, rng.sample(old, len(old)), strict=True))
        text = re.sub(pattern, lambda name, new=new: new[name[0]], text, flags=re.MULTILINE)
    return text


def respelled(rng, text):
    for old, new in (("nuw nsw", "nsw nuw"), ("-3", "4294967293"), (") #1", ") cold"), ("@use", '@"use"')):
        text = re.sub(re.escape(old), lambda found, new=new: rng.choice((found[0], new)), text)
    return text


def laid_out_again(rng, text):
    return re.sub(r'("[^"]*")|\s+', lambda found: found[1] or rng.choice((" ", "\n", "\t", "\n\n  ")), text)


@quick
@given(seeds)
def test_a_module_equals_itself_however_it_is_written(rng):
    before = after = generated_module(rng)
    for rewrite in (respelled, renamed, laid_out_again):
        after = rewrite(rng, after) if rng.random() < 0.7 else after
    assert_equal(before, after, "llvm")


@quick
@given(seeds)
def test_any_mutation_is_found_at_its_place(rng):
    before = generated_module(rng)
    old, new = rng.choice([mutation for mutation in MUTATIONS if mutation[0] in before])
    start = rng.choice([found.start() for found in re.finditer(re.escape(old), before)])
    after = before[:start] + new + before[start + len(old) :]
    after = renamed(rng, after) if rng.random() < 0.5 else after
    assert_found_at(before, after, before.count("\n", 0, start) + 1, "llvm")


@quick
@given(seeds)
def test_any_inserted_instruction_is_found_at_its_place(rng):
    lines = generated_module(rng).split("\n")
    index = rng.choice([index for index, line in enumerate(lines) if line.startswith("  ")])
    after = "\n".join([*lines[:index], "  store i32 %a, ptr %p", *lines[index:]])
    assert_found_at("\n".join(lines), renamed(rng, after), index + 1, "llvm")
