"""One configuration file."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator, Sequence

from irgitdiff.config.schema import FILE_KEYS, check_configuration, declares_a_language
from irgitdiff.errors import IrGitDiffError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.config.schema import Table

OWN_FILE = ".irgitdiff.toml"
PYPROJECT = "pyproject.toml"


class Configuration:
    """A checked table, whose patterns start at a folder. Paths given to it are absolute."""

    def __init__(self, folder: str, table: Table) -> None:
        check_configuration(table)
        self.folder = folder
        self.table = table
        written: dict[str, Table] = table.get("languages", {})
        self.declared = {name: _resolve(name, one) for name, one in written.items() if declares_a_language(name)}
        self.languages = written | self.declared

    @property
    def patterns(self) -> list[str]:
        """The files that it calls IR."""
        of_languages = [pattern for language in self.languages.values() for pattern in language.get("files", ())]
        return [*self.table.get("include", ()), *of_languages]

    def layers(self, paths: Sequence[str]) -> Iterator[Table]:
        """What it says about a file that goes by these paths, weakest first."""
        yield {key: value for key, value in self.table.items() if key in FILE_KEYS}
        for name, language in self.languages.items():
            if self.names(paths, language.get("files", ())):
                yield {"language": name}
        for override in self.table.get("overrides", ()):
            if self.names(paths, override["files"]):
                yield override

    def names(self, paths: Sequence[str], patterns: Sequence[str]) -> bool:
        """Whether any pattern matches any of the paths."""
        if not patterns:
            return False
        from irgitdiff.config.patterns import matches

        return any(matches(os.path.relpath(path, self.folder).replace(os.sep, "/"), patterns) for path in paths)


def _resolve(name: str, table: Table) -> Table:
    from irgitdiff.languages.declared import resolve

    return dict(resolve(name, table))


def load(path: str, folder: str, read: Callable[[], bytes] | None = None) -> Configuration | None:
    """None for a `pyproject.toml` that has no table of ours. `read` stands in for a file that is not there."""
    try:
        table = parse(read() if read else _read(path), os.path.basename(path))
        return None if table is None else Configuration(folder, table)
    except OSError as error:
        raise IrGitDiffError(f"cannot read {os.path.relpath(path)}: {error.strerror}") from error
    except IrGitDiffError as error:
        raise IrGitDiffError(f"{os.path.relpath(path)}: {error}") from error


def _read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def parse(data: bytes, file_name: str) -> Table | None:
    """Our table in a file's bytes, not yet checked."""
    # Most projects' pyproject.toml is not about us, and importing tomli takes as long as a small comparison.
    if file_name == PYPROJECT and not (b"irgitdiff" in data and re.search(rb"\btool(\W+irgitdiff|\s*[]=])", data)):
        return None
    import tomli

    try:
        document = tomli.loads(data.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise IrGitDiffError(f"not valid TOML in UTF-8: {error}") from error
    if file_name != PYPROJECT:
        return document
    tools = document.get("tool")
    return tools.get("irgitdiff") if isinstance(tools, dict) else None
