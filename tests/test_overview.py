"""`--stat`, `--function`, changes that many files share, and what a pass did to the ops."""

import json
import shlex
from pathlib import Path

import pytest
from comparing import compare
from repository import BEFORE, CHANGED, IRGITDIFF, RENUMBERED, Folder, Repository

from irgitdiff.render.groups import Candidates
from irgitdiff.render.outcome import Outcome
from irgitdiff.render.overview.likeness import likeness_of
from irgitdiff.render.overview.stat import stats_of

LOGS = Path(__file__).parent.parent / "examples/passes"

STRAIGHT = """\
declare void @old()
declare void @new()
define i32 @_ZN4mesh4areaEi(i32 %n) {
  call void @old()
  ret i32 %n
}
define i32 @small(i32 %n) {
  %r = add i32 %n, 1
  ret i32 %r
}
define void @still() {
  ret void
}
"""
LOOPING = STRAIGHT.replace("%n, 1", "%n, 2").replace(
    "  call void @old()\n",
    """entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @new()
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
""",
)


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "work").write({"a.ll": STRAIGHT, "b.ll": LOOPING})


def sizes(stat):
    return [size and (size.ops, size.blocks, size.loops) for size in (stat.before, stat.after)]


def test_a_row_for_each_changed_function_largest_first():
    area, small = stats_of(compare(STRAIGHT, LOOPING))
    assert (area.name, area.symbol, area.place) == ("mesh::area(int)", "@_ZN4mesh4areaEi", "b.ir:3")
    assert sizes(area) == [(2, 1, 0), (7, 3, 1)]
    assert area.added - area.removed == 5
    assert +area.kinds == {"br": 2, "phi": 1, "add": 1, "icmp": 1} and not -area.kinds
    assert area.callees == {"@new": 1, "@old": -1}
    assert (small.added, small.removed, small.changed, small.edited) == (0, 0, 1, {"add": 1})


def test_a_structured_loop_is_a_loop_and_no_block():
    loop = "  scf.for %i = %arg0 to %arg1 step %arg1 : i32 {\n    func.call @tick() : () -> ()\n  }\n  return %1"
    (stat,) = stats_of(compare(BEFORE, BEFORE.replace("  return %1", loop)))
    assert sizes(stat) == [(3, 1, 0), (5, 1, 1)] and stat.callees == {"@tick": 1}


def test_a_changed_definition_changes_each_function_that_uses_it():
    text = "".join(f"define void @{name}() #0 {{\n  ret void\n}}\n" for name in "fg") + "attributes #0 = { cold }\n"
    assert [stat.name for stat in stats_of(compare(text, text.replace("cold", "hot")))] == ["@f", "@g"]


def test_a_renamed_function_is_one_row():
    (stat,) = stats_of(compare(BEFORE, BEFORE.replace("@main", "@entry")))
    assert (stat.name, stat.old_name, sizes(stat)) == ("@entry", "@main", [(3, 1, 0), (3, 1, 0)])


def test_the_table(folder):
    done = folder.irgitdiff("diff", "a.ll", "b.ll", "--stat")
    lines = [" ".join(line.split()) for line in done.stdout.splitlines()]
    assert done.returncode == 1
    assert lines[0] == "function ops blocks loops change"
    assert lines[1].startswith("mesh::area(int) 2 -> 7 1 -> 3 0 -> 1 ") and "+++++" in lines[1]
    assert lines[2].startswith("b.ll:3: +2 br, ") and lines[2].endswith("calls +1 @new, -1 @old")
    assert lines[3:5] == ["@small 2 1 0 1 ~", "b.ll:15: ~1 add"]


def test_the_table_counts_a_new_file_and_text(folder):
    (entry,) = json.loads(folder.irgitdiff("diff", "/dev/null", "b.ll", "--stat", "--format=json").stdout)["files"]
    first = entry["functions"][0]
    assert (first["before"], first["after"], first["added"]) == (None, {"ops": 7, "blocks": 3, "loops": 1}, 7)
    assert "10 lines added, 2 removed" in folder.irgitdiff("diff", "a.ll", "b.ll", "--stat", "--language=text").stdout


