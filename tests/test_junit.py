"""JUnit reports, read back as a CI server would."""

from xml.etree import ElementTree

import pytest
from junitparser import JUnitXml
from repository import BEFORE, CHANGED, RENUMBERED, Folder, functions

from irgitdiff.engine import compare_sources
from irgitdiff.ir.source import Source
from irgitdiff.render import junit
from irgitdiff.render.cases import cases_of
from irgitdiff.render.outcome import Outcome, RunOutcome
from irgitdiff.render.style import Style
from irgitdiff.settings import Settings

# Of what Jenkins's junit-10.xsd allows, the part that we use, with a case's `file` and `line` besides.
ATTRIBUTES = {
    "testsuites": {"name", "time", "tests", "failures", "errors"},
    "testsuite": {"name", "time", "tests", "failures", "errors", "skipped", "file"},
    "testcase": {"name", "time", "classname", "file", "line"},
    "failure": {"type", "message"},
    "error": {"type", "message"},
    "system-out": set(),
    "system-err": set(),
}


def parsed(data):
    for element in ElementTree.fromstring(data).iter():
        assert element.attrib.keys() <= ATTRIBUTES[element.tag]
    report = JUnitXml.fromstring(data)
    names = [(case.classname, case.name) for suite in report for case in suite]
    assert len(names) == len(set(names)) == report.tests
    assert all(len(case.result) <= 1 and case.time == 0 for suite in report for case in suite)
    return report


def report_on(tmp_path, pairs, *options):
    for side, name in enumerate(["old", "new"]):
        Folder(tmp_path / name).write({path: texts[side] for path, texts in pairs.items()})
    Folder(tmp_path).irgitdiff("diff", "old", "new", "--junit", "out.xml", "--color=always", *options)
    return parsed((tmp_path / "out.xml").read_bytes())


def test_a_suite_for_each_file_and_a_case_for_each_function(tmp_path):
    twice = CHANGED.replace("addi %arg0, %arg1", "addi %arg0, %arg0")
    report = report_on(tmp_path, {"a.mlir": (BEFORE, twice), "b.mlir": (BEFORE, RENUMBERED)})
    assert {suite.name: {case.name: case.is_passed for case in suite} for suite in report} == {
        "a.mlir": {"@main": False, "@helper": True},
        "b.mlir": {"@main": True, "@helper": True},
    }
    (failure,) = next(iter(next(iter(report)))).result
    for reason in ("operand-changed", "op-changed"):
        assert reason in failure.message and f"error[{reason}]" in failure.text
    assert "^^^^" in failure.text and "[31m" not in failure.text
    assert '<testcase name="@main" classname="a.mlir.irgitdiff" file="a.mlir" line="2"' in Folder(tmp_path).read(
        "out.xml"
    )


def test_one_passing_case_when_nothing_changed(tmp_path):
    report = report_on(tmp_path, {"a.mlir": (BEFORE, BEFORE)})
    assert (report.tests, report.failures, report.errors) == (1, 0, 0)


@pytest.mark.parametrize(("options", "failures"), [([], 0), (["--fail-on=remark"], 1)])
def test_remarks_are_shown_and_fail_on_request(tmp_path, options, failures):
    report = report_on(tmp_path, {"a.mlir": (BEFORE, "// a comment\n" + BEFORE)}, *options)
    assert report.failures == failures and "remark[comment-changed]" in Folder(tmp_path).read("out.xml")


def test_any_text_stays_text(tmp_path):
    nasty = "]]></failure><x>&\x1b[31m\x01\udcff\ufffe"
    long = "x" * 300
    two = f'func.func @"{long}1"() {{\n  return\n}}\nfunc.func @"{long}2"() {{\n  return\n}}\n'
    report = report_on(tmp_path, {"<&\udcff\x1b.ir": ("a\n", nasty), "long.mlir": (two, two + "\n")})
    (case,) = next(iter(report))
    assert r"]]></failure><x>&\x1b[31m\x01\xff\ufffe" in case.result[0].text
    assert report.tests == 3


def rendered(before, after):
    run, outcome = RunOutcome(), Outcome("a.mlir")
    comparison = compare_sources(Source(before, "a.mlir"), Source(after, "a.mlir"), Settings())
    outcome.cases = cases_of(comparison, Style())
    run.outcomes.append(outcome)
    return junit.render_junit(run)


def test_a_failure_is_bounded_and_counts_what_it_leaves_out():
    before, after = ("".join(f'"test.op{n}"() {{a{n} = {n + k}}} : () -> ()\n' for n in range(600)) for k in (0, 1))
    ((case,),) = parsed(rendered(before, after))
    text = case.result[0].text
    assert len(text) < 64_000
    assert f"not shown: {600 - text.count('error[')} more findings" in text


@pytest.mark.parametrize(("limit", "tests"), [(20_000, 11), (4_000, 11), (1_000, 1)])
def test_a_report_is_bounded_and_stays_red(monkeypatch, limit, tests):
    monkeypatch.setattr(junit, "MOST_BYTES", limit)
    before = functions(300)
    data = rendered(before, functions(10, "test.op{}") + before[len(functions(10)) :])
    report = parsed(data)
    assert len(data) <= limit and report.tests == tests and report.failures == min(tests, 10)
