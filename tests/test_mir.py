import re
import shutil
import subprocess
from pathlib import Path

import pytest
from comparing import compare
from repository import Folder
from soundness import assert_equal, assert_found_at, checked_comparison

from irgitdiff.engine import read
from irgitdiff.ir.document import SKIPPED
from irgitdiff.ir.source import Source
from irgitdiff.languages import detect
from irgitdiff.languages.resemblance import looks_like_ir
from irgitdiff.settings import Settings

FILE, DUMP = ((Path(__file__).parent / f"pairs/mir/{name}.before.mir").read_text() for name in ("stack", "dump"))
needs_llc = pytest.mark.skipif(not shutil.which("llc-22"), reason="needs llc-22")


def replaced(text, changes):
    """All at once, so that names can trade places."""
    assert all(old in text for old in changes)
    return re.sub("|".join(map(re.escape, changes)), lambda found: changes[found[0]], text)


def function(*lines, name="f"):
    return f"---\nname: {name}\nbody: |\n  bb.0:\n" + "".join(f"    {line}\n" for line in lines) + "...\n"


def reasons(before, after):
    return [mismatch.reason for mismatch in checked_comparison(before, after, "mir").mismatches]


def row_of(document, name):
    return next(row for row, shape in enumerate(document.shapes) if shape.name == name)


@pytest.mark.parametrize("text", [FILE, DUMP, function("RET 0"), "# RUN: llc\n" + FILE])
def test_it_is_recognised_under_any_name(text):
    assert detect(Source(text, "a.txt")) == "mir"
    assert looks_like_ir(text.encode(), "a.txt")


def test_other_yaml_and_rusts_mir_are_not():
    for text in ("---\nname: bug\nbody: |\n  Say what happened.\n", "fn main() -> () {\n    bb0: {\n    }\n}\n"):
        assert detect(Source(text, "a.mir")) is None


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        (
            FILE,
            {
                "%1": "%2",
                "%2": "%1",
                "1, class: gr32, preferred-register: '%2'": "1, class: gr32, preferred-register: '$eax'",
                "2, class: gr32, preferred-register: '$eax'": "2, class: gr32, preferred-register: '%1'",
            },
        ),
        (FILE, {"  - { id: 3, class: gr32, preferred-register: '', flags: [  ] }\n": ""}),
        (FILE, {"  - { id: 0, class: gr64, preferred-register: '', flags: [  ] }\n": ""}),
        (FILE, {"bb.1.exit": "bb.8", "%bb.1": "%bb.8", "bb.0.entry": "bb.1 (%ir-block.entry)"}),
        (FILE, {"id: 0, name": "id: 1, name", "id: 1, name": "id: 0, name", "%stack.0": "%stack.1"}),
        (FILE, {"id:              0": "id: 4", "%const.0": "%const.4"}),
        (FILE, {"%p": "%q", "%q": "%p", "%ir.p": "%ir.q", ".slot": ".x", "%slot": "%x", "name: slot": "name: x"}),
        (FILE, {"!0": "!5"}),
        (FILE, {" /* sideeffect attdialect */": "", "4,\n      stack-id": "4, stack-id", "$eax\n...\n": "$eax"}),
        (FILE, {"RET 0, $eax": "RET 0, $eax, debug-instr-number 2, debug-location !DILocation(line: 1, scope: !4)"}),
        (DUMP, {"16B\t": "", "48B\t": "320B\t", "%0": "%9", "%5": "%6", "%ir.4": "%ir.sum", "count.c:3": "count.c:4"}),
        (DUMP, {"fi#0": "fi#2", "%stack.0": "%stack.2", "%ir-block.2, ": "", "bb.1": "bb.7"}),
    ],
)
def test_noise(text, changes):
    assert reasons(text, replaced(text, changes)) == []


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (FILE, "tracksRegLiveness: true", "tracksRegLiveness: false"),
        (FILE, "0, class: gr64", "0, class: gr64_abcd"),
        (FILE, "preferred-register: '%2'", "preferred-register: '%0'"),
        (FILE, "preferred-register: '$eax'", "preferred-register: '$ecx'"),
        (FILE, "virtual-reg: '%0'", "virtual-reg: '%1'"),
        (FILE, "name: slot", "name: v"),
        (FILE, "size: 8", "size: 16"),
        (FILE, "'i32 5'", "'i32 6'"),
        (FILE, "    alignment:       4", "alignment:       4"),
        (FILE, "(0x80000000)", "(0x40000000)"),
        (FILE, "from %ir.p", "from %ir.q"),
        (FILE, "(load (s32)", "(volatile load (s32)"),
        (FILE, "%stack.0.slot", "%stack.1"),
        (FILE, "one; two", "one; three"),
        (FILE, "COPY killed %2", "COPY %2"),
        (FILE, "COPY killed %2", "COPY killed %1"),
        (FILE, "@limit, $noreg", "@log, $noreg"),
        (FILE, "ret i32 %v", "ret i32 0"),
        (DUMP, "NoPHIs, ", "IsSSA, "),
        (DUMP, "align 16", "align 32"),
        (DUMP, "size=4", "size=8"),
        (DUMP, "undef %5", "undef %0"),
        (DUMP, "JCC_1 %bb.1", "JCC_1 %bb.2"),
        (function("%eax = MOV32ri 1"), "%eax", "%ebx"),  # physical, before LLVM 7
        (function("%rdi = COPY %rbx", "CALL64pcrel32 $memcpy, implicit %rdi"), "%rdi", "%rsi"),
        (function("$eax = MOV32rm :: (load from `ptr getelementptr (%A, ptr @g, i32 1)`)"), "%A", "%B"),
        (function("$eax = MOV32rm :: (load from `ptr getelementptr (%0, ptr @g, i32 1)`)"), "%0", "%1"),
        (DUMP + '\ndeclare void @g() #0\nattributes #0 = { "target-cpu"="x86-64" }\n', "x86-64", "skylake"),
        (DUMP + '\ndeclare void @g() #0 section "first"\n', '"first"', '"second"'),
        (function("$x0 = MOVaddr blockaddress(@g, %ir-block.1)"), "block.1", "block.2"),
    ],
)
def test_a_change_is_found_at_its_line(text, old, new):
    assert_found_at(text, text.replace(old, new), text.count("\n", 0, text.index(old)) + 1, "mir")