def test_the_table_in_the_driver_and_in_a_report(tmp_path):
    repo = Repository(tmp_path / "repo")
    repo.commit({"a.ll": STRAIGHT, "m.mlir": BEFORE, ".gitattributes": "*.ll diff=stat\n"})
    repo.write({"a.ll": LOOPING, "m.mlir": CHANGED})
    repo.git("config", "diff.stat.command", shlex.join([*IRGITDIFF, "git-driver", "--stat", "--"]))
    shown = repo.git("diff", "a.ll")
    assert (
        "+++ b/a.ll\nllvm: " in shown
        and "2 functions changed" in shown
        and "mesh::area(int)" in shown
        and "%next" not in shown
    )
    report = repo.irgitdiff("report", "--stat").stdout
    assert report.index("mesh::area(int)") < report.index("@main") and "3 functions changed" in report


@pytest.mark.parametrize("pattern", ["_ZN4mesh*", "@_ZN4mesh4areaEi", "mesh::area", "mesh::area(int)", "area", "*::a*"])
def test_a_function_is_chosen_by_any_of_its_names(folder, pattern):
    (entry,) = json.loads(folder.irgitdiff("diff", "a.ll", "b.ll", "--function", pattern, "--format=json").stdout)[
        "files"
    ]
    assert {mismatch["symbol"] for mismatch in entry["mismatches"]} == {"@_ZN4mesh4areaEi"}
    assert entry["ignored"]["unchosen difference"] == 1
    assert entry["notices"] == ["narrowed by --function to mesh::area(int)"]


def test_what_is_narrowed_away_is_never_equal_in_silence(folder):
    done = folder.irgitdiff("diff", "a.ll", "b.ll", "--function=still", "--junit=out.xml")
    assert done.returncode == 0
    for output in (done.stdout, (folder.path / "out.xml").read_text()):
        assert "narrowed by --function to @still" in output and "unchosen differences" in output


def test_a_pattern_that_matches_nothing_is_an_error(folder):
    done = folder.irgitdiff("diff", "a.ll", "b.ll", "--function=small", "--function=stil", "--format=json")
    assert done.returncode == 2 and "'stil' matches no symbol of b.ll; did you mean 'still'?" in done.stderr
    assert json.loads(done.stdout)["verdict"] == "error"


def test_a_new_name_hides_no_change_of_a_chosen_function():
    after = BEFORE.replace("@main", "@entry").replace("  return %1", "  func.call @tick() : () -> ()\n  return %1")
    narrowed, whole = compare(BEFORE, after, chosen_symbols=["main"]), compare(BEFORE, after)
    assert whole.pairing.before.partners[0] == 0
    assert [one.message for one in narrowed.mismatches] == [one.message for one in whole.mismatches]


def test_a_definition_counts_for_a_chosen_function_that_is_not_its_first_user():
    text = "".join(f"define void @{name}() #0 {{\n  ret void\n}}\n" for name in "fg") + "attributes #0 = { cold }\n"
    assert not compare(text, text.replace("cold", "hot"), chosen_symbols=["g"]).equal


def test_a_directive_under_no_label_is_not_narrowed_away():
    test = "// RUN: opt %s | FileCheck %s\n// CHECK: arith.{}\n" + BEFORE
    assert not compare(test.replace("{}", "addi"), test.replace("{}", "subi"), chosen_symbols=["main"]).equal


def test_narrowing_many_files_keeps_what_is_not_ir(folder):
    folder.write({"old/a.ll": STRAIGHT, "old/m.mlir": BEFORE, "old/t.ir": "one\n", "new/t.ir": "two\n"})
    folder.write({"new/a.ll": LOOPING, "new/m.mlir": CHANGED, "new/added.ll": LOOPING})
    text = folder.irgitdiff("diff", "old", "new", "--function=small").stdout
    assert "narrowed to 'small': 3 different, 1 equal" in text and "1 file with no chosen symbol" in text
    assert "not narrowed by --function" in text and "new/added.ll" in text
    assert "%next" not in text and "subi" not in text


