"""A test's documents besides its check lines: lit's own lines, expected diagnostics, and an input of plain text."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from irgitdiff.check.text import lines_of
from irgitdiff.ir.document import TEXT, USE, Document, Shape
from irgitdiff.ir.node import ATTRIBUTE, GROUP, HOLE, NAME, OPERAND, WORD, Node, group
from irgitdiff.ir.source import Source
from irgitdiff.languages.checks.document import LANGUAGE
from irgitdiff.languages.checks.patterns import END
from irgitdiff.languages.checks.places import Places
from irgitdiff.languages.checks.script import Script
from irgitdiff.languages.checks.syntax import DEFINED_NAME, REGEX
from irgitdiff.languages.checks.tokens import parse_lit_line, parse_words

_CONDITIONAL = r"(?m)^[ \t]*#[ \t]*(if|el|endif)(?:se|if)?(?:n?def)?\b(?![ \t]*=)"  # no alias of MLIR
_DEFINITION = rf"\s*{DEFINED_NAME}\s*=(.*)"
_DESIGNATOR = r"(?:\s*@(?P<place>[^\s{]+))?"
_LONGEST_NUMBER = 9  # digits of a line number: more than any test has, and far fewer than `int` refuses


class LitDocument(Document):
    """RUN, REQUIRES and the like, and the comments that their commands give a meaning."""

    def __init__(self, source: Source, script: Script) -> None:
        super().__init__(source, LANGUAGE)
        lines = {one.start(): one[0] for one in script.lines}
        lines |= {one.start(1): one[1] for one in (*script.markers, *script.switched_on)}
        self.starts = sorted(lines)
        self.shapes = [Shape(text, re.split("[:. ]", text, maxsplit=1)[0], "") for _, text in sorted(lines.items())]
        starts = {one.start(1) for one in script.markers}
        self.markers = [row for row, start in enumerate(self.starts) if start in starts]
        """The rows that start a part."""

    def parse(self, shape: Shape) -> Node:
        return parse_lit_line(shape.text)


def find_diagnostics(text: str, start: str) -> list[re.Match[str]]:
    """Each reaches to the next one, or to the end of its line."""
    return list(re.finditer(rf"(?P<name>{start}){_DESIGNATOR}(?P<rest>(?:{REGEX}|(?!{start}).)*)", text))


class DiagnosticDocument(Document):
    """Such as `expected-error @+1 {{...}}`. Its slot is the line that it is for, however written, with its `#if`."""

    def __init__(self, source: Source, found: list[re.Match[str]], places: Places) -> None:
        super().__init__(source, LANGUAGE)
        self._found = found
        lines = [source.line_of(one.start()) for one in found]
        self.input_rows: list[int] = []
        """For each row, the input's row that it is about, or -1."""
        free: dict[str, int] = {}
        shape_of = cache(lambda name, rest: Shape(name + HOLE + rest.rstrip(), name, USE))
        for one, line, branch in zip(found, lines, _branches_around(source, found), strict=True):
            place = one["place"] or ("nowhere" if one["name"].endswith("no-diagnostics") else "+0")
            target = _target(place, line, lines)
            self.shapes.append(shape_of(one["name"], one["rest"]))
            self.starts.append(one.start())
            name = f"@{place}" if target is None else places.name(target) + _definition_at(source, target)
            self.names.append(f"{name}, under the condition at {places.name(branch)}" if branch else name)
            self.targets.append(free.setdefault(self.names[-1], len(found) + len(free)))
            self.input_rows.append(places.row(line if target is None else target))
        self.free_names = list(free)

    def parse(self, shape: Shape) -> Node:
        hole = len(shape.name)
        message = max(shape.text.find("{{"), hole + 1)
        nodes = [Node(NAME, shape.name, 0, hole), Node(OPERAND, HOLE, 0, hole + 1, (0,))]
        counts = re.compile(r"\S+").finditer(shape.text, hole + 1, message)
        nodes += [Node(ATTRIBUTE, count[0], *count.span()) for count in counts]
        if message < len(shape.text):
            nodes.append(Node(WORD, shape.text[message:], message, len(shape.text)))
        return group(GROUP, nodes)

    def written_offsets(self, row: int, offsets: Sequence[int]) -> Sequence[int]:
        found = self._found[row]
        shift = found.start("rest") - found.end("name") - 1
        return [offset if offset <= len(found["name"]) else offset + shift for offset in offsets]


def _definition_at(source: Source, line: int) -> str:
    """An alias is no statement, and if nothing uses it, it is noise to the input."""
    found = re.compile(_DEFINITION).match(source.text, *source.line_span(line)) if line > 0 else None
    return f", `{' '.join(found[1].split())}`" if found else ""


def _branches_around(source: Source, found: Sequence[re.Match[str]]) -> Iterator[int]:
    """For each, the line of the innermost `#if`, `#elif` or `#else`, or 0. clang reads none that it skips."""
    open_lines: list[int] = []
    cursor = 0
    for one in found:
        for conditional in re.compile(_CONDITIONAL).finditer(source.text, cursor, one.start()):
            if conditional[1] != "if":
                del open_lines[-1:]
            if conditional[1] != "endif":
                open_lines.append(source.line_of(conditional.start()))
        cursor = one.start()
        yield open_lines[-1] if open_lines else 0


def _target(place: str, line: int, lines: list[int]) -> int | None:
    """`@above` and `@below` pass over the lines of other expectations."""
    if re.fullmatch(rf"[-+]?[0-9]{{1,{_LONGEST_NUMBER}}}", place):
        return int(place) + line * (place[0] in "+-")
    if step := {"above": -1, "below": 1}.get(place):
        while (index := bisect_left(lines, line)) < len(lines) and lines[index] == line:
            line += step
        return line
    return None


class TextDocument(Document):
    """An input in no known language: a row for each line, or for what is left of it beside a directive."""

    def __init__(self, source: Source, language: str, without_directive: Callable[[str], str | None]) -> None:
        super().__init__(source, language)
        shape_of, start = cache(_line_shape), 0
        for line in lines_of(source):
            if (rest := without_directive(line)) is not None:
                self.shapes.append(shape_of(rest))
                self.starts.append(start)
            start += len(line) + 1

    def parse(self, shape: Shape) -> Node:
        words = parse_words(shape.text.rpartition(END)[0])
        return group(GROUP, words) if words else Node(GROUP, "", 0, 0)


def _line_shape(line: str) -> Shape:
    """Shapes are compared without their outer white space, which counts here, so it is spelled out after the end."""
    return Shape(f"{line}{END}{line[: len(line) - len(line.lstrip())]!r}", "line", "", kind=TEXT)
