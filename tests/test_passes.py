"""`irgitdiff passes`, on logs of the real tools. `logs/record` makes them."""

import json
import re
from pathlib import Path

import pytest

from irgitdiff.cli import main

LOGS = Path(__file__).parent / "logs"


@pytest.fixture
def passes(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        status = main(["passes", *map(str, arguments)])
        printed = capsys.readouterr()
        return status, printed.out + printed.err

    return run


@pytest.fixture
def records(passes):
    return lambda *arguments: json.loads(passes(*arguments, "--format", "json")[1])


@pytest.fixture
def changes(records):
    """The passes that changed the IR, or may have."""
    return lambda log, *options: [
        (one["flag"] or one["name"], one["scope"]) + (() if one["status"] == "changed" else ("?",))
        for one in records(log, *options)["passes"]
        if one["status"] in ("changed", "uncertain")
    ]


def edited(name, old, new, *, since=""):
    """A copy of a log, with a replacement everywhere after the first `since`."""
    text = (LOGS / name).read_text()
    start = text.index(since)
    assert old in text[start:]
    return written(text[:start] + text[start:].replace(old, new))


def written(text, name="edited.log"):
    Path(name).write_text(text)
    return name


def marked(comparison, side):
    """The text under the marks, read from the log by their lines and columns."""
    lines = Path(comparison["before_path" if side == "before" else "path"]).read_text().split("\n")
    return [
        lines[span["line"] - 1][
            span["column"] - 1 : span["end_column"] - 1 if span["end_line"] == span["line"] else None
        ]
        for mismatch in comparison["mismatches"]
        for span in mismatch[side]
    ]


MLIR_CHANGES = [("cse", "@second"), ("lower-affine", "module")]
LLVM_CHANGES = [
    ("InstSimplifyPass", "@load"),
    ("LCSSAPass", "@sum"),
    ("LICMPass", "loop in @sum"),
    ("LoopDeletionPass", "loop in @idle"),
    ("PostOrderFunctionAttrsPass", "@load"),
    ("PostOrderFunctionAttrsPass", "@idle"),
]
LAST_MLIR_PASS = "After LowerAffinePass"
LAST_LLVM_PASS = "After StripDeadPrototypesPass"


@pytest.mark.parametrize("log", ["after-all.log", "module-scope.log", "generic.log", "debuginfo.log", "tree"])
def test_every_form_of_an_mlir_log_tells_the_same(changes, log):
    assert changes(LOGS / log) == MLIR_CHANGES


@pytest.mark.parametrize("log", ["before-all.log", "after-change.log"])
def test_a_dump_before_the_first_pass_shows_its_change_too(changes, log):
    assert changes(LOGS / log) == [("symbol-dce", "module"), *MLIR_CHANGES]


def test_equal_namesakes_each_get_their_own_change(changes):
    assert changes(LOGS / "twins.log") == [("cse", "@kernel"), ("cse", "@kernel")]


def test_a_first_dump_is_not_called_unchanged(records):
    statuses = [one["status"] for one in records(LOGS / "after-all.log")["passes"]]
    assert statuses == ["unknown", "unchanged", "changed", "unchanged", "unchanged", "changed"]


def test_a_changed_alias_shows_against_a_function_that_had_it_expanded(changes):
    log = edited(
        "after-all.log", "#map = affine_map<(d0) -> (d0 + 1)>", "#map = affine_map<(d0) -> (d0 + 7)>", since="{-#"
    )
    assert changes(log) == [MLIR_CHANGES[0], ("cse", "module"), MLIR_CHANGES[1]]


def test_a_changed_resource_shows_though_function_dumps_came_between(records):
    log = edited("after-all.log", "0100000002000000", "0100000009000000", since="After CSE")
    (comparison,) = records(log, "--pass", "5")["passes"][0]["comparisons"]
    assert [mismatch["reason"] for mismatch in comparison["mismatches"]] == ["constant-changed"]
    assert "was 2, is 9" in comparison["mismatches"][0]["message"]


def test_the_final_output_is_compared_too(changes):
    log = edited("after-all.log", "arith.addi", "arith.subi", since="Pass statistics report")
    assert changes(log) == [*MLIR_CHANGES, ("(output)", "module")]


def test_a_failed_pass_is_listed_and_its_diagnostics_are_no_ir(passes, changes):
    assert re.search(r"2 +one-shot-bufferize +module +\d+ +the pass failed\n", passes(LOGS / "failed.log")[1])
    assert changes(LOGS / "failed.log") == []


@pytest.mark.parametrize("log", ["after-all.log", "opt-after-all.log", "paddle.log"])
def test_noise_and_line_ends_change_nothing(changes, log):
    noise = "x.mlir:1:1: warning: odd\nmodule {\n^\nnote: see current operation: \nmodule {\n}\n"
    text = re.sub(r"^(?=// -----|; \*\*\*|===-+===\n +IRP)", noise, (LOGS / log).read_text(), flags=re.MULTILINE)
    Path("noisy.log").write_bytes(("\ufeff" + text).replace("\n", "\r\n").encode())
    assert changes("noisy.log") == changes(LOGS / log) != []


@pytest.mark.parametrize("log", ["after-all.log", "debuginfo.log", "opt-after-all.log", "clang.log", "paddle.log"])
def test_a_log_may_end_anywhere(passes, log):
    text = (LOGS / log).read_text()
    for end in range(200, len(text), len(text) // 12):
        for arguments in ((written(text[:end]), "--diff"), (LOGS / log, "edited.log")):
            status, printed = passes(*arguments)
            assert status in (0, 1) or "it is cut short" in printed, (end, printed)


def test_llvm_dumps_of_every_scope(changes):
    assert changes(LOGS / "opt-after-all.log") == LLVM_CHANGES


def test_print_changed_leaves_a_deleted_loop_for_a_later_dump_to_show(changes):
    assert changes(LOGS / "opt-changed.log") == [*LLVM_CHANGES[:-1], (*LLVM_CHANGES[-1], "?")]


def test_changed_metadata_shows_though_function_dumps_came_between(records):
    log = edited("opt-after-all.log", "!{i32 0, i32 10}", "!{i32 0, i32 11}", since=LAST_LLVM_PASS)
    (step,) = records(log, "--pass", "strip-dead-prototypes")["passes"]
    assert step["status"] == "uncertain"
    assert [marked(comparison, "after") for comparison in step["comparisons"]] == [["11"]]


def test_a_changed_string_attribute_shows_though_no_comment_lists_it(changes):
    log = edited("opt-after-all.log", "{ cold }", '{ cold "slow" }', since=LAST_LLVM_PASS)
    assert changes(log) == [*LLVM_CHANGES, ("StripDeadPrototypesPass", "module", "?")]


def test_a_lone_change_of_an_unprinted_node_shows(changes):
    text = (LOGS / "opt-after-all.log").read_text()
    start, end = text.index("After DCEPass on load"), text.index("After InstSimplifyPass on sum")
    log = written(text[:start] + text[start:end].replace("!range !0", "!range !7") + text[end:])
    assert changes(log) == [LLVM_CHANGES[0], ("DCEPass", "@load"), *LLVM_CHANGES[1:]]


def test_a_pass_after_a_loop_pass_is_blamed_for_its_own_change(changes):
    log = edited("opt-after-all.log", "icmp slt i32 %8, 99", "icmp slt i32 %8, 98", since="After DCEPass on sum")
    assert changes(log) == [*LLVM_CHANGES[:3], ("DCEPass", "@sum"), *LLVM_CHANGES[3:]]


def test_a_pass_that_undoes_a_loop_pass_has_changed_something(changes):
    dumps = re.split(r"(?=; \*\*\* IR)", (LOGS / "opt-after-all.log").read_text())[:13]
    dumps[12] = dumps[8].replace("LCSSAPass", "DCEPass")
    assert changes(written("".join(dumps))) == [*LLVM_CHANGES[:3], ("DCEPass", "@sum")]


def test_paddle(changes):
    names = ["dead_code_elimination_pass", "common_subexpression_elimination_pass"]
    assert changes(LOGS / "paddle.log") == [(name, "module") for name in names]


@pytest.mark.parametrize(
    ("log", "wanted", "side", "text"),
    [
        ("after-all.log", "3", "before", "%2 = arith.addi %0, %arg0 : index"),
        ("opt-after-all.log", "licm", "after", "%3 = mul i32 %1, %1"),
        ("opt-after-all.log", "20", "after", "#0"),
        ("clang.log", "twoaddressinstruction", "after", "TiedOpsRewritten"),
        ("paddle.log", "1", "before", '"pd_op.sin"'),
    ],
)
def test_places_are_those_of_the_log(records, log, wanted, side, text):
    comparison = records(LOGS / log, "--pass", wanted)["passes"][0]["comparisons"][0]
    assert any(text in mark for mark in marked(comparison, side))


@pytest.mark.parametrize("log", ["after-all.log", "opt-after-all.log", "clang.log"])
def test_each_shown_line_is_that_line_of_the_log(passes, log):
    lines = (LOGS / log).read_text().split("\n")
    shown = re.findall(r"^[ \d]*?(\d+) +[-+|] (.+)$", passes(LOGS / log, "--diff", "--width", "400")[1], re.MULTILINE)
    assert shown
    assert [text for _, text in shown] == [lines[int(number) - 1] for number, _ in shown]


def test_a_folder_is_read_in_natural_order(changes):
    Path("dumps").mkdir()
    for name, value in (("1_input", 1), ("2_idle", 1), ("10_fold", 2)):
        written(
            f"func.func @f() {{\n  %v{len(name)} = arith.constant {value} : i32\n  return\n}}\n", f"dumps/{name}.mlir"
        )
    written("Not a dump.", "dumps/README")
    assert changes("dumps") == [("fold", "module")]


def test_choosing_passes(passes, records):
    log = LOGS / "after-all.log"
    for wanted, numbers in (("3", [3]), ("2-4", [2, 3, 4]), ("CSE", [2, 3, 4, 5]), ("LowerAffinePass", [6])):
        assert [one["number"] for one in records(log, "--pass", wanted)["passes"]] == numbers
    assert [passes(log, *options)[0] for options in ([], ["--pass", "2"], ["--pass", "3"], ["--diff"])] == [0, 0, 1, 1]


def test_the_options_for_comparing_apply(changes):
    assert changes(LOGS / "after-all.log", "--ignore-symbol", "second") == MLIR_CHANGES[1:]
    assert changes(LOGS / "opt-after-all.log", "--severity", "attribute-changed=remark") == LLVM_CHANGES[:4]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([LOGS / "after-all.log", "--pass", "lower-afine"], "did you mean 'lower-affine'?"),
        ([LOGS / "after-all.log", "--pass", "99"], "there is no pass 99; the last is 6"),
        ([LOGS / "kernels.mlir"], "has no dump of IR"),
        ([LOGS / "opt-diff.log"], "this dump is a diff"),
        ([LOGS / "after-all.log", LOGS / "paddle.log"], "logs of different languages"),
        (["."], "no file with a number in its name"),
        (["missing.log"], "cannot read missing.log"),
        ([], "expected one log or two"),
    ],
)
def test_trouble(passes, arguments, message):
    status, printed = passes(*arguments)
    assert status == 2
    assert message in printed


