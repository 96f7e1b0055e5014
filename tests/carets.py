"""Reads a caret report the way a person does: what stands above each run of carets."""

import re
from itertools import pairwise
from unicodedata import combining, east_asian_width


def columns(line):
    """For each terminal column, what is drawn there."""
    drawn = []
    for char in line:
        if combining(char):
            drawn[-1] += char
        else:
            drawn += [char, ""] if east_asian_width(char) in "WF" else [char]
    return drawn


def underlined(report, caret="^"):
    found = []
    for above, line in pairwise(report.splitlines()):
        if marks := re.match(rf" +\| [ {re.escape(caret)}]+", line):
            runs = re.finditer(f"{re.escape(caret)}+", marks[0])
            found += ["".join(columns(above)[run.start() : run.end()]) for run in runs]
    return found


def function(*lines, name="f"):
    return f"func.func @{name}(%a: i32, %b: i32) {{\n" + "".join(f"  {line}\n" for line in lines) + "  return\n}\n"


def hex_constant(values, shape=None):
    digits = b"".join(value.to_bytes(4, "little", signed=True) for value in values).hex().upper()
    return f'%c = arith.constant dense<"0x{digits}"> : tensor<{shape or len(values)}xi32>'
