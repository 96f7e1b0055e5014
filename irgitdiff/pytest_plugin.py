"""The `golden_ir` fixture and `--update-ir`.

pytest loads this in every run, so the engine is imported late, and nothing here may need a pytest later than 6.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any
from zlib import crc32

import pytest

if TYPE_CHECKING:
    from typing import Unpack

    from irgitdiff import PrintHooks
    from irgitdiff.api.options import Options
    from irgitdiff.result import Comparison
    from irgitdiff.settings import Settings

_UPDATED = "irgitdiff-updated"
_LEDGER = "irgitdiff-ledger"
_LONGEST_NAME = 100  # A test whose parameter is IR has all of that in its name.
_LONGEST_WAIT = 3600  # seconds, for another worker's check of the same file, which may be of gigabytes


def pytest_addoption(parser: pytest.Parser) -> None:
    summary = "write the golden IR files that are missing or structurally different"
    parser.getgroup("irgitdiff").addoption("--update-ir", action="store_true", help=summary)


def pytest_configure(config: pytest.Config) -> None:
    if not config.getoption("--update-ir"):
        return
    if not (folder := getattr(config, "workerinput", {}).get(_LEDGER)):
        from tempfile import TemporaryDirectory

        temporary = TemporaryDirectory(prefix="irgitdiff-")
        config.add_cleanup(temporary.cleanup)
        folder = temporary.name
    config.pluginmanager.register(_Ledger(folder), _LEDGER)


class _Ledger:
    """The goldens that a check of this run has accepted, in any process. No later check may rewrite them."""

    def __init__(self, folder: str) -> None:
        self._folder = folder

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        """pytest-xdist calls this for each worker."""
        node.workerinput[_LEDGER] = self._folder

    @contextmanager
    def turn(self, golden: Path) -> Iterator[bool]:
        """Waits for other checks of the file, and gives whether one accepted it. A turn that ends well does so."""
        import sqlite3  # for its lock, which works on every system and ends with a worker that crashes
        from hashlib import sha256

        os.makedirs(self._folder, exist_ok=True)  # a worker may be on another machine
        entry = os.path.join(self._folder, sha256(os.fsencode(golden)).hexdigest())
        with closing(sqlite3.connect(entry, timeout=_LONGEST_WAIT, isolation_level=None)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            accepted = Path(f"{entry}.accepted")
            yield accepted.exists()
            accepted.touch()


class GoldenIR:
    """Checks IR against a golden file, as `irgitdiff diff` would under the project's configuration."""

    def __init__(self, request: pytest.FixtureRequest) -> None:
        self._request = request
        self._test_file = Path(getattr(request.node, "path", None) or request.node.fspath)
        self._unnamed = 0

    def __call__(
        self,
        actual: object,
        path: str | os.PathLike[str] | None = None,
        *,
        hooks: PrintHooks | None = None,
        **options: Unpack[Options],
    ) -> None:
        """`path` starts at the test's folder. Without one, the file is `golden/MODULE/TEST.ir` there.

        The options are those of `irgitdiff.compare`, and are laid over the configuration as flags are.
        """
        __tracebackhide__ = True
        from irgitdiff.api.inputs import lost_in_printing, source_of
        from irgitdiff.api.options import check_hooks, check_type, flags_of
        from irgitdiff.api.remarks import warn_of_remarks
        from irgitdiff.config.project import Project
        from irgitdiff.errors import IrGitDiffError
        from irgitdiff.languages import check_name

        check_type("path", path, str | os.PathLike | None, "a file's name")
        check_hooks(hooks)
        flags = flags_of(options)
        golden = (self._test_file.parent / (path or self._default_path())).resolve()
        source, language = source_of(actual, "actual", flags.pop("language", None))
        settings = Project(flags).settings(str(golden))
        if language:
            check_name(language, settings)
            settings.language = language
        if source.packing and source.packing.failure:
            raise IrGitDiffError(f"cannot read {source.name}: {source.packing.failure}")
        text = source.text if source.text.endswith("\n") else source.text + "\n"
        comparison = self._check(golden, text, settings, hooks)
        comparison.notices += lost_in_printing(actual)
        warn_of_remarks(comparison)

    def _check(self, golden: Path, text: str, settings: Settings, hooks: PrintHooks | None) -> Comparison:
        __tracebackhide__ = True
        ledger = self._request.config.pluginmanager.get_plugin(_LEDGER)
        with ledger.turn(golden) if ledger else nullcontext(True) as must_stay:
            comparison = _compare(golden, text, settings) if golden.exists() else None
            if comparison and comparison.equal:
                return comparison
            if must_stay:
                hint = "another check needs it as it is" if ledger else "run pytest --update-ir to accept this"
                raise AssertionError(f"{_problem(golden, comparison, hooks)}\n{hint}")
            self._update(golden, text)
            return _compare(golden, text, settings)  # which tells what later runs will not be able to compare

    def _default_path(self) -> Path:
        self._unnamed += 1
        test = self._request.node.nodeid.partition("::")[2].replace("::", ".")
        name = re.sub(r"[^\w.\[\]-]", lambda found: f"%{ord(found[0]):02X}", test)
        if len(encoded := name.encode()) > _LONGEST_NAME:
            name = f"{encoded[:_LONGEST_NAME].decode(errors='ignore')}-{crc32(encoded):08x}"
        return Path("golden", self._test_file.stem, f"{name}{f'.{self._unnamed}' if self._unnamed > 1 else ''}.ir")

    def _update(self, golden: Path, text: str) -> None:
        import gzip

        from irgitdiff.cli.output import write_file
        from irgitdiff.ir.forms import unzipped_name

        data = text.encode("utf-8", "surrogateescape")
        if unzipped_name(golden.name).lower().endswith((".bc", ".mlirbc", ".json")):
            raise AssertionError(f"--update-ir writes only text, which {os.path.relpath(golden)} is not meant to hold")
        write_file(str(golden), [data if unzipped_name(golden.name) == golden.name else gzip.compress(data, mtime=0)])
        # A report's properties reach the main process under pytest-xdist too.
        self._request.node.user_properties.append((_UPDATED, str(golden)))


def _compare(golden: Path, text: str, settings: Settings) -> Comparison:
    from irgitdiff.api.inputs import source_of
    from irgitdiff.convert import chosen_converters
    from irgitdiff.engine import compare_sources
    from irgitdiff.ir.source import Source

    stored, _ = source_of(Path(os.path.relpath(golden)), "golden")
    actual = Source(text, "actual")
    if stored.packing:  # a command that reprints the golden file must reprint its counterpart too
        reprinted = chosen_converters().source(text.encode("utf-8", "surrogateescape"), "actual", str(golden))
        actual = actual if reprinted.binary else reprinted
    return compare_sources(stored, actual, settings)


def _problem(golden: Path, comparison: Comparison | None, hooks: PrintHooks | None) -> str:
    from irgitdiff.api import Result

    if comparison is None:
        return f"the golden file {os.path.relpath(golden)} does not exist"
    return f"the IR differs from {os.path.relpath(golden)}\n{Result(comparison).report(hooks=hooks)}"


@pytest.fixture
def golden_ir(request: pytest.FixtureRequest) -> GoldenIR:
    """`golden_ir(actual, path)` fails, with carets, unless the IR is structurally equal to the file's."""
    return GoldenIR(request)


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter) -> None:
    reports = [report for group in terminalreporter.stats.values() for report in group]
    properties = [entry for report in reports for entry in getattr(report, "user_properties", ())]
    for path in sorted({value for key, value in properties if key == _UPDATED}):
        terminalreporter.write_line(f"updated {os.path.relpath(path)}")
