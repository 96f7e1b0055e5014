"""The folders of `--xla_dump_to`, where a file's name tells its module and its place in the pipeline."""

from __future__ import annotations

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from math import inf

from irgitdiff.errors import IrGitDiffError
from irgitdiff.ir.forms import unzipped_name
from irgitdiff.ir.outline import MODULE, Unit
from irgitdiff.ir.source import Source
from irgitdiff.languages import outline
from irgitdiff.passes.dump import AFTER, OUTSIDE, Dump, Program
from irgitdiff.passes.logs.unread import check_file

_MODULE = r"(?:\d+\.)?module_(?P<module>\d+)\."  # after a timestamp, if XLA was asked for one
_STEP = r"(?P<step>\d{4,})\.(?P<pipeline>[^.]+)\.after_(?P<pass>.+?)(?:\.before_.+)?"
_END = r"(?P<input>before)_optimizations|(?:sm_\d+\.)?(?:\w+_)?after_optimizations"
_HLO = re.compile(rf"{_MODULE}(?:(?P<name>.+?)\.)??(?:{_STEP}|{_END})\.txt")
_OF_XLA = rf"{_MODULE}.*(?:(?:before|after)_optimizations|\.after_.*\.before_|debug_options)"
_PASSED_OVER = (
    "only the HLO at the start, between passes and at the end was compared, and not XLA's other files, "
    "such as options, reports, LLVM IR and object code"
)


def is_dump_folder(files: Sequence[str]) -> bool:
    return any(re.match(_OF_XLA, os.path.basename(file)) for file in files)


def read_folder(top: str, files: Sequence[str], read: Callable[[str], Source]) -> list[Dump]:
    modules: dict[tuple[str, int], list[tuple[str, re.Match[str]]]] = defaultdict(list)
    for file in sorted(files):
        if found := _HLO.fullmatch(unzipped_name(os.path.basename(file))):
            modules[os.path.dirname(file), int(found["module"])].append((file, found))
    if not modules:
        raise IrGitDiffError(f"{top} is a dump of XLA without HLO as text; add --xla_dump_hlo_as_text")
    dumps: list[Dump] = []
    times: Counter[str] = Counter()
    for _, steps in sorted(modules.items()):
        steps.sort(key=lambda step: _place(step[1]))
        # A module's number differs from run to run, so namesakes are counted.
        times[name := steps[0][1]["name"] or MODULE] += 1
        dumps += _dumps_of_module(steps, name if times[name] == 1 else f"{name} ({times[name]})", read)
    if len(dumps) < len(files):
        dumps[0].notice = _PASSED_OVER
    return dumps


def _place(file: re.Match[str]) -> float:
    return int(file["step"]) if file["step"] else -inf if file["input"] else inf


def _dumps_of_module(
    steps: Sequence[tuple[str, re.Match[str]]], scope: str, read: Callable[[str], Source]
) -> Iterator[Dump]:
    for path, file in steps:
        source = read(path)
        if not file["step"]:
            dump = Dump(source, 0, OUTSIDE, "(input)" if file["input"] else "(output)", scope=scope)
        else:
            name = f"start of {file['pipeline']}" if file["pass"] == "pipeline-start" else file["pass"]
            dump = Dump(source, 0, AFTER, name, scope=scope)
            dump.file = f"{file[0][: file.end('step')]}.*"
        dump.pieces = [Program(source, outline("hlo", source.text), Unit((0, len(source.text)), MODULE, scope))]
        check_file(dump)
        yield dump
