"""The git settings and the attributes file that `install` and `uninstall` edit."""

from __future__ import annotations

import os

from irgitdiff.cli.inputs import with_tracked_configuration
from irgitdiff.cli.options import Parser
from irgitdiff.cli.output import write, write_file
from irgitdiff.config.project import Project
from irgitdiff.convert import Converters
from irgitdiff.errors import IrGitDiffError
from irgitdiff.git.attributes import AttributesFile, quoted
from irgitdiff.git.commands import COMMAND
from irgitdiff.git.repository import DRIVER, Repository
from irgitdiff.ir.forms import GZIP_EXTENSION
from irgitdiff.languages import EXTENSIONS
from irgitdiff.render.printable import printable

# What `install` did to the attributes file. The file cannot say it: it is shared, and users write the same lines.
ADDED_PATTERNS = f"{DRIVER}.addedPatterns"
CREATED_FILE = f"{DRIVER}.createdAttributesFile"
_CONVERT = f"{DRIVER}.convert"
_SEPARATOR = "\t"  # which no pattern has

_COMMAND_WITHOUT_RECORD = " -E -P -m irgitdiff git-driver "
"""Version 0.1 wrote this, and kept no record."""
_EXTENSIONS_WITHOUT_RECORD = (".ir", ".ll", ".llir", ".mlir", ".pir", ".ttgir", ".ttir")

KNOWN_PATTERNS = [
    f"*{spelling}"
    for extension in sorted(EXTENSIONS)
    for spelling in (extension, extension.upper(), extension + GZIP_EXTENSION)
]
ESSENTIAL_PATTERNS = [f"*{spelling}" for one in _EXTENSIONS_WITHOUT_RECORD for spelling in (one, one.upper())]
"""A repository may well have rules of its own for the others, such as `*.b[co] binary`."""


def add_scope_option(parser: Parser) -> None:
    parser.add_argument("--global", dest="everywhere", action="store_true", help="for all of your repositories")


class Installation:
    """One repository's or the user's. It says each thing that it changes."""

    def __init__(self, *, everywhere: bool) -> None:
        self.repository = Repository(os.getcwd())
        self.everywhere = everywhere
        self._places = _users_settings() if everywhere else ["--local"]
        """The options of `git config` for each file of settings, the strongest first."""
        self.attributes_file = _users_attributes() if everywhere else self._own_attributes()
        self.attributes = AttributesFile(_read_attributes(self.attributes_file))
        self.changed = False

    def _own_attributes(self) -> str:
        try:
            top = self.repository.top
        except IrGitDiffError as error:
            raise IrGitDiffError(f"{error}; --global needs no repository") from error
        if top is None:
            return self.repository.run("rev-parse", "--git-path", "info/attributes")
        path = os.path.join(top, ".gitattributes")
        if os.path.islink(path):
            raise IrGitDiffError(f"{path} is a symbolic link, which git does not follow; make it a plain file")
        return path

    def get(self, key: str) -> str | None:
        values = (self.repository.ask("config", place, "--get", key) for place in self._places)
        return next((value for value in values if value is not None), None)

    def set(self, key: str, value: str) -> bool:
        """Whether that is a change."""
        if is_new := self.get(key) != value:
            self.repository.run("config", self._places[0], "--replace-all", key, value)
        return is_new

    def unset(self, key: str) -> bool:
        """Whether it was set."""
        places = [place for place in self._places if self.repository.ask("config", place, "--get", key) is not None]
        for place in places:
            self.repository.run("config", place, "--unset-all", key)
        return bool(places)

    def record(self) -> tuple[list[str], bool]:
        """The patterns that `install` added to the attributes file, and whether it created that."""
        if (patterns := self.get(ADDED_PATTERNS)) is not None:
            return list(filter(None, patterns.split(_SEPARATOR))), self.get(CREATED_FILE) == "true"
        if _COMMAND_WITHOUT_RECORD not in (self.get(COMMAND) or ""):
            return [], False
        is_tracked = self.repository.ask("ls-files", "--", f":(literal){self.attributes_file}")
        return self._unrecorded_patterns(), not is_tracked

    def _unrecorded_patterns(self) -> list[str]:
        """Version 0.1 wrote one run of lines: each extension in both cases, then the configured patterns."""
        lines = self.attributes.own_patterns()
        try:
            configured = self.configured_patterns()
        except IrGitDiffError:
            configured = []
        found, in_run = [], False
        for pattern, following in zip(lines, [*lines[1:], None], strict=False):
            if pattern in ESSENTIAL_PATTERNS:
                is_ours = pattern.isupper() or following == pattern.upper()
            else:
                is_ours = in_run and pattern in configured
            in_run = pattern is not None and (in_run or is_ours)
            found += [pattern] if pattern and is_ours else []
        return found

    def keep_record(self, patterns: list[str], created_file: bool) -> None:
        self.set(ADDED_PATTERNS, _SEPARATOR.join(dict.fromkeys(patterns)))
        if created_file:
            self.set(CREATED_FILE, "true")

    def configured_patterns(self) -> list[str]:
        """In git's attributes, the name of a folder does not stand for the files in it."""
        if self.everywhere:
            return []
        project = with_tracked_configuration(Project())
        patterns = []
        for pattern in project.configuration([os.path.join(project.top, ".gitattributes")]).patterns:
            name = pattern.removeprefix("./").rstrip("/")
            if pattern.endswith("/") or os.path.isdir(os.path.join(project.top, name.lstrip("/"))):
                name = f"{name}/**" if "/" in pattern.rstrip("/") else f"**/{name}/**"
            patterns.append(quoted(name))
        return patterns

    def converted_patterns(self) -> list[str]:
        """Those that have a converter in the settings that are being edited."""
        found = (self.repository.ask("config", place, "-z", "--get-all", _CONVERT) for place in self._places[::-1])
        entries = [(_CONVERT, value) for values in found for value in (values or "").split("\0") if value]
        return [quoted(pattern) for pattern in Converters(entries).patterns if pattern.isprintable()]

    def save_attributes(self) -> None:
        write_file(self.attributes_file, [self.attributes.text.encode("utf-8", "surrogateescape")])

    def say(self, change: str) -> None:
        self.changed = True
        tell(change)


def tell(line: str) -> None:
    write(f"{printable(line)}\n")


def _read_attributes(path: str) -> str:
    if not os.path.exists(path):
        return ""
    with open(path, "rb") as file:
        data = file.read()
    if b"\0" in data:
        raise IrGitDiffError(f"{path} is not UTF-8 text, so git cannot read it")
    return data.decode("utf-8", "surrogateescape")


def _in_xdg_folder(name: str) -> str:
    return os.path.join(os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"), "git", name)


def _users_settings() -> list[str]:
    """Git obeys both of the user's files, but `git config --global` sees only one."""
    return ["--global"] if "GIT_CONFIG_GLOBAL" in os.environ else ["--global", f"--file={_in_xdg_folder('config')}"]


def _users_attributes() -> str:
    """As git finds it outside any repository, since this one may have a setting of its own."""
    nowhere = Repository(os.getcwd(), {"GIT_DIR": os.devnull})
    path = nowhere.ask("config", "--path", "core.attributesFile")
    if path is not None and not os.path.isabs(path):
        raise IrGitDiffError(f"core.attributesFile is '{path}'; make it a full path, the same in all repositories")
    return path or _in_xdg_folder("attributes")
