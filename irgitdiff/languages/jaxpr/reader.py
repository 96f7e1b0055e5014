"""Cuts jaxprs into rows. Only its place tells a variable from a primitive or a keyword, so rows are cut first.

A row has a head, which binds; a middle, which is the primitive with its parameters and is free text; and a tail, which
is the operands, or the inputs of a nested jaxpr. Variables are lifted from the heads and tails alone.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import accumulate, islice
from operator import add

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.document import DEFINES, PARAMETER, SKIPPED, USE, Aside, Shape, Symbol
from irgitdiff.ir.node import HOLE
from irgitdiff.ir.text import Text
from irgitdiff.languages.jaxpr.document import JaxprDocument
from irgitdiff.languages.jaxpr.syntax import BRACKETS, CLOSER, FORMAT, FUNCTION, KEY, LAMBDA, NAME, RETURN, TYPE
from irgitdiff.languages.reading.graphs import UNIT, GraphDocument, GraphReader, keep_names
from irgitdiff.languages.reading.lifters import Lifter
from irgitdiff.languages.reading.scopes import check_regions
from irgitdiff.support.bulk import holds, positions
from irgitdiff.support.patterns import repeated

# What `pretty_print` adds for `source_info` and `name_stack`, in a column of its own. A parameter's line has none.
_ANNOTATIONS = Lifter(
    r"[ ]#[ ](?:\S[^\n]*:[0-9]+[ ]\([^\n]*\)|\[[^\n]*\]|)(?![^\n])",
    stops=r" \n\[",
    opaque=rf"[ ]+(?=[ ])|(?:\[|\n[ ]*+){FORMAT}|\n[ ]*+{KEY}[^\n]*+",
)
_COMMENT = r"\s*+((?:#|//)[^\n]*+)"

_BINDER = rf"{NAME}:{TYPE}"  # a:f32[8]
_GAP = r"(?:[ ]*+\n(?(margin)(?P=margin)[ ])|[ ])\s*+"  # a space, or a wrap to a line deeper than the equation's
_UNTYPED = NAME + repeated(_GAP + NAME)  # a b c
_BINDS = r"[ ]*+(?:=\s|<-|,)"
_ATOM = repeated(r"[^\s;\[\](){}]++", r"\[[0-9,]*+\]", BRACKETS, times="+")  # a, 1.0:f32[], a[0,:]
_RETURN = r"in\s*+\("
_STORE = rf"{_ATOM}[ ](?:<-|\+=)"  # a[0] <-
_PRIMITIVE = r"[\w-]++"
_SNAKE_CASE = "[a-z]++" + repeated("_[a-z]++", times="+")
# One without outputs or parameters, such as `semaphore_wait`. Five letters take half a million variables.
_BARE_PRIMITIVE = rf"(?:{_SNAKE_CASE}|[a-z]{{5,}}+)(?![\w:])"
_VARIABLE = rf"{NAME}(?::{TYPE})?"
_WRAPPED_BINDERS = _VARIABLE + repeated(rf"(?:[ ]|\n(?P=indent)[ ]++){_VARIABLE}")
# Operands wrap to deeper lines. After a nested jaxpr the equation's margin is not known, so what starts the next
# equation is ruled out too. Its binders also wrap deeper, which tells the first from a literal `inf:f32[]` above it.
_WRAPS = (
    rf"\n(?(margin)(?=(?P=margin)[ ])|(?![ ]*+{_BARE_PRIMITIVE}))(?P<indent>[ ]*+)"
    rf"(?!{_WRAPPED_BINDERS}{_BINDS}|{_RETURN}|{_STORE}|{_PRIMITIVE}\[\s*+{KEY})(?=[\w(\[-])"
)
_OPERANDS = rf"(?:[ \t]*+(?!{_RETURN}){_ATOM}|[ \t]*+{_WRAPS})*;?"

# Parameters are unquoted Python text, in which brackets need not pair. They end where operands and a statement follow.
_PLAIN_BRACKETS = r"[\[({]" + repeated(r"[^=\[\](){}]++", r"[\[({][^=\])}]*+[\])}]") + r"[\])}]"
_PLAIN_ATOM = repeated(r"[^\s;=\[\](){}]++", _PLAIN_BRACKETS, times="+")
_NEXT = rf"{_RETURN}|<-|\+="
_REST_OF_LINE = repeated(rf"[ ]++(?!{_RETURN}){_PLAIN_ATOM}")
_LATER_ATOMS = repeated(rf"\s*+(?!{_NEXT}){_PLAIN_ATOM}", r"\s*+;")
_STATEMENT_SIGN = rf"(?:{_NEXT}|(?<=\s)=\s|\[\s*+{KEY})"
_FOLLOWS = rf"{_REST_OF_LINE}[ \t]*+(?:{_RETURN}|[;\n]{_LATER_ATOMS}\s*+{_STATEMENT_SIGN})"
_PARAMETER_TEXT = repeated(r"[^\[\]{]++", r"\[[^\[\]{=\n]*+\]", r"\[", rf"\](?!{_FOLLOWS})", rf"(?!{LAMBDA})\{{")
_PARAMETERS = rf"{_PARAMETER_TEXT}(?:\]|{LAMBDA}|\Z)"
_SHARED = rf"let[ ](?<!\.[ ]let[ ])([^\n]{{1,200}}?)[ ]=[ ]{LAMBDA}"  # let relu = { lambda
_OUTERMOST_END = rf"\}}(?:[ ]in(?=\s++(?:let[ ]|{LAMBDA}|{UNIT}))|(?=\s*+\Z|[ ]*+\n[^ \])]))"

_TYPED = _BINDER + repeated(_GAP + _BINDER)  # a:f32[8] b:i32[]
_OUTPUTS = rf"[a-z]++:\w++\[[0-9,]*+\]|{_TYPED}|(?!let[ ][^\n]*{LAMBDA}|{_STORE}|{_BARE_PRIMITIVE}){_UNTYPED}"
# The row `c:f32[] = add a b` has the head `c:f32[]`, the middle ` = add` and the tail ` a b`.
_HEAD = rf"(?:\n(?P<margin>[ ]*+)(?=\S)|\s*+)(?:(?:{_OUTPUTS})(?={_BINDS}))?"
_MIDDLE = (
    rf"(?:[ ]*+=\s++)?{_PRIMITIVE}\[(?=\s*+{KEY}){_PARAMETERS}"  # = reduce_sum[axes=(0,)]
    rf"|[ ]*+=\s++{_PRIMITIVE}"  # = add
    rf"|(?={_BINDS}|{_STORE})"  # a load or a store has no primitive
    rf"|in(?=\s*+\()|{_OUTERMOST_END}"
    rf"|\}}{_PARAMETERS}"  # those that follow a nested jaxpr
    rf"|(?:let[ ][^\n]{{1,200}}?[ ]=[ ])?{LAMBDA}"
    rf"|{UNIT}|{_PRIMITIVE}|[^\n]++"
)
_UP_TO_LET = repeated(r"[^.{]++", r"\.(?!\s+let\b)", r"(?!\{[ ]lambda)\{")
_INPUTS = rf"(?<=\{{[ ]lambda){_UP_TO_LET}\.\s++let\b"  # ; a:f32[8]. let
_TAIL = rf"{_INPUTS}|(?<=\}}[ ]in)(?!\s*+\()|(?<={UNIT})|{_OPERANDS}"
# The usual equation would match without these, but less quickly.
_USUAL_MIDDLE = r"[ ]=[ ]\w++(?=[ ])"
_USUAL_TAIL = r"[ a-z]*+(?=\n(?P=margin)\w)"
_ROW = rf"({_HEAD})({_USUAL_MIDDLE}|{_MIDDLE})({_USUAL_TAIL}|{_TAIL})"
_ROWS_AT_ONCE = 1000  # so that the work stays in the processor's cache

_END_OF_HEAD, _END_OF_TAIL = "\x01", "\x02"
_LITERAL = rf"(?:inf|nan|True|False)(?=:)(?![^\x01\x02]*+(?:{_END_OF_HEAD}|(?<=\.[ ]let){_END_OF_TAIL}))"
_NOT_VARIABLES = rf":\w++\[[0-9,]*+\]\x01|:{TYPE}|\.\s*+\w++|[0-9]\w*+|\w++=|{_LITERAL}|\{{[^{{}}]*+\}}(?=:)"
_VARIABLES = Lifter(NAME, stops=r":.{\w", opaque=_NOT_VARIABLES, start="[A-Za-z_]")

_WORD = r"[^\s={)\]]++"
"""The name of a shared jaxpr is that of a Python function, or an `einsum`'s formula."""
_WORDS = repeated(rf"\s*+{_WORD}(?=[\s)])", times="+")
_CALLEES = rf"jaxpr\w*+=({_WORD})|(?:\A\}}|\bbranches=\()({_WORDS})"  # jaxpr=relu, branches=(relu tanh
_OTHER_VALUES = r"\b(?!(?:name|fwd|bwd|jvp|branches|\w*jaxpr\w*)=)\w++=[(\s]*+([^\s,)\]]++)"
_SWALLOWED = rf"\n[ ]*+(?:{_BINDER}[ ]=[ ]|in[ ]\()"
_MAIN = "main"

