"""The result as JUnit XML: a suite for each file, and a case for each function."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from xml.etree import ElementTree

from junit_xml import TestCase, TestSuite  # type: ignore[import-untyped]

from irgitdiff.english import counted
from irgitdiff.reasons import ERROR
from irgitdiff.render.new_lines import new_line_of
from irgitdiff.render.outcome import Outcome, Run
from irgitdiff.render.printable import printable
from irgitdiff.render.style import Style
from irgitdiff.render.summary import headline, ignored_line, nothing_compared
from irgitdiff.render.text import render_mismatch
from irgitdiff.result import Comparison, Mismatch

WHOLE_FILE = "(file)"

# GitLab refuses a report of 30 MB, and several reporters cut a failure at about 64,000 bytes.
MOST_BYTES = 20_000_000
_MOST_TEXT_OF_A_CASE = 60_000
_MOST_TEXT_OF_A_FILE = 4_000_000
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
    drawing = _Drawing(comparison, style)
    cases = []
    for symbol, mismatches in by_symbol.items():
        case = Case(symbol, text=drawing.draw(mismatches))
        if failing := [mismatch for mismatch in mismatches if remarks_fail or mismatch.severity == ERROR]:
            case.reason = failing[0].reason
            case.message = _tally(failing)
            if failing[0] in drawing.blocks:
                case.line = new_line_of(comparison, failing[0])
                case.message = printable(f"{case.message}: {failing[0].message}")[:_LONGEST_MESSAGE]
        cases.append(case)
    return cases or [Case(WHOLE_FILE)]


class _Drawing:
    """The caret text of one file's cases. Mismatches for which there is no room are counted by their reasons."""

    def __init__(self, comparison: Comparison, style: Style) -> None:
        self.comparison = comparison
        self.style = style
        self.blocks: dict[Mismatch, str] = {}
        self.room = _MOST_TEXT_OF_A_FILE

    def draw(self, mismatches: Sequence[Mismatch]) -> str:
        blocks: list[str] = []
        room = min(self.room, _MOST_TEXT_OF_A_CASE)
        for mismatch in mismatches if room > 0 else ():
            if mismatch not in self.blocks:
                self.blocks[mismatch] = render_mismatch(self.comparison, mismatch, self.style)
            data = self.blocks[mismatch].encode()
            self.room -= len(data)
            if len(data) >= room:
                if not blocks:
                    blocks.append(data[:room].rpartition(b"\n")[0].decode() + "\n...\n")
                break
            blocks.append(self.blocks[mismatch])
            room -= len(data) + 1
        if rest := mismatches[len(blocks) :]:
            blocks.append(f"no room to show {counted(len(rest), 'more mismatch')}: {_tally(rest)}\n")
        return "\n".join(blocks)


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