@pytest.mark.parametrize(
    "changes", [{"%p, ptr %q": "%q, ptr %p", "ptr %p, align": "ptr %q, align"}, {"i32 9": "i32 8"}]
)
def test_a_machine_function_that_keeps_its_text_changes_with_the_module(changes):
    assert not checked_comparison(FILE, replaced(FILE, changes), "mir").equal


def test_a_type_keeps_its_name_if_a_memory_operand_has_it():
    module = "--- |\n  %A = type { i32, i32 }\n  %B = type { i64, i32 }\n...\n"
    body = function("$eax = MOV32rm :: (load from `ptr getelementptr (%A, ptr @g, i64 0, i32 1)`)")
    assert not checked_comparison(module + body, replaced(module, {"%A": "%B", "%B": "%A"}) + body, "mir").equal


def test_a_named_register_is_known_by_its_class():
    text = function("%a:gpr32 = MOVi32imm 1", "%b:gpr32 = ORRWrr $wzr, %a")
    assert reasons(text, text.replace("%a", "%c")) == []


def test_a_dumped_function_may_have_a_hash_in_its_name():
    text = re.sub("(?<=code for function )", "#", DUMP)
    comparison = compare(text, text.replace("undef %5", "undef %0"))
    assert comparison.language == "mir" and not comparison.equal


@pytest.mark.parametrize("comment", ["#one", "  #one", "alignment: 16 # one", "alignment: 16 #one"])
def test_yamls_comments_are_remarks(comment):
    text = function("RET 0").replace("body:", f"{comment}\nbody:")
    assert reasons(text, text.replace("one", "two")) == ["comment-changed"]


def test_a_private_function_keeps_its_name_if_it_has_machine_code():
    text = "--- |\n  define private void @a() {\n    ret void\n  }\n...\n" + function("RET 0", name="a")
    assert not checked_comparison(text, text.replace("@a", "@b"), "mir").equal


def test_the_order_of_blocks_and_of_stack_objects_counts():
    blocks = ["JMP_1 %bb.1", "bb.1:", "NOOP", "bb.2:", "RET 0"]
    assert not compare(function(*blocks), function(blocks[0], *blocks[3:], *blocks[1:3])).equal
    first, second = re.findall(r"  - \{ id: \d, name[^}]*\}\n", FILE)
    assert not compare(FILE, FILE.replace(first + second, second + first)).equal