@pytest.mark.parametrize(
    "logs",
    [
        ("after-all.log", "debuginfo.log"),
        ("after-all.log", "module-scope.log"),
        ("after-all.log", "idle-pass.log"),
        ("opt-after-all.log", "opt-changed.log"),
    ],
)
def test_runs_that_only_print_differently_do_not_diverge(passes, logs):
    for good, bad in (logs, logs[::-1]):
        assert passes(LOGS / good, LOGS / bad)[0] == 0


def test_the_order_of_threads_does_not_matter(passes):
    dumps = re.split(r"(?=// -----// IR)", (LOGS / "after-all.log").read_text())
    dumps[2], dumps[3] = dumps[3], dumps[2]
    assert passes(LOGS / "after-all.log", written("".join(dumps)))[0] == 0


@pytest.mark.parametrize(
    ("log", "old", "new", "since", "number"),
    [
        ("after-all.log", "arith.muli", "arith.andi", "After CSE", 3),
        ("after-all.log", "0100000002000000", "0100000009000000", LAST_MLIR_PASS, 6),
        ("opt-after-all.log", "99", "98", "After LICMPass", 10),
        ("opt-after-all.log", "!range !0", "!range !7", "After DCEPass on load", 5),
        ("paddle.log", "pd_op.add", "pd_op.divide", "after identity", 2),
    ],
)
def test_the_first_divergent_pass_is_named(passes, log, old, new, since, number):
    status, printed = passes(LOGS / log, edited(log, old, new, since=since))
    assert status == 1
    assert printed.startswith(f"the runs diverge after pass {number}, ")
    assert "^" in printed