Span = tuple[int, int]


class JaxprReader(GraphReader):
    def unit_start(self, cursor: int) -> int:
        text = self.source.text
        start = cursor + text.startswith("\n", cursor)
        return start if text.startswith("let ", start) else -1

    def unit_end(self, start: int) -> int:
        end = re.compile(r"\n[^ ]").search(self.source.text, start)
        return end.start() if end else -1

    def may_skip(self, unit: str) -> bool:
        is_one = unit.endswith(" } in") and not re.search(r"\}[ ]in[ ](?!\()", unit)
        has_no_constants = unit.count("{ lambda ") == unit.count("{ lambda ;") and "[...]:" not in unit
        return is_one and has_no_constants and bool(re.match(rf"let[ ]\S+[ ]=[ ]{LAMBDA}", unit))

    def unit_names(self, unit: str) -> list[str]:
        calls = re.findall(rf"jaxpr\w*+=({_WORD})|(?:branches=\(|\}})({_WORDS})", unit)
        return [unit.split(" ", 2)[1], *(name for value, branches in calls for name in (value or branches).split())]

    def cut(self, code: Text) -> GraphDocument:
        self._shared = Counter(re.findall(_SHARED, self.source.text))
        document = JaxprDocument(self.source)
        document.code = code
        if holds(document.code.text, "  # "):
            document.noise = {"location": document.lift(_ANNOTATIONS)}
        text, start = document.code.text.rstrip(), 0
        while comment := re.compile(_COMMENT).match(text, start):
            document.asides.append(Aside("comment-changed", comment[1], *map(document.locate, comment.span(1))))
            start = comment.end()
        if _END_OF_HEAD in text or _END_OF_TAIL in text:
            raise UnreadableError("it has control characters")
        callees: dict[Shape, Sequence[Span]] = {}
        shape_of = cache(partial(self._new_shape, document, callees))
        lengths: list[int] = []
        for heads, middles, tails in _batches(text, start):
            lengths += map(add, map(add, map(len, heads), map(len, middles)), map(len, tails))
            ends = map(_END_OF_HEAD.join, zip(heads, tails, strict=True))
            kept, names = _VARIABLES.split(_END_OF_TAIL.join([*ends, ""]))
            known: dict[str, str] = {}
            document.names += map(known.setdefault, names, names)
            document.shapes += map(shape_of, HOLE.join(kept).split(_END_OF_TAIL), middles)
        document.starts = list(accumulate(lengths, initial=start))
        if document.starts.pop() != len(text):
            raise UnreadableError("some of it is no equation")
        for row in document.rows_with(set(filter(_holds_more_than_a_row, document.distinct_shapes))):
            raise UnreadableError("it cannot be told where this statement ends", document.row_start(row))
        check_regions(document)
        if callees:
            document.add_slots(_function_slots(document, callees))
        document.elided = document.find_elided()
        return document

    def _new_shape(
        self, document: JaxprDocument, callees: dict[Shape, Sequence[Span]], ends: str, middle: str
    ) -> Shape:
        """Its text still has the names of shared jaxprs, and its roles lack them."""
        head, tail = ends.split(_END_OF_HEAD)
        opens, closes = tail.endswith("let") and middle.endswith("{ lambda"), middle.startswith("}")
        roles = DEFINES * head.count(HOLE) + (PARAMETER if opens else USE) * tail.count(HOLE)
        shape = Shape(head + middle + tail, _row_name(middle, tail), roles, opens=opens, closes=closes)
        document.tail_lengths[shape] = len(tail)
        if self._shared and (spans := _function_spans(middle, self._shared)):
            callees[shape] = [(len(head) + start, len(head) + end) for start, end in spans]
        return shape

    def resolve(self, document: GraphDocument) -> None:
        dropped = [slot for slot in positions(document.names, "_") if document.roles[slot] != USE]
        document.bind(closers_are_inside=False, unused=dropped)
        for row in document.top_level_rows():
            shape = document.shapes[row]
            if shape.roles.startswith(DEFINES) and (shape.name == FUNCTION or shape.kind == SKIPPED):
                name = document.names[document.first_slots[row]]
                document.symbols[row] = Symbol(name, "function", renaming="name-changed")
            elif shape.name == FUNCTION:
                document.symbols[row] = Symbol(_MAIN, "function")
                document.symbols[row].keeps_place = True
        shapes = document.distinct_shapes
        bare = {one.name for one in shapes if one.text.lstrip().startswith(one.name)} - {RETURN}
        values = re.findall(_OTHER_VALUES, "\n".join(one.text for one in shapes)) if self._shared else []
        # Some parameters print a whole program, with shared jaxprs of its own that may shadow the file's.
        odd = {name for name, times in self._shared.items() if times > 1 or not re.fullmatch(_WORD, name)}
        keep_names(document, bare | odd | (self._shared.keys() & values) | _dynamic_sizes(shapes))


