"""The shape of a check line: what each of its holes is, and which op or function it is about."""

from __future__ import annotations

import re
from collections.abc import Collection

from irgitdiff.ir.document import DEFINES, PARAMETER, USE, Shape
from irgitdiff.ir.node import HOLE
from irgitdiff.languages.checks import syntax

# Kinds of hole, a character each.
CAPTURE = "C"  # `[[X:...]]`
SUBSTITUTION = "c"  # `[[X]]`
LITERAL_DEFINITION = "L"  # `%0 =`
LITERAL_USE = "l"
LINE = "@"  # `@LINE+1`
TEXT = "t"  # what only looks like a name, in a regex or a string

END = "\x01"
"""Ends a shape's text if white space at its end counts."""

# A skeleton is a pattern with one character for each regex and for each hole.
_WILD, _HIDDEN = "\x01", "\x02"
_LITERAL = "\x03"
_SPECIAL = re.compile(rf"({syntax.REGEX})|({syntax.DEFINITION})|({syntax.USE})|({syntax.NUMERIC})|{syntax.LITERAL}")
_CAPTURE = re.compile(syntax.DEFINITION)
_VALUE_SUFFIX = r"\#\d+|:\w+(?:\(\w+\))?"  # `#1` of MLIR's `%0#1`, `:gpr(s32)` of MIR's `%0:gpr(s32)`
_VALUE = rf"[%#!^@]?[\w.]*[{HOLE}{_WILD}{_LITERAL}][{_WILD}{_HIDDEN}\w]*(?:{_VALUE_SUFFIX})?"
_RESULTS = rf"(?:attributes\s+|\(\s*)?{_VALUE}(?:\s*,\s*{_VALUE})*\)?\s*=(?!=)"
_LABEL = rf"(?:(?:#|//|;|@) %?)?\^?[{HOLE}{_LITERAL}]{_HIDDEN}*(?=:(?:\s|$|{_WILD})|\()"
_LEAD = re.compile(rf"(?P<results>{_RESULTS})?(?P<label>{_LABEL})?")
# Where a value is a parameter. Elsewhere `%x: i32` is as likely an operand with its type, as in `return %x: i32`.
_NAME = rf"%?(?P<name>[{HOLE}{_LITERAL}]){_HIDDEN}*"
_NOT_A_PORT = r"(?<!in )(?<!out )(?<!%)"  # whose name counts
_IN_SIGNATURE = re.compile(rf"{_NOT_A_PORT}{_NAME}(?=\s*:)|(?<=[^,{{] )%(?P<bare>{_LITERAL})(?=[,)])")
_OF_A_LOOP = re.compile(rf"(?:[(,]|for)\s*{_NAME}(?=\s*=(?!=)|[^()]{{0,80}}\)\s*(?:= |in )\()")
_OP = re.compile(rf'[\s{_WILD}{_HIDDEN}]*(?:(?:must|no)?tail\s+)?"?([.!#]?[A-Za-z_][\w.$]*|[}}\])])')

_MACHINE_OP = re.compile(r"(?:[^=]*\$\w+|[^=]*:[\w()<> ]+) = (?:[a-z-]+ )*([A-Z]\w+)")  # after its flags

_SYMBOL = r'@(?:"[^"]+"|[\w$.-]+)'
_DEFINING_OP = r"(?:\w+\.)*\w*(?:func|module|class|component)(?:\.(?:extern|generated|dpi))?"
_HEADER = re.compile(rf"(?:define\b[^@]*|{_DEFINING_OP}\s+(?:[a-z_]+\s+)*)({_SYMBOL})")
_OF_THE_FILE = re.compile(rf"attributes |declare |target |source_filename|{_VALUE} = (?:distinct )?![{{D]|@\S+ = ")
_ALIAS = re.compile(r"[#!]\S+ = ")


