"""Reading the files that a user names."""

from __future__ import annotations

import os
from collections.abc import Iterable
from io import BufferedReader

from irgitdiff.change import SUBMODULE, SYMLINK, Version
from irgitdiff.config.file import OWN_FILE, PYPROJECT
from irgitdiff.config.project import Project
from irgitdiff.convert import Converters, chosen_converters
from irgitdiff.errors import IrGitDiffError
from irgitdiff.git.encoding import as_git_stores_it
from irgitdiff.ir.source import Source

STDIN = "-"


def read_source(converters: Converters, path: str) -> Source:
    """A file, a pipe, or standard input for `-`. The bytes do not outlive their decoding."""
    source = converters.source(read_bytes(path), "<stdin>" if path == STDIN else path, path)
    if source.packing and source.packing.failure:
        raise IrGitDiffError(f"cannot read {source.name}: {source.packing.failure}")
    return source


def read_version(converters: Converters, version: Version) -> Source:
    data = as_git_stores_it(read_bytes(version.file), version.checked_out_as, version.label)
    return converted(converters, os.curdir, data, version)


def converted(converters: Converters, folder: str, data: bytes, version: Version) -> Source:
    """The version's paths start at the folder."""
    if version.mode in (SYMLINK, SUBMODULE):
        return Source.from_bytes(data, version.label)
    return converters.source(data, version.label, os.path.join(folder, version.checked_out_as))


def converters_of(project: Project, settings: Iterable[tuple[str, str]] | None = None) -> Converters:
    """Whatever has a converter is IR to the project. Git is asked for its `settings`, unless they are given."""
    converters = chosen_converters(project.flags) if settings is None else Converters(settings, project.flags)
    project.converted = converters.patterns
    return converters


def with_tracked_configuration(project: Project) -> Project:
    """A sparse checkout must not change which files are compared, or how."""
    from irgitdiff.git.sparse import left_out

    project.left_out = left_out(project.top, OWN_FILE, PYPROJECT)
    return project


def read_bytes(path: str) -> bytes:
    from irgitdiff.engine import check_size

    try:
        with open(0 if path == STDIN else path, "rb", closefd=path != STDIN) as file:
            size = os.fstat(file.fileno()).st_size
            check_size(size, path)
            return file.read() if os.path.isfile(path) else _read_stream(file, path)
    except OSError as error:
        raise IrGitDiffError(f"cannot read {path}: {error.strerror}") from error


def _read_stream(stream: BufferedReader, name: str) -> bytes:
    """A stream does not tell its size, and may have no end."""
    from irgitdiff.engine import check_size

    pieces, size = [], 0
    while piece := stream.read(1 << 20):
        size += len(piece)
        check_size(size, name)
        pieces.append(piece)
    return b"".join(pieces)
