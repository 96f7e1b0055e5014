"""The content of a version, from git's objects or from the working tree."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import Any

from irgitdiff.change import SUBMODULE, SYMLINK, Version
from irgitdiff.engine import check_size
from irgitdiff.errors import IrGitDiffError
from irgitdiff.git.lfs import is_pointer
from irgitdiff.git.repository import Repository
from irgitdiff.ir.source import Source

_LFS_ADVICE = "install Git LFS, then get the content with 'git lfs pull', and with 'git lfs fetch origin REVISION'"


class Content:
    """One `git cat-file` serves all objects. Close it before it goes to another process, which starts its own."""

    def __init__(self, repository: Repository, read_file: Callable[[str], bytes]) -> None:
        self._repository = repository
        self._read_file = read_file
        self._batch: Any = None

    def source(self, version: Version) -> Source:
        if not version.oid and not version.file:
            raise IrGitDiffError(f"{version.path} is unmerged; resolve its conflicts first")
        source = Source.from_bytes(self.data(version), version.label)
        if is_pointer(source.text):
            raise IrGitDiffError(f"{version.label} is a Git LFS pointer; {_LFS_ADVICE}")
        return source

    def data(self, version: Version) -> bytes:
        if version.mode == SUBMODULE:
            return f"Subproject commit {version.oid or 'of the working tree'}\n".encode()
        if not version.oid:
            return os.fsencode(os.readlink(version.file)) if version.mode == SYMLINK else self._read_file(version.file)
        data = self._object(version)
        if not version.filtered or version.mode == SYMLINK:
            return data
        status, content, complaint = self._repository.attempt(
            "cat-file", "--filters", f"--path={version.path}", version.oid
        )
        if status and not is_pointer(data[:2000].decode("latin-1")):
            raise IrGitDiffError(f"git's filter failed on {version.label}: {' '.join(complaint.split())}")
        check_size(len(content), version.label)
        return data if status else content

    def _object(self, version: Version) -> bytes:
        self._batch = batch = self._batch or self._repository.start("cat-file", "--batch")
        try:
            batch.stdin.write(f"{version.oid}\n".encode())
            batch.stdin.flush()
            _, is_blob, size = batch.stdout.readline().partition(b" blob ")
            if is_blob:
                check_size(int(size), version.label)
                data: bytes = batch.stdout.read(int(size))
                if batch.stdout.read(1) == b"\n":
                    return data
            raise IrGitDiffError(f"git cannot read {version.label} (object {version.oid}); 'git fetch' may get it")
        except Exception:
            self.close()  # Half an answer would be taken for the next one.
            raise

    def close(self) -> None:
        self._batch = None