class Pattern(Shape):
    """A check line from its prefix on."""

    __slots__ = ("function", "is_alias", "is_of_the_file", "kinds", "prefix", "spacing", "suffix")

    def __init__(self, text: str, prefix: str, spacing: int, *, opens: bool = False, ends_header: bool = False) -> None:
        directive, _, body = text.partition(":")
        self.prefix, self.spacing = prefix, spacing
        self.suffix = re.split("[-{]", directive[len(prefix) :].removeprefix("-"))[0]
        """Such as `NEXT` or `COUNT`."""
        skeleton, kinds = _skeleton(body.strip(), is_literal=directive.endswith("}"))
        continues = self.suffix in ("SAME", "NOT")
        self.function = "" if continues else _function(skeleton, is_label=self.suffix == "LABEL")
        """The one whose checks start here."""
        self.is_alias = not continues and bool(_ALIAS.match(skeleton))
        self.is_of_the_file = not continues and bool(_OF_THE_FILE.match(skeleton))
        """Whether it is about no function."""
        lead = _LEAD.match(skeleton)
        assert lead
        is_header = ends_header or bool(self.function)
        search = _IN_SIGNATURE if is_header or lead["label"] else _OF_A_LOOP
        parameters = {found.start(found.lastindex or 0) for found in search.finditer(skeleton)}
        roles, self.kinds = self._classify(skeleton, kinds, lead.end(), parameters, is_header=is_header)
        if continues:
            name = directive
        elif lead["label"] and not lead["results"]:
            name = "label"
        else:
            op = _MACHINE_OP.match(skeleton) or _OP.match(skeleton, lead.end("results") if lead["results"] else 0)
            name = op[1] if op else "metadata" if "!{" in skeleton else directive
        is_stripped = spacing == syntax.STRICT_AT_THE_ENDS or text.rstrip() != text.rstrip(" \t")
        super().__init__(text + END * is_stripped, name, roles, opens=opens)

    def _classify(
        self, skeleton: str, kinds: str, lead_end: int, parameters: Collection[int], *, is_header: bool
    ) -> tuple[str, str]:
        """The roles, and the kinds with the literals' told apart. A captured argument belongs to no line."""
        roles, final = [], []
        for kind, hole in zip(kinds, re.finditer(f"[{HOLE}{_HIDDEN}{_LITERAL}]", skeleton), strict=True):
            start, role = hole.start(), USE
            if kind == LITERAL_USE and skeleton.count('"', 0, start) % 2:
                kind = TEXT
            elif kind not in (TEXT, LINE) and self.suffix != "NOT":
                if start < lead_end and self.suffix != "SAME":
                    role = DEFINES
                elif start in parameters and (kind == LITERAL_USE or (kind == CAPTURE and not is_header)):
                    role = PARAMETER
            roles.append(role)
            final.append(LITERAL_DEFINITION if kind == LITERAL_USE and role != USE else kind)
        return "".join(roles), "".join(final)

    @property
    def gist(self) -> str:
        """Equal for lines about one statement, however strict each is, and wherever its values are captured."""
        body = _CAPTURE.sub(lambda found: f"[[{HOLE * found[0].count(HOLE)}]]", self.text.partition(":")[2])
        return f"{self.opens} {self.roles} {' '.join(body.split())}"

    def ending_header(self) -> Pattern:
        """The same, as a `-SAME` line that goes on with a function's signature."""
        return Pattern(self.text.removesuffix(END), self.prefix, self.spacing, ends_header=True)

    def opening(self) -> Pattern:
        """The same, as the first row of a function's checks."""
        return Pattern(self.text.removesuffix(END), self.prefix, self.spacing, opens=True)


def _skeleton(body: str, *, is_literal: bool) -> tuple[str, str]:
    """And the kind of each hole."""
    kinds = []

    def collapse(found: re.Match[str]) -> str:
        text, holes = found[0], found[0].count(HOLE)
        if not found.lastindex:
            is_name = len(text) > 1 or not found.start()
            kinds.append(LITERAL_USE if is_name else TEXT)
            return text[:-1].replace(".L", "") + _LITERAL if is_name else _HIDDEN
        if is_literal or found.lastindex == 1 or not holes:
            kinds.append(TEXT * holes)
            return _WILD + _HIDDEN * holes
        if found.lastindex == 4:
            kinds.append(_kinds_in_expression(text))
        else:
            kinds.append((CAPTURE if found.lastindex == 2 else SUBSTITUTION) + TEXT * (holes - 1))
        return HOLE + _HIDDEN * (holes - 1)

    return _SPECIAL.sub(collapse, re.sub("[\x01-\x03]", "?", body)), "".join(kinds)


def _kinds_in_expression(text: str) -> str:
    return "".join(
        LINE if at else CAPTURE if colon else SUBSTITUTION for at, colon in re.findall(rf"(@?){HOLE}\s*(:?)", text)
    )


def _function(skeleton: str, *, is_label: bool) -> str:
    if header := _HEADER.match(skeleton):
        return header[1]
    if not is_label:
        return ""
    if symbol := re.search(_SYMBOL, skeleton):
        return symbol[0]
    words = re.findall(r"[A-Za-z_][\w$.]*", skeleton.partition("(")[0] or skeleton)
    return f"@{words[-1] if words else ''}"
