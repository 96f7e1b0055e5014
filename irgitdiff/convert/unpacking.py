"""Takes one file through gzip, the user's command, and the tool for its form."""

from __future__ import annotations

import gzip
import os
import re
import shlex
import sys
import zlib
from collections.abc import Mapping
from functools import cached_property
from hashlib import sha256
from io import BytesIO

from irgitdiff.convert import FRAMEWORKS
from irgitdiff.convert.programs import FILE, ConversionError, LimitError, Programs
from irgitdiff.ir import forms, limits
from irgitdiff.ir.source import Packing, Source

_MLIR_OPT = ("mlir-opt", "--allow-unregistered-dialect", "--mlir-print-debuginfo")
_TOOLS = {forms.BITCODE: ("llvm-dis", "-o", "-"), forms.BYTECODE: _MLIR_OPT, forms.STABLEHLO: _MLIR_OPT}
_PIECE = 1 << 20  # bytes, so that the size limit stops a huge file early


class Unpacker:
    def __init__(self, pythons: Mapping[str, str], seconds: float, path: str) -> None:
        self._pythons, self._seconds, self._path = pythons, seconds, path
        self._tools: list[str] = []
        self._advice = ""

    @cached_property
    def _programs(self) -> Programs:
        return Programs(self._path, self._seconds)

    def source(self, data: bytes, name: str, command: str) -> Source:
        try:
            text, failure = self._unpacked(data, command), ""
        except ConversionError as error:
            text, failure = data, "; ".join(filter(None, (str(error), self._advice)))
        source = Source.from_bytes(text, name)
        source.binary |= bool(failure)
        source.packing = Packing(self._tools, sha256(data).digest(), failure, "" if failure else self._advice)
        return source

    def _unpacked(self, data: bytes, command: str) -> bytes:
        if forms.form_of(data) == forms.GZIP:
            data = _gunzipped(data)
            self._tools.append("gzip")
        if command:
            data = self._through_command(data, command)
        form = forms.form_of(data)
        if framework := FRAMEWORKS.get(form):
            if framework in self._pythons:
                return self._through_framework(data, framework)
            self._advice = f"to read {form}, pass --framework {framework} or set irgitdiff.framework in git"
        return self._through_tool(data, *_TOOLS[form]) if form in _TOOLS else data

    def _through_command(self, data: bytes, command: str) -> bytes:
        try:
            program, *arguments = shlex.split(command)
        except ValueError as error:
            raise ConversionError(f"the command '{command}' cannot be split into words: {error}") from error
        # Some tools go by the extension. No more of the name may reach one, which might hand it to a shell.
        extension = re.search(r"\.[A-Za-z0-9]{1,16}\Z", forms.unzipped_name(self._path))
        words = [self._programs.find(program)[0], *arguments]
        text, warning = self._programs.run(program, words, data, extension[0] if extension else "")
        self._note(command, warning)
        return text

    def _through_framework(self, data: bytes, framework: str) -> bytes:
        chosen = self._pythons[framework]
        python = sys.executable if chosen in ("", sys.executable) else self._programs.find(chosen)[0]
        script = os.path.join(os.path.dirname(__file__), "frameworks.py")
        tool = f"the {framework} converter in {python}"
        text, _ = self._programs.run(tool, [python, script, framework, FILE], data, ".json")  # they all chatter
        self._note(tool, "")
        return text

    def _through_tool(self, data: bytes, name: str, *arguments: str) -> bytes:
        """An older version cannot read what a newer one wrote, so each gets its turn."""
        failures = []
        for program in self._programs.find(name, any_version=True):
            tool = os.path.basename(program)
            try:
                text, warning = self._programs.run(tool, [program, *arguments], data)
            except LimitError:
                raise
            except ConversionError as failure:
                failures.append(failure)
            else:
                self._note(tool, warning)
                return text
        raise failures[0]

    def _note(self, tool: str, warning: str) -> None:
        self._advice = ""
        self._tools.append(f"{tool} (which said: {warning})" if warning else tool)


def _gunzipped(data: bytes) -> bytes:
    unpacked = BytesIO()
    try:
        with gzip.GzipFile(fileobj=BytesIO(data)) as stream:
            while unpacked.write(stream.read(_PIECE)):
                if unpacked.tell() > limits.MAX_FILE_BYTES:
                    raise LimitError(f"gzip gives more than the limit of {limits.MAX_FILE_BYTES:,} bytes")
    except (OSError, EOFError, zlib.error) as error:
        raise ConversionError(f"gzip failed: {error}") from error
    return unpacked.getvalue()
