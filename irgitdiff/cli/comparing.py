"""From a change to its comparison, for the driver and for reports alike."""

from __future__ import annotations

from collections.abc import Callable

from irgitdiff.change import SUBMODULE, SYMLINK, Change, Version
from irgitdiff.engine import compare_sources
from irgitdiff.git.lfs import is_pointer
from irgitdiff.ir.source import Source
from irgitdiff.result import Comparison
from irgitdiff.settings import Settings

Reader = Callable[[Version], Source]


def compare_change(change: Change, read: Reader, settings: Settings) -> Comparison:
    before, after = (read(version) if version else None for version in (change.before, change.after))
    pointers = [source.name for source in (before, after) if source and is_pointer(source.text)]
    if pointers or any(version.mode in (SYMLINK, SUBMODULE) for version in change.versions):
        settings = Settings(language="text", severity=settings.severity)
    comparison = compare_sources(before, after, settings)
    comparison.notices += [f"{name} is a Git LFS pointer; 'git lfs pull' gets its content" for name in pointers]
    return comparison
