"""The `golden_ir` fixture and `--update-ir`. pytest loads this in every run, so the engine is imported late."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING
from zlib import crc32

import pytest

if TYPE_CHECKING:
    from irgitdiff import PrintHooks

_UPDATED = "irgitdiff-updated"
_LONGEST_NAME = 100  # A test whose parameter is IR has all of that in its name.
_SETTLED = pytest.StashKey[set[Path]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    summary = "write the golden IR files that are missing or structurally different"
    parser.getgroup("irgitdiff").addoption("--update-ir", action="store_true", help=summary)


class GoldenIR:
    """Checks IR against a golden file, as `irgitdiff diff` would under the project's configuration."""

    def __init__(self, request: pytest.FixtureRequest) -> None:
        self._request = request
        self._unnamed = 0

    def __call__(
        self,
        actual: object,
        path: str | os.PathLike[str] | None = None,
        *,
        language: str | None = None,
        hooks: PrintHooks | None = None,
    ) -> None:
        """`path` starts at the test's folder. Without one, the file is `golden/MODULE/TEST.ir` there."""
        __tracebackhide__ = True
        from irgitdiff.api.inputs import source_of

        golden = (self._request.path.parent / (path or self._default_path())).resolve()
        source, language = source_of(actual, "actual", language)
        # A file that an earlier test of this run accepted is not rewritten to suit a later one.
        settled = self._request.config.stash.setdefault(_SETTLED, set())
        may_update = self._request.config.getoption("--update-ir") and golden not in settled
        text = source.text if source.text.endswith("\n") else source.text + "\n"
        problem = _problem(golden, text, language, hooks)
        if problem and not may_update:
            hint = (
                "an earlier check needs it as it is" if golden in settled else "run pytest --update-ir to accept this"
            )
            raise AssertionError(f"{problem}\n{hint}")
        if problem:
            self._update(golden, text)
        settled.add(golden)

    def _default_path(self) -> Path:
        self._unnamed += 1
        test = self._request.node.nodeid.partition("::")[2].replace("::", ".")
        name = re.sub(r"[^\w.\[\]-]", lambda found: f"%{ord(found[0]):02X}", test)
        if len(encoded := name.encode()) > _LONGEST_NAME:
            name = f"{encoded[:_LONGEST_NAME].decode(errors='ignore')}-{crc32(encoded):08x}"
        return Path("golden", self._request.path.stem, f"{name}{f'.{self._unnamed}' if self._unnamed > 1 else ''}.ir")

    def _update(self, golden: Path, text: str) -> None:
        from irgitdiff.cli.output import write_file

        write_file(str(golden), text.encode("utf-8", "surrogateescape"))
        # A report's properties reach the main process under pytest-xdist too.
        self._request.node.user_properties.append((_UPDATED, str(golden)))


def _problem(golden: Path, text: str, language: str | None, hooks: PrintHooks | None) -> str | None:
    from irgitdiff.api import Result
    from irgitdiff.config.project import Project
    from irgitdiff.engine import compare_sources
    from irgitdiff.ir.source import Source

    name = os.path.relpath(golden)
    if not golden.exists():
        return f"the golden file {name} does not exist"
    settings = Project().settings(str(golden))
    settings.language = language or settings.language
    actual = Source(text, "actual")
    result = Result(compare_sources(Source.from_bytes(golden.read_bytes(), name), actual, settings))
    return None if result.equal else f"the IR differs from {name}\n{result.report(hooks=hooks)}"


@pytest.fixture
def golden_ir(request: pytest.FixtureRequest) -> GoldenIR:
    """`golden_ir(actual, path)` fails, with carets, unless the IR is structurally equal to the file's."""
    return GoldenIR(request)


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter) -> None:
    reports = [report for group in terminalreporter.stats.values() for report in group]
    properties = [entry for report in reports for entry in getattr(report, "user_properties", ())]
    for path in sorted({value for key, value in properties if key == _UPDATED}):
        terminalreporter.write_line(f"updated {os.path.relpath(path)}")
