"""The names that a file refers to other than as variables, as in `BindParams("main", {"w": ...})`. They are content."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator

from irgitdiff.errors import UnreadableError
from irgitdiff.languages.tvmscript.lines import LogicalLine, PythonText
from irgitdiff.languages.tvmscript.syntax import parse_python

# The kinds of thing that have a name to be looked up by.
PARAMETERS = "parameters"
SIZES = "shape variables"
BLOCKS = "blocks"
VARIABLES = "other variables"
EVERYTHING = (PARAMETERS, SIZES, BLOCKS, VARIABLES)

_LOOKUPS = {
    "BindParams": (PARAMETERS, 1),
    "bind_params": (PARAMETERS, 0),
    "BindSymbolicVars": (SIZES, 0),
    "bind_symbolic_vars": (SIZES, 0),
    "get_block": (BLOCKS, 0),
    "get_sblock": (BLOCKS, 0),
}
"""TVM's functions that take names, each with what it looks up and the position of that argument."""
_BOUNDS = r"tir_var_(?:upper|lower)_bound|tir_non_negative_var|capture_symbolic_vars"
_READ_ANY_NAME = {
    "hygienic": "hygienic",  # a macro that is not reads its caller's variables
    ".name_hint": r"\.name_hint\b",
    ".params": r"\.name\b",
    **{f"{function}(": rf"{function}\((?<![\w.]{function}\()" for function in ("eval", "exec", "locals", "vars")},
}
"""Signs of code that can depend on every name: a text, which is quick to look for, and a pattern."""
_PASSES_PARAMETERS = r"[(,]\s*+params\s*+=(?!=|\s*+(?:None|\(\s*+[\")]))|\bset_input\([^*]*+\*\*"
"""As `relax.build` and a virtual machine take them, but for a dictionary that is written there."""
_PLAIN_IMPORT = r"(?:from|import)\s(?:(?!\bas\b)[\s\S])*"
_ATTRIBUTES = r"\w+\.(?:func_attr|module_attrs|s?block_attr)\("
_QUOTED_WORD = r"""(?P<quote>["'])(?P<word>.*?)(?P=quote)(?P<colon>\s*+:)?"""  # "global_symbol":
_ATTRIBUTE_TOKEN = rf"[()\[\]{{}}]|{_QUOTED_WORD}|\b(?P<keyword>\w++)\s*+="
_DEPTH_OF_ENTRIES = 2  # they stand in `func_attr({`
_KEYWORD = r"[(,]\s*+(\w++)\s*+=(?!=)"


class Lookups:
    def __init__(self, script: PythonText, python: Iterable[LogicalLine]) -> None:
        self.names: set[str] = set()
        """The words of the Python's strings and its keywords, and those that attributes list. The reader adds more."""
        self.parameters: set[str] = set()
        """Names that only a parameter is taken to be meant by."""
        self.kinds: set[str] = set()
        """Those of which any name may be looked up, as the file computes or loads the names."""
        for line in python:
            self._add_python(line, script.mask[line.start : line.start + len(line.text)])
        for text in {line.text for line in script.lines if "_attr" in line.text and re.match(_ATTRIBUTES, line.text)}:
            self._add_attributes(text)
        if any(word in script.mask and re.search(pattern, script.mask) for word, pattern in _READ_ANY_NAME.items()):
            self.kinds.update(EVERYTHING)

    def has(self, name: str, kind: str) -> bool:
        return name in self.names or kind in self.kinds or (kind == PARAMETERS and name in self.parameters)

    def _add_python(self, line: LogicalLine, masked: str) -> None:
        if not masked.strip('"') or re.fullmatch(_PLAIN_IMPORT, masked):  # the first is a docstring
            return
        for string in re.finditer('"+', masked):
            written = line.text[string.start() : string.end()]
            self.names.update(re.findall(r"\w+", written), re.findall(r"\w+", re.sub(r"\\.", " ", written)))
            self.names.add(written.strip("\"'"))  # a block's name may be any text
        self.names.update(re.findall(_KEYWORD, masked))
        if re.search(_PASSES_PARAMETERS, masked):
            self.kinds.add(PARAMETERS)
        for function in _LOOKUPS.keys() & re.findall(r"\w+", masked):
            kind, position = _LOOKUPS[function]
            arguments = list(_arguments(line.text, function, position))
            if len(arguments) < len(re.findall(rf"\b{function}\b", masked)) or not all(map(_is_spelled_out, arguments)):
                self.kinds.add(kind)

    def _add_attributes(self, text: str) -> None:
        depth, key = 0, ""
        for found in re.finditer(_ATTRIBUTE_TOKEN, text):
            word = found["word"] or found["keyword"]
            depth += (found[0] in "([{") - (found[0] in ")]}")
            if word and depth > _DEPTH_OF_ENTRIES:
                self.names.add(word)
            elif found["colon"] or found["keyword"]:
                key = word
            elif word and key != "global_symbol":
                self.parameters.add(word)
        if re.search(rf"""(?:{_BOUNDS})["']\s*+:\s*+(?![{{\[(]|dict\()""", text):
            self.kinds.add(SIZES)


def _arguments(statement: str, function: str, position: int) -> Iterator[ast.expr]:
    """That argument of each call that has it."""
    try:
        tree = parse_python(statement)
    except UnreadableError:  # it is a header, which is nothing without its body
        return
    for call in ast.walk(tree):
        match call:
            case ast.Call(ast.Attribute(attr=name) | ast.Name(name), arguments) if name == function:
                yield from arguments[position : position + 1]


def _is_spelled_out(names: ast.expr) -> bool:
    match names:
        case ast.Dict(keys):
            return all(isinstance(key, ast.Constant) for key in keys)
        case ast.Call(ast.Name("dict"), [], keywords):
            return all(keyword.arg for keyword in keywords)
    return isinstance(names, ast.Constant)