def _batches(text: str, start: int) -> Iterator[tuple[Sequence[str], Sequence[str], Sequence[str]]]:
    """The heads, middles and tails of some rows."""
    rows = map(re.Match.groups, re.compile(_ROW).finditer(text, start))
    while batch := list(islice(rows, _ROWS_AT_ONCE)):
        heads, _margins, middles, tails, _indents = zip(*batch, strict=True)
        yield heads, middles, tails


def _dynamic_sizes(shapes: Sequence[Shape]) -> set[str]:
    """With dynamic shapes, an input's type may name an earlier input, as in `a:i32[] b:f32[a]`."""
    inputs = (shape.text.rpartition("{ lambda")[2].partition("\0:i32[]")[2] for shape in shapes if shape.opens)
    return set(re.findall(r"[\[,]([a-z]++)(?=[\],])", " ".join(inputs)))


def _holds_more_than_a_row(shape: Shape) -> bool:
    """Among operands, `lambda` has been lifted as a variable."""
    has_other_lambda = len(re.findall(r"\{\s(?:lambda|\0\s++(?:;|\0:))", shape.text)) > shape.opens
    return has_other_lambda or bool(re.search(_SWALLOWED, shape.text.lstrip()))


def _row_name(middle: str, tail: str) -> str:
    if middle.startswith("}"):
        return CLOSER
    if re.match(rf"let[ ]|{LAMBDA}", middle):
        return FUNCTION
    if primitive := re.match(rf"[\s=]*+({_PRIMITIVE})", middle):
        return primitive[1]
    if middle:
        return "statement"
    return "get" if tail.lstrip().startswith("<-") else "addupdate" if " += " in tail else "swap"


