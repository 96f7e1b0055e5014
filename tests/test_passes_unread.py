"""`irgitdiff passes` never calls equal what it did not read."""

import json
import re

import pytest
from test_passes import LOGS, passes, written

__all__ = ["passes"]

REAL = ["after-all.log", "module-scope.log", "debuginfo.log", "opt-after-all.log", "opt-changed.log", "paddle.log"]


def mlir_log(*values):
    body = "func.func @f() -> i32 {{\n  %0 = arith.constant {} : i32\n  return %0 : i32\n}}\n\n"
    return "".join(f"// -----// IR Dump After P{n} (p{n}) //----- //\n{body.format(v)}" for n, v in enumerate(values))


def broken_second_dump(log):
    first, second, *rest = re.split("(?=// -----// )", log)[1:]
    return "".join([first, second.replace("\n}", ""), *rest])


@pytest.mark.parametrize("name", REAL)
def test_a_garbled_log_hides_no_change(passes, name):
    lines = (LOGS / name).read_text().splitlines(keepends=True)
    garbles = [
        lambda lines, _: [line.replace("\n", "\r\r\n") for line in lines],
        lambda lines, _: [line.replace("\n", " \n") for line in lines],
        lambda lines, _: [line.lstrip(" ") for line in lines],
        lambda lines, at: [*lines[: at + 1], "[3/7] Linking\n", *lines[at + 1 :]],
        lambda lines, at: [*lines[:at], "[3/7] Linking\n", *lines[at:]],
        lambda lines, at: [*lines[: at - 2], "[3/7] Linking\n", *lines[at - 2 :]],
    ]
    tried = 0
    for at in range(2, len(lines), 5):
        changed = [
            *lines[:at],
            re.sub(r"[if]32|index|d0 \+ 1|align \d", "i1", lines[at], count=1),
            *lines[at + 1 :],
        ]
        if passes(LOGS / name, written("".join(changed)))[0] == 1:
            tried += 1
            for number, garble in enumerate(garbles):
                good, bad = ("".join(garble(run, at)) for run in (lines, changed))
                assert passes(written(good, "good.log"), written(bad, "bad.log"))[0], (at, number)
    assert tried


def test_some_unread_dumps_leave_no_verdict(passes):
    good, bad = (written(broken_second_dump(mlir_log(1, n, 4)), f"{n}.log") for n in (2, 3))
    for logs in ([good, bad], [written(mlir_log(1, 2, 4)), bad]):
        status, printed = passes(*logs)
        assert status == 2 and printed.startswith("not all of the runs could be compared: 2 dumps are")
        assert (
            ".log:7: cannot read this dump: no whole IR follows its banner; 1 of 3 dumps could not be read" in printed
        )
    record = json.JSONDecoder().raw_decode(passes(good, bad, "--format", "json")[1])[0]
    assert record["verdict"] == "error" and "no whole IR" in record["error"]


def test_a_divergence_after_an_unread_dump_may_be_late(passes):
    status, printed = passes(*(written(broken_second_dump(mlir_log(1, n, n)), f"{n}.log") for n in (2, 3)))
    assert status == 1 and "diverge after pass 3" in printed and "they may diverge earlier: 2.log:7" in printed


def test_one_log_lists_what_it_can_and_blames_no_later_pass(passes):
    log = written(broken_second_dump(mlir_log(1, 2, 2, 2)))
    status, printed = passes(log)
    assert status == 2 and "the dump cannot be read" in printed and "(or by a pass from 2 on)" in printed
    assert [passes(log, "--pass", number)[0] for number in (2, 4)] == [2, 0]


def test_runs_that_are_cut_short(passes):
    whole = mlir_log(1, 2)
    cut = written(whole[: whole.rindex("  return")], "cut.log")
    assert passes(cut, cut)[0] == 2
    status, printed = passes(written(whole), cut)
    assert status == 1 and "cut.log:7: the dump is cut short" in printed


@pytest.mark.parametrize("names", [("after-all.log", "clang.log"), ("clang.log", "after-all.log")])
def test_another_tools_dumps_are_not_passed_over(passes, names):
    log = written("".join((LOGS / name).read_text() for name in names))
    status, printed = passes(log, log)
    assert status == 2 and "give each tool a log of its own" in printed


def test_an_empty_file_in_a_folder_is_no_dump(passes, tmp_path):
    written("func.func private @f()\n", "1_cse.mlir")
    written("", "2_inline.mlir")
    status, printed = passes(tmp_path, tmp_path)
    assert status == 2 and "the file is empty" in printed


def test_logs_with_nothing_to_compare_have_no_verdict(passes):
    log = written("*** IR Dump After DCEPass on f omitted because no change ***\n")
    assert passes(log, log)[0] == 2


@pytest.mark.parametrize("twice", [1, 2])
def test_what_a_log_leaves_out_is_said(passes, twice):
    function = "*** IR Dump After DCEPass on f ***\ndefine void @f() {\n  call void @g() #1\n  ret void\n}\n"
    assert "call-site attributes" in passes(*[written(function)] * twice)[1]
    assert "note" not in passes(*[written(function.replace(" #1", ""))] * twice)[1]
    assert "note" not in passes(*[LOGS / "module-scope.log"] * twice)[1]
    assert "without their resources" in passes(*[LOGS / "after-all.log"] * twice)[1]
    assert "leave out the data" in passes(*[written(mlir_log("dense_resource<__elided__>"))] * twice)[1]