def program(number, flag="", constant=1):
    """Each has its own names and size."""
    adds = "".join(f"  %v{n + 1} = add {flag}i32 %v{n}, {constant if n == 0 else n}\n" for n in range(number % 3 + 1))
    return f"define i32 @f{number}(i32 %v0) {{\n{adds}  ret i32 %v1\n}}\n"


@pytest.fixture
def rewritten(folder):
    folder.write({f"old/{n:02}.ll": program(n) for n in range(30)})
    return folder.write({f"new/{n:02}.ll": program(n, "nuw ", 7 if n == 17 else 1) for n in range(30)})


@pytest.mark.parametrize("options", [["-j1"], ["-j3"], ["--format=markdown"]])
def test_a_rewrite_is_shown_once_and_the_odd_file_in_full(rewritten, options):
    text = rewritten.irgitdiff("diff", "old", "new", *options).stdout
    assert text.index("29 files changed alike, as 00.ll shows") < text.index("causes:") < text.index("error[")
    assert "1 file changed otherwise: 17.ll" in text
    assert [n for n in range(30) if f"new/{n:02}.ll:" in text] == [0, 17]
    assert "the same change in 28 more files:\n  01.ll (2 places), 02.ll (3 places), 03.ll, " in text
    assert all(f"{n:02}.ll" in text for n in range(30))


def with_many_kinds(number, constant=1):
    ops = ["sub", "mul", "and", "or", "xor", "shl", "lshr", "ashr"]
    added = "".join(f"  %n{index + 1} = {op} i32 %n{index}, {constant}\n" for index, op in enumerate(ops))
    return program(number).replace("  ret i32 %v1", f"  %n0 = freeze i32 %v1\n{added}  ret i32 %n{len(ops)}")


@pytest.mark.parametrize("jobs", ["-j1", "-j3"])
def test_a_change_of_many_kinds_is_grouped_from_its_first_file(folder, jobs):
    folder.write({f"old/{n}.ll": program(3 * n) for n in range(4)})
    folder.write({f"new/{n}.ll": with_many_kinds(3 * n, 2 if n == 2 else 1) for n in range(4)})
    text = folder.irgitdiff("diff", "old", "new", jobs).stdout
    assert "3 files changed alike, as 0.ll shows" in text and "1 file changed otherwise: 2.ll" in text


def test_a_file_is_examined_again_only_if_a_group_can_form():
    candidates, outcomes = Candidates(), []
    for after in (with_many_kinds(0), with_many_kinds(0), program(0, "nuw ")):
        outcomes.append(outcome := Outcome("a.ll"))
        candidates.note(outcome, compare(program(0), after))
    assert candidates.to_examine_again(outcomes) == []
    assert [bool(outcome.likeness) for outcome in outcomes] == [False, True, True]
    candidates.note(outcome := Outcome("b.ll"), compare(program(0), with_many_kinds(0)))
    assert candidates.to_examine_again([*outcomes, outcome]) == [0]


def test_showing_all_shows_every_file(rewritten):
    assert rewritten.irgitdiff("diff", "old", "new", "--max-mismatches=all").stdout.count("diff --git") == 30


def test_a_file_with_the_same_change_once_more_is_shown(folder):
    folder.write({f"old/{n}.ll": program(2) for n in range(6)})
    folder.write({f"new/{n}.ll": program(2).replace("add", "add nuw", 1 + (n == 4)) for n in range(6)})
    text = folder.irgitdiff("diff", "old", "new").stdout
    assert [n for n in range(6) if f"+++ new/{n}.ll" in text] == [0, 4]