def test_remarks():
    assert reasons(FILE, FILE.replace("@limit", "@bound")) == ["name-changed"]
    assert reasons(FILE, FILE.replace("RET 0, $eax", "RET 0, $eax ; done")) == ["comment-changed"]
    assert reasons(DUMP, DUMP.replace('!"n"', '!"m"')) == ["debug-info-changed"]
    one, other = function("RET 0"), function("RET 1", name="g")
    assert reasons(one + other, other + one) == ["symbol-moved"]


def test_only_generic_instructions_without_state_are_reordered():
    def swapped(first, second):
        return reasons(function(first, second, "RET %1, %2"), function(second, first, "RET %1, %2"))

    assert swapped("%1:_(s32) = G_CONSTANT i32 1", "%2:_(s32) = G_ADD %0, %0") == ["op-reordered"]
    assert swapped("%1:_(s32) = COPY $w0", "%2:_(s32) = G_LOAD %0 :: (load (s32))") == ["op-moved"]


def test_one_cause_is_one_finding():
    lines = [f"%{n + 1}:gr32 = ADD32ri %{n}, 8" for n in range(6)]
    [mismatch] = compare(function(*lines), function(*lines).replace("gr32", "gr64")).mismatches
    assert mismatch.places == 6


def test_blocks_callees_and_origins():
    dump, file = (read(Source(text), Settings()) for text in (DUMP, FILE))
    blocks = list(dump.flow.blocks(row_of(dump, "function")).values())[1:]
    assert [(len(block.successors), bool(block.loop)) for block in blocks] == [(1, False), (2, True), (0, False)]
    assert dump.origin(row_of(dump, "DEC32r")) == "count.c:3"
    assert (file.callee(row_of(file, "CALL64pcrel32")), file.callee(row_of(file, "SUB32rm"))) == ("@log", "")


def test_equal_functions_are_not_read():
    text = FILE + function("RET 0", name="g")
    document, _ = compare(text, text.replace("RET 0\n", "RET 1\n")).documents
    assert [one.name for row, one in document.symbols.items() if document.shapes[row].kind == SKIPPED] == [
        "@scale",
        "scale",
    ]


def test_check_lines_count():
    text = "# RUN: llc %s | FileCheck %s\n" + function("; CHECK: [[A:%[0-9]+]] = COPY", "; CHECK: RET [[A]]", "RET 0")
    assert compare(text, text.replace("[[A", "[[B")).mismatches == []
    assert [one.reason for one in compare(text, text.replace(": RET", ": JMP")).mismatches] == ["check-changed"]


def test_a_truncated_dump_is_compared_as_text():
    comparison = compare(DUMP, DUMP[: DUMP.index("112B")])
    assert (comparison.language, comparison.equal) == ("text", False)


def test_a_declared_language_of_that_name_keeps_its_meaning(tmp_path):
    table = (Path(__file__).parent.parent / "config/sway.toml").read_text().replace("languages.sway", "languages.mir")
    folder = Folder(tmp_path).write(
        {".irgitdiff.toml": table, "a.mir": FILE, "b.mir": FILE.replace("bb.1.exit", "bb.1")}
    )
    assert folder.irgitdiff("diff", "--language=mir", "a.mir", "b.mir").returncode == 1


@needs_llc
@pytest.mark.parametrize("target", ["x86_64", "aarch64", "riscv64", "armv7"])
def test_what_llc_prints_is_read_and_its_stable_names_give_the_same_assembly(tmp_path, target):
    def run(*command, text=None):
        return subprocess.run(command, input=text, capture_output=True, text=True, check=True)

    source = """int g(int *); double half(double x) { return x * 0.37; }
        int f(int n) { int a[4], s = 0; for (int i = 0; i < n; i++) s += g(a + i) * 12345; return s; }"""
    module = run(
        "clang-22", f"--target={target}-linux", "-O1", "-g", "-S", "-emit-llvm", "-xc", "-", "-o-", text=source
    )
    printed = run("llc-22", "-stop-after=finalize-isel", "-print-after=finalize-isel", text=module.stdout)
    for text in (printed.stderr, printed.stdout):
        stable = Folder(tmp_path).write({"f": text}).irgitdiff("show", "--stable-names", "f").stdout
        assert stable != text
        assert_equal(text, stable, "mir")
        document = read(Source(text), Settings())
        assert any(":2" in document.origin(row) for row in range(document.module_rows, len(document.shapes)))
    llc = ["llc-22", "-x", "mir", "-start-after=finalize-isel", "-asm-verbose=false"]
    instructions = [re.findall(r"^\t[a-z]\S*", run(*llc, text=one).stdout, re.MULTILINE) for one in (text, stable)]
    assert instructions[0] == instructions[1] != []