def _function_spans(middle: str, shared: Collection[str]) -> Sequence[Span]:
    if definition := re.match(_SHARED, middle):
        return [definition.span(1)]
    values = re.finditer(_CALLEES, middle)
    words = (
        word for value in values for word in re.compile(r"\S+").finditer(middle, *value.span(value.lastindex or 0))
    )
    return [word.span() for word in words if word[0] in shared]


def _function_slots(
    document: JaxprDocument, callees: Mapping[Shape, Sequence[Span]]
) -> Iterator[tuple[int, Shape, int, list[str]]]:
    shapes: dict[str, Shape] = {}
    replaced = {}
    for shape, spans in callees.items():
        text, names = shape.text, [shape.text[start:end] for start, end in spans]
        hole = text.count(HOLE, 0, spans[0][0])
        for start, end in reversed(spans):
            text = text[:start] + HOLE + text[end:]
        roles = shape.roles[:hole] + (DEFINES if shape.name == FUNCTION else USE) * len(names) + shape.roles[hole:]
        new = shapes.setdefault(text, Shape(text, shape.name, roles, opens=shape.opens, closes=shape.closes))
        document.function_holes[new] = range(hole, hole + len(names))
        document.tail_lengths[new] = document.tail_lengths[shape]
        replaced[shape] = new, hole, names
    for row in document.rows_with(replaced):
        yield row, *replaced[document.shapes[row]]
