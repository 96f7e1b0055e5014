"""The result as JUnit XML: a suite for each file, and a case for each function."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from copy import copy
from xml.etree import ElementTree

from junit_xml import TestCase, TestSuite  # type: ignore[import-untyped]

from irgitdiff.english import counted
from irgitdiff.reasons import ERROR
from irgitdiff.render.listing.lister import Lister
from irgitdiff.render.new_lines import new_line_of
from irgitdiff.render.outcome import Outcome, Run
from irgitdiff.render.printable import printable
from irgitdiff.render.style import Style
from irgitdiff.render.summary import headline, ignored_line, nothing_compared
from irgitdiff.render.terminal import draw_listing
from irgitdiff.result import Comparison, Mismatch

WHOLE_FILE = "(file)"

# GitLab refuses a report of 30 MB, and several reporters cut a failure at about 64,000 bytes.
MOST_BYTES = 20_000_000
_MOST_TEXT_OF_A_CASE = 60_000
_MOST_TEXT_OF_A_FILE = 4_000_000
_MISMATCHES_IN_A_CASE = 300  # about as many as its text has room for
_LONGEST_NAME = 250
_LONGEST_MESSAGE = 1000


class Case:
    """A case passes unless it has a reason."""

    def __init__(self, name: str, *, reason: str = "", message: str = "", text: str = "", line: int = 0) -> None:
        self.name = name
        self.reason = reason
        self.message = message
        self.text = text
        self.line = line


def cases_of(comparison: Comparison, style: Style, *, remarks_fail: bool = False) -> list[Case]:
    by_symbol: dict[str, list[Mismatch]] = {name: [] for name in comparison.functions}
    for mismatch in comparison.mismatches:
        for symbol in dict.fromkeys(mismatch.symbols or [WHOLE_FILE]):
            by_symbol.setdefault(symbol or WHOLE_FILE, []).append(mismatch)
    roomy = copy(style)
    roomy.max_mismatches = None if style.max_mismatches is None else max(style.max_mismatches, _MISMATCHES_IN_A_CASE)
    lister, room = Lister(comparison, roomy), _MOST_TEXT_OF_A_FILE
    cases = []
    for symbol, mismatches in by_symbol.items():
        case = Case(symbol)
        has_room = room > 0
        if mismatches:
            text = draw_listing(lister.listing(mismatches, symbol), style) if has_room else ""
            room -= len(text.encode())
            case.text = _within_limit(text, mismatches)
        if failing := [mismatch for mismatch in mismatches if remarks_fail or mismatch.severity == ERROR]:
            case.reason = failing[0].reason
            case.message = _tally(failing)
            if has_room:
                case.line = new_line_of(lister.line_map, failing[0])
                case.message = printable(f"{case.message}: {failing[0].message}")[:_LONGEST_MESSAGE]
        cases.append(case)
    return cases or [Case(WHOLE_FILE)]


def _within_limit(text: str, mismatches: Sequence[Mismatch]) -> str:
    """A listing that is cut, or for which the file has no room left, ends with the count of its findings."""
    data = text.encode()
    if 0 < len(data) <= _MOST_TEXT_OF_A_CASE:
        return text
    kept = data[:_MOST_TEXT_OF_A_CASE].rpartition(b"\n")[0].decode()
    return (
        f"{kept}\n...\n" * bool(kept)
        + f"no room to show {counted(len(mismatches), 'finding')} in full: {_tally(mismatches)}\n"
    )


def _tally(mismatches: Sequence[Mismatch]) -> str:
    reasons = Counter(mismatch.reason for mismatch in mismatches)
    return ", ".join(reason if number == 1 else f"{reason} ({number:,})" for reason, number in reasons.items())


def render_junit(run: Run) -> bytes:
    """Too long a report loses its passing cases first, then its caret text, then all but a case for each file."""
    for brevity in range(4):
        data = _document(run, brevity)
        if len(data) <= MOST_BYTES:
            break
    return data


def _document(run: Run, brevity: int) -> bytes:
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