def test_the_job_summary_shows_a_rewrite_once(rewritten):
    rewritten.env["GITHUB_STEP_SUMMARY"] = str(path := rewritten.path / "summary.md")
    rewritten.irgitdiff("diff", "old", "new", "--format=github")
    assert [line for line in path.read_text().splitlines() if line.startswith("###")] == [
        "### ` 00.ll `: different, like 28 more files",
        "### ` 17.ll `: different",
    ]


def changes(before, after):
    return likeness_of(compare(before, after), []).changes


def inserting(operand):
    return BEFORE.replace("  %1 =", f"  %n = math.absi {operand} : i32\n  %1 =").replace("muli %0", "muli %n")


def test_names_and_unchanged_code_do_not_tell_changes_apart():
    def renamed(text):
        return text.replace("@main", "@other").replace("%arg", "%p").replace("xori", "andi")

    assert changes(BEFORE, inserting("%0")) == changes(renamed(BEFORE), renamed(inserting("%0")))
    assert changes(BEFORE, RENUMBERED) != changes(BEFORE, CHANGED)


def test_changes_that_read_alike_are_told_apart_by_content():
    afters = [
        inserting("%0"),
        inserting("%arg0"),
        inserting("%arg1"),
        BEFORE.replace("muli %0, %arg1", "muli %0, %arg0"),
        BEFORE.replace("muli %0, %arg1", "muli %0, %0"),
        BEFORE.replace("muli %0, %arg1", "muli %arg1, %0"),
        BEFORE.replace("muli %0, %arg1", "muli %arg0, %arg1"),
        CHANGED,
        "// one\n" + CHANGED,
        "// two\n" + CHANGED,
    ]
    assert len({changes(BEFORE, after) for after in afters}) == len(afters)
    weights = '%0 = "x.const"() {{value = dense<[' + "0, " * 300 + "{}]> : tensor<301xi32>}} : () -> i32\n"
    assert changes(weights.format(1), weights.format(2)) != changes(weights.format(1), weights.format(3))


def test_the_variables_of_an_inner_and_an_outer_loop_are_told_apart():
    text = "func.func @f(%c: index) {\naffine.for %i = 0 to 8 {\naffine.for %j = 0 to 4 {\nx.use %c\n}\n}\n}\n"
    assert changes(text, text.replace("use %c", "use %i")) != changes(text, text.replace("use %c", "use %j"))


def test_passes_say_what_they_did_to_the_ops(folder):
    def function(body):
        return f"func.func @f(%n: index) {{\n{body}  return\n}}\n\n"

    loop = "  scf.for %i = %n to %n step %n {\n    func.call @g() : () -> ()\n  }\n"
    blocks = "  cf.br ^bb1\n^bb1:\n  func.call @g() : () -> ()\n  cf.br ^bb1\n^bb2:\n"
    banner = "// -----// IR Dump After {} //----- //\n"
    folder.write({"log": banner.format("A (a)") + function(loop) + banner.format("B (b)") + function(blocks)})
    row = folder.irgitdiff("passes", "log").stdout.splitlines()[1]
    assert "+1 op, +2 blocks" in row and row.endswith("; scf.for to cf.br")


def test_passes_demangle_and_tell_namesakes_apart(folder):
    def dump(name, body):
        return f"; *** IR Dump After P on {name} ***\ndefine void @{name}(ptr %p) {{\n{body}  ret void\n}}\n"

    names = ("_ZN4GridD0Ev", "_ZN4GridD2Ev")
    folder.write({"log": "".join(dump(name, body) for body in ("  store i8 0, ptr %p\n", "") for name in names)})
    rows = folder.irgitdiff("passes", "log").stdout.splitlines()[1:3]
    assert all(f"Grid::~Grid() [{tag}]" in row for tag, row in zip(("D0", "D2"), rows, strict=True))
    assert rows[0].endswith("-1 op; drops store")


