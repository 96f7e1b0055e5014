"""The result as JUnit XML: a suite for each file, and a case for each function."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from xml.etree import ElementTree

from junit_xml import TestCase, TestSuite  # type: ignore[import-untyped]

from irgitdiff.render.cases import WHOLE_FILE, Case
from irgitdiff.render.outcome import Outcome, RunOutcome
from irgitdiff.render.printable import printable
from irgitdiff.render.summary import headline, ignored_line, nothing_compared
from irgitdiff.support.english import counted

MOST_BYTES = 20_000_000  # GitLab refuses a report of 30 MB
_LONGEST_NAME = 250


def render_junit(run: RunOutcome) -> bytes:
    """Too long a report loses its passing cases first, then its caret text, then all but a case for each file."""
    for brevity in range(4):
        data = _document(run, brevity)
        if len(data) <= MOST_BYTES:
            break
    return data


def _document(run: RunOutcome, brevity: int) -> bytes:
    suites = [_suite(outcome, _shortened(outcome.cases, brevity)) for outcome in run.outcomes]
    if not suites:
        suites.append(_suite(Outcome(""), [Case(nothing_compared(run), text=printable(headline(run)))]))
    suites[0].stderr = "\n".join(f"remark: {printable(remark)}" for remark in run.remarks)
    root = ElementTree.Element("testsuites", name="irgitdiff")
    # junit-xml's own document has a `disabled` attribute, which Jenkins's schema refuses.
    root.extend(suite.build_xml_doc() for suite in suites)
    for element in root:
        del element.attrib["disabled"]
    for key in ("tests", "failures", "errors"):
        root.set(key, str(sum(int(element.attrib[key]) for element in root)))
    # Some reporters need a time. It is zero so that equal input gives an equal report.
    for element in (root, *root.iter("testcase")):
        element.set("time", "0")
    ElementTree.indent(root)
    data: bytes = ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)
    return data + b"\n"


def _shortened(cases: list[Case], brevity: int) -> list[Case]:
    if not brevity:
        return cases
    failed = [case for case in cases if case.reason]
    passed = [Case(f"({counted(len(cases) - len(failed), 'equal function')})")] if len(failed) < len(cases) else []
    if brevity > 2 and failed:
        message = f"{counted(len(failed), 'function')} changed; the first is {printable(failed[0].name[:100])}"
        return [Case(WHOLE_FILE, reason=failed[0].reason, message=message, line=failed[0].line)]
    if brevity > 1:
        failed = [Case(case.name, reason=case.reason, message=case.message, line=case.line) for case in failed]
    return failed + passed


def _suite(outcome: Outcome, cases: Sequence[Case]) -> TestSuite:
    path = printable(outcome.path)
    # Jenkins takes what follows the last dot for the class, which would otherwise be `mlir`.
    where = {"classname": f"{path}.irgitdiff".removeprefix("."), "file": printable(outcome.shown_path)}
    tests = []
    seen: Counter[str] = Counter()
    for case in cases:
        name = printable(case.name)[:_LONGEST_NAME]
        seen[name] += 1
        test = TestCase(name if seen[name] == 1 else f"{name} ({seen[name]})", line=case.line, **where)
        if case.reason:
            test.add_failure_info(case.message, case.text or case.message, case.reason)
        else:
            test.stdout = case.text
        tests.append(test)
    if outcome.trouble:
        tests.append(TestCase(WHOLE_FILE if path else "(run)", **where))
        tests[-1].add_error_info(printable(outcome.trouble), printable(outcome.trouble))
    remarks = [*outcome.notices, *ignored_line(outcome.ignored)]
    return TestSuite(path or "irgitdiff", tests, file=path, stdout="\n".join(map(printable, remarks)))
