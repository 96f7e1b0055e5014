"""The words, patterns and marks that the stages of the LLVM reader share."""

import re

from irgitdiff.languages.reading.tokens import string_key
from irgitdiff.support.patterns import repeated


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def one_of(choices: frozenset[str]) -> str:
    return rf"(?:{'|'.join(sorted(choices))})\b"


STRING = r'"[^"\n]*+"'
PLAIN_NAME = r"[0-9A-Za-z_\w$.-]++"  # the ranges are looked up in a table, which is quicker than `\w`
NAME = rf"(?:{PLAIN_NAME}|{STRING})"
"""After a sigil."""
UNIT = "\x02"
"""Stands for a function that is skipped."""

ATTRIBUTE_GROUP = "attribute group"
METADATA = "metadata node"

# Keys of metadata that no token has.
SELF = "the node itself"
LOCATION = "a location"
DEBUG_FLAG = "a module flag of -g"
EMPTY_LOOP = "a loop with nothing but locations"

BINARY = words("add fadd sub fsub mul fmul udiv sdiv fdiv urem srem frem shl lshr ashr and or xor icmp fcmp")
EXPRESSIONS = BINARY | words(
    "fneg trunc zext sext fptrunc fpext fptoui fptosi uitofp sitofp ptrtoint ptrtoaddr inttoptr bitcast addrspacecast "
    "select getelementptr extractelement insertelement shufflevector extractvalue insertvalue"
)
"""The instructions that are, or once were, constant expressions too."""
CALLS = words("call invoke callbr")
TERMINATORS = words("ret br switch indirectbr invoke callbr resume catchswitch catchret cleanupret unreachable")
WITH_RESULT = EXPRESSIONS | words(
    "alloca load cmpxchg atomicrmw phi freeze va_arg landingpad catchswitch catchpad cleanuppad"
)
INSTRUCTIONS = WITH_RESULT | TERMINATORS | words("call store fence")
TAIL_MARKERS = words("tail musttail notail")
FUNCTIONS = words("define declare")
GLOBALS = words("global constant alias ifunc")
FLOAT_TYPES = words("half bfloat float double x86_fp80 fp128 ppc_fp128")
FLAGS = words("nuw nsw exact disjoint nneg samesign inbounds nusw")
PREDICATES = words("eq ne ugt uge ult ule sgt sge slt sle oeq ogt oge olt ole one ord ueq une uno")

_NODE = re.compile(r"!\d+")
_REFERENCE = re.compile(rf"{STRING}|([!#]\d+)")
_DEEPEST_BRACKETS = 6  # each level makes the pattern longer, and slower to compile


def bracketed(opener: str, closer: str) -> str:
    """A pattern for one kind of bracket with all that is in it, as deep as compilers print."""
    inside = rf'[^{opener}{closer}"]++|{STRING}'
    pattern = rf"\{opener}{repeated(inside)}\{closer}"
    for _ in range(_DEEPEST_BRACKETS - 1):
        pattern = rf"\{opener}{repeated(inside, pattern)}\{closer}"
    return pattern


def canonical_string(literal: str) -> str:
    return string_key(literal[1:-1], r"\\([0-9A-Fa-f]{2}|\\)", {b"\\": b"\\"})


def canonical_name(name: str) -> str:
    """Drops needless quotes. `%"0"` needs them, as `%0` is a number."""
    if name[1:2] != '"':
        return name
    quoted = canonical_string(name[1:])
    return name[0] + (quoted[1:-1] if re.fullmatch(r'"(?!\d)[\w$.-]+"', quoted) else quoted)


def references(text: str) -> list[str]:
    """The metadata nodes and attribute groups that a text names."""
    if '"' not in text and "#" not in text:
        return _NODE.findall(text)
    return list(filter(None, _REFERENCE.findall(text)))
