"""A first look at a file: what is TVMScript, and what other Python stands around it."""

from __future__ import annotations

import re

from irgitdiff.languages.tvmscript.lines import LogicalLine, PythonText
from irgitdiff.languages.tvmscript.lookups import SIZES, Lookups

_NAMESPACE = r"T[sx]?|R|I|tirx?|relax|tvm\.script(?:\.\w+)?"
_DECORATOR = rf"(?m)^\s*@(?:{_NAMESPACE})\.(?:ir_module|prim_func|function|tir)\b"  # @T.prim_func
_TYPE_VARIABLE = r"""(\w+) *= *((?:typing\.)?TypeVar\(\s*["']\1["']\s*\))"""
_TABLE = r"""metadata *= *tvm\.ir\.load_json\(\s*["']"""
_REFERENCE = r"""metadata\[\s*["'][\w.]+["']\s*\]\s*\[\s*\d+\s*\]"""
_IMPORT = r"(?:from|import)\s"


class Inventory:
    def __init__(self, script: PythonText) -> None:
        self.type_variables: dict[LogicalLine, re.Match[str]] = {}
        """Each `n = TypeVar("n")` that only TVMScript uses; the groups are the name and the call."""
        self.table: LogicalLine | None = None
        """`metadata = tvm.ir.load_json(...)`, if it is only ever used as `metadata[key][index]`."""
        definitions = 0
        python: list[LogicalLine] = []
        script_indent: str | None = None
        for line in script.lines:
            if script_indent is not None and len(line.indent) > len(script_indent):
                continue
            script_indent = None
            is_top_level = line.indent == script.lines[0].indent
            if line.text[0] == "@" and re.search(_DECORATOR, line.text):
                script_indent = line.indent
                definitions += 1
            elif is_top_level and (found := re.fullmatch(_TYPE_VARIABLE, line.text)):
                self.type_variables[line] = found
            elif is_top_level and not self.table and re.match(_TABLE, line.text):
                self.table = line
            else:
                python.append(line)

        uses = [found.start() for found in re.finditer(r"metadata\b(?<![\w.]metadata)", script.mask)]
        is_reference = re.compile(_REFERENCE).match
        self.has_plain_references = sum(not is_reference(script.code, use) for use in uses) == bool(self.table)
        """Whether `metadata[key][index]` is a reference into TVM's table, present or omitted."""
        if self.table and not self.has_plain_references:
            python.append(self.table)
            self.table = None

        masked = "\n".join(script.mask[line.start : line.start + len(line.text)] for line in python)
        self.python_words = set(re.findall(r"\w+", masked))
        self.lookups = Lookups(script, python)
        self.type_variables = {
            line: found for line, found in self.type_variables.items() if found[1] not in self.python_words
        }
        self.has_python = any(line.text[0] not in "\"'" and not re.match(_IMPORT, line.text) for line in python)
        self.is_one_definition = definitions == 1 and not self.has_python

    def size_name_counts(self, name: str) -> bool:
        """Python can also hand a shape variable of its own to a signature; then the name is the link."""
        return name in self.python_words or self.lookups.has(name, SIZES)
