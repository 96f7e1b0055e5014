"""Which configuration applies to a file, and what it comes to once flags are laid over it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping, Sequence

from irgitdiff.config.file import OWN_FILE, PYPROJECT, Configuration, load
from irgitdiff.config.schema import LANGUAGES, check_choice
from irgitdiff.errors import IrGitDiffError
from irgitdiff.ir.forms import unzipped_name
from irgitdiff.languages import EXTENSIONS
from irgitdiff.settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.config.schema import Table


class Project:
    """The repository around the current folder, or else that folder, with its configuration files.

    A file may go by several paths, such as its old and its new one. They are absolute or start at the current folder.
    """

    def __init__(self, flags: Table | None = None) -> None:
        self.flags = flags or {}
        """The options that were given, by their names, which are those of the configuration's keys."""
        self.here = os.getcwd()
        self.top = next(filter(_is_top, _upwards(self.here)), self.here)
        self.left_out: Mapping[str, Callable[[], bytes]] = {}
        """Files that count although they are not in the working tree, by their absolute paths."""
        self.converted: Sequence[str] = ()
        """The patterns for which the user has a converter."""
        self._by_folder: dict[str, Configuration] = {}

    def holds(self, path: str) -> bool:
        return os.path.abspath(path).startswith(os.path.join(self.top, ""))

    def configuration(self, paths: Sequence[str] = ()) -> Configuration:
        """The nearest one above the first path in the project, or else above the current folder."""
        inside = [os.path.dirname(os.path.abspath(path)) for path in paths if self.holds(path)]
        return self._nearest(inside[0] if inside and "config" not in self.flags else self.here)

    def _nearest(self, folder: str) -> Configuration:
        if folder not in self._by_folder:
            configuration = self._in(folder)
            is_last = _is_top(folder) and not (self.holds(folder) and _is_top(self.top))  # A submodule's top is not.
            if not configuration and not is_last and (parent := os.path.dirname(folder)) != folder:
                configuration = self._nearest(parent)
            self._by_folder[folder] = configuration or Configuration(self.top, {})
        return self._by_folder[folder]

    def _in(self, folder: str) -> Configuration | None:
        if "config" in self.flags:
            if configuration := self._load(self.flags["config"], self.top):
                return configuration
            raise IrGitDiffError(f"{self.flags['config']} has no [tool.irgitdiff] table")
        for name in () if "no-config" in self.flags else (OWN_FILE, PYPROJECT):
            path = os.path.join(folder, name)
            if (os.path.isfile(path) or path in self.left_out) and (configuration := self._load(path, folder)):
                return configuration
        return None

    def _load(self, path: str, folder: str) -> Configuration | None:
        return load(path, folder, None if os.path.exists(path) else self.left_out.get(os.path.abspath(path)))

    def is_ir(self, *paths: str) -> bool:
        """Whether its extension, a flag or the configuration says so."""
        if any(os.path.splitext(unzipped_name(path))[1].lower() in EXTENSIONS for path in paths):
            return True
        configuration = self.configuration(paths)
        return configuration.names(paths, [*configuration.patterns, *self.flags.get("include", ()), *self.converted])

    def values(self, *paths: str) -> Table:
        """Every key that is set for a file. Lists add up, tables merge, and otherwise the last word counts."""
        values: Table = {}
        for layer in (*self.configuration(paths).layers(paths), self.flags):
            for key, value in layer.items():
                if isinstance(value, list):
                    values[key] = values.get(key, []) + value
                elif isinstance(value, dict):
                    values[key] = values.get(key, {}) | value
                else:
                    values[key] = value
        return values

    def settings(self, *paths: str) -> Settings:
        values, declared = self.values(*paths), self.configuration(paths).declared
        if "language" in self.flags:
            check_choice("--language", "language", self.flags["language"], [*LANGUAGES, *declared])
        # What is detected is the built-in language, even where a declared one has its name.
        chosen = {
            name: one for name, one in declared.items() if name == values.get("language") or name not in LANGUAGES
        }
        return settings_of(values, chosen)


def settings_of(values: Table, declared: Table | None = None) -> Settings:
    """From checked values, by the configuration's keys."""
    return Settings(
        language=values.get("language"),
        declared=declared,
        severity=values.get("severity"),
        ignored_attributes=values.get("ignore-attributes", ()),
        ignored_symbols=values.get("ignore-symbols", ()),
        chosen_symbols=values.get("function", ()),
        volatile_names=values.get("volatile-names", ()),
        rtol=values.get("rtol", 0.0),
        atol=values.get("atol", 0.0),
        explain="explain" in values,
    )


def _is_top(folder: str) -> bool:
    return os.path.exists(os.path.join(folder, ".git"))


def _upwards(folder: str) -> Iterator[str]:
    yield folder
    while (parent := os.path.dirname(folder)) != folder:
        yield (folder := parent)
