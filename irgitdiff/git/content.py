"""The content of a version, from git's objects or from the working tree."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from typing import Any

from irgitdiff.change import SYMLINK, Version
from irgitdiff.engine import check_size
from irgitdiff.errors import IrGitDiffError
from irgitdiff.git.encoding import to_utf8
from irgitdiff.git.lfs import is_pointer
from irgitdiff.git.repository import Repository
from irgitdiff.ir.source import Source

_LFS_ADVICE = "install Git LFS, then get the content with 'git lfs pull', and with 'git lfs fetch origin REVISION'"


class Content:
    """One `git cat-file` serves a repository. Close it before it goes to another process, which starts its own."""

    def __init__(self, repositories: Mapping[str, Repository], read_file: Callable[[str], bytes]) -> None:
        self._repositories = repositories
        """By their prefixes."""
        self._read_file = read_file
        self._batches: dict[str, Any] = {}

    def source(self, convert: Callable[[bytes, Version], Source], version: Version) -> Source:
        if not version.oid and not version.file:
            raise IrGitDiffError(f"{version.path} is unmerged; resolve its conflicts first")
        source = convert(self.data(version), version)
        if is_pointer(source.text):
            raise IrGitDiffError(f"{version.label} is a Git LFS pointer; {_LFS_ADVICE}")
        return source

    def data(self, version: Version) -> bytes:
        if version.mode == SYMLINK:
            return self._object(version) if version.oid else os.fsencode(os.readlink(version.file))
        if not version.oid:
            return to_utf8(self._read_file(version.file), version.encoding, version.label)
        data = self._object(version)
        if not version.filtered:
            return data
        status, content, complaint = self._repositories[version.repository].attempt(
            "cat-file", "--filters", f"--path={version.path.removeprefix(version.repository)}", version.oid
        )
        if status and not is_pointer(data[:2000].decode("latin-1")):
            raise IrGitDiffError(f"git's filter failed on {version.label}: {' '.join(complaint.split())}")
        check_size(len(content), version.label)
        return data if status else to_utf8(content, version.encoding, version.label)

    def start_of(self, version: Version, size: int) -> bytes:
        """The first bytes of a file of any length. No filter is run, as that may mean a download."""
        if version.oid:
            return self._object(version, size)
        with open(version.file, "rb") as file:
            return to_utf8(file.read(size), version.encoding, version.label)

    def _object(self, version: Version, most: int | None = None) -> bytes:
        # It is put back only after a whole answer, since the rest of one would be taken for the next.
        batch = self._batches.pop(version.repository, None)
        batch = batch or self._repositories[version.repository].start("cat-file", "--batch")
        batch.stdin.write(f"{version.oid}\n".encode())
        batch.stdin.flush()
        _, is_blob, size = batch.stdout.readline().partition(b" blob ")
        if is_blob:
            if most and int(size) > most:
                return bytes(batch.stdout.read(most))
            check_size(int(size), version.label)
            data: bytes = batch.stdout.read(int(size))
            if batch.stdout.read(1) == b"\n":
                self._batches[version.repository] = batch
                return data
        raise IrGitDiffError(f"git cannot read {version.label} (object {version.oid}); 'git fetch' may get it")

    def close(self) -> None:
        self._batches.clear()