def test_dumps_before_passes_name_the_pass_that_ran_last(records):
    bad = edited("before-all.log", "arith.muli", "arith.andi", since="Before LowerAffinePass")
    assert records(LOGS / "before-all.log", bad)["culprit"]["number"] == 5


@pytest.mark.parametrize(("logs", "side", "reason"), [(1, "good", "op-added"), (-1, "bad", "op-removed")])
def test_a_pass_that_one_pipeline_lacks_is_the_divergence(records, logs, side, reason):
    divergence = records(*[LOGS / "after-all.log", LOGS / "no-cse.log"][::logs])["divergence"]
    assert (divergence[side]["flag"], divergence[side]["scope"]) == ("cse", "@second")
    assert [mismatch["reason"] for mismatch in divergence["comparisons"][0]["mismatches"]] == [reason]


def test_a_pass_that_fails_in_one_run_is_the_divergence(passes):
    status, printed = passes(edited("failed.log", " Failed", ""), LOGS / "failed.log")
    assert status == 1
    assert "the pass failed" in printed


@pytest.mark.parametrize("log", sorted(LOGS.glob("*.log")), ids=lambda path: path.name)
def test_the_list_counts_what_explained_findings_come_to(passes, log):
    """The page needs each comparison in full, so the list beside it is made from those."""
    status, listed = passes(log, "--all")
    assert passes(log, "--all", "--html", "page.html") == (status, listed)