def test_passes_are_narrowed(folder):
    good, bad = str(LOGS / "good.log"), str(LOGS / "bad.log")
    listed = folder.irgitdiff("passes", good, "--function=unused").stdout
    assert "symbol-dce" in listed and "@twice" not in listed and "narrowed by --function 'unused'" in listed
    for name, status in (("twice", 1), ("unused", 0)):
        done = folder.irgitdiff("passes", good, bad, "--function", name)
        assert done.returncode == status and "narrowed by" in done.stdout
    done = folder.irgitdiff("passes", good, "--function=twine")
    assert done.returncode == 2 and "did you mean 'twice'?" in done.stderr


CUSTOM = "func.func @f(%a: i32) -> i32 {\n  %0 = arith.addi %a, %a : i32\n  return %0 : i32\n}\n"
GENERIC = """\
"func.func"() <{function_type = (i32) -> i32, sym_name = "f"}> ({
^bb0(%a: i32):
  %0 = "arith.addi"(%a, %a) : (i32, i32) -> i32
  "func.return"(%0) : (i32) -> ()
}) : () -> ()
"""


@pytest.mark.parametrize(("before", "after", "custom"), [(CUSTOM, GENERIC, "a.ir"), (GENERIC, CUSTOM, "b.ir")])
def test_custom_against_generic_syntax_is_said_once(before, after, custom):
    comparison = compare(before, after)
    (mismatch,) = comparison.mismatches
    assert not comparison.equal and f"`mlir-opt --mlir-print-op-generic {custom}` converts it" in mismatch.message


def test_one_op_in_the_other_syntax_gets_a_note_and_hides_nothing():
    after = CUSTOM.replace("arith.addi %a, %a : i32", '"arith.addi"(%a, %a) : (i32, i32) -> i32')
    comparison = compare(CUSTOM, after.replace("return %0", "return %a"))
    assert "operand-changed" in [mismatch.reason for mismatch in comparison.mismatches]
    assert comparison.notices[0].startswith("b.ir has arith.addi in generic syntax and a.ir in custom syntax")
    assert not compare(GENERIC, GENERIC.replace("addi", "subi")).notices


def test_json_has_the_origin_and_the_parameters(folder):
    text = (
        'func.func @f(%a: f32 loc("wq"), %b: f32 loc("wk")) {{\n  math.exp {} : f32 loc("net.py":35:1)\n  return\n}}\n'
    )
    folder.write({"a.mlir": text.format("%a"), "b.mlir": text.format("%b")})
    ((mismatch,),) = (
        entry["mismatches"]
        for entry in json.loads(folder.irgitdiff("diff", "a.mlir", "b.mlir", "--format=json").stdout)["files"]
    )
    assert (mismatch["origin"], mismatch["parameters"]) == ("net.py:35", ["wq", "wk"])


def test_a_cause_names_an_inlined_function_as_its_author_did(folder):
    callee = "define i32 @_Z3mixi(i32 %a) {\n  %t = mul i32 %a, %a\n  %r = xor i32 %t, 5\n  ret i32 %r\n}\n"
    caller = "define i32 @f(i32 %a) {{\n  {}\n  ret i32 %r\n}}\n"
    folder.write({"old/a.ll": callee + caller.format("%r = call i32 @_Z3mixi(i32 %a)")})
    folder.write({"new/a.ll": callee + caller.format("%t = mul i32 %a, %a\n  %r = xor i32 %t, 5")})
    assert "causes:\n  mix(int) inlined at 1 place" in folder.irgitdiff("diff", "old", "new").stdout


def test_a_cause_counts_a_new_function_s_checks_and_its_statements_in_the_same_rows(folder):
    case = "// CHECK-LABEL: func @{0}\n// CHECK: x.op\n// CHECK: return\nfunc.func @{0}() {{\n  x.op\n  return\n}}\n"
    before = "// RUN: opt %s | FileCheck %s\n" + case.format("f")
    folder.write({"old/a.mlir": before, "new/a.mlir": before + case.format("g")})
    assert "function added at 1 place in 1 file: 8 statements" in folder.irgitdiff("diff", "old", "new").stdout
