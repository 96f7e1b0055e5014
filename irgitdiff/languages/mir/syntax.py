"""The patterns and marks that the stages of the Machine IR reader share."""

import re

from irgitdiff.languages.llvm.syntax import NAME, STRING, bracketed, canonical_name

DUMP_START = "# Machine code for function "
DUMP_END = "# End machine code for function "

END = "\x06"
"""Ends a YAML document, which need not say so itself."""
OUTERMOST = "\x07"
"""Follows a key that is not indented. Not `\\x01`, with which the names of Objective-C methods start."""
BLOCK_SIGIL, GLOBAL_SIGIL = "^", "@"
"""Before a hole."""

_BLOCK_NAME = r"(?:\.[\w$.-]*+)?"  # after the number, it only repeats what the IR calls it
NO_TYPE = r"(?![^`\n]{0,2000}+(?<! )`)"  # as a name is within the backquotes of a memory operand's constant
# Each starts with a literal, so that the regex engine can jump from one to the next.
_REFERENCES = (
    rf"%(?:\d++{NO_TYPE}|(?:bb|stack)\.\d++{_BLOCK_NAME}|(?:fixed-stack|const|jump-table)\.-?\d++"
    rf"|ir(?:-block)?\.{NAME})",
    rf"@{NAME}",
    rf"bb\.(?<=\sbb\.)\d++{_BLOCK_NAME}",
    r"id:(?<=[-{,] id:) *+\d++",  # of an entry in one of the tables
    r"name:(?<=, name:) *+(?:[\w$.-]++|'[^'\n\"]++')",  # of a stack object's alloca
    r"fi#-?\d++(?=:)",
    r"cp#\d++(?=:)",
)
REFERENCE = "|".join(_REFERENCES)
_REST_OF_A_CONSTANT = r".*(?:' *|, align=\d+)(?:\n|\Z)"  # in which such a name is a type's
NAMED_REGISTER = rf"%(?!subreg\.)[A-Za-z_][\w-]*+(?!{_REST_OF_A_CONSTANT}){NO_TYPE}"
_BEFORE_A_REGISTER = "|".join(rf"(?<={word} \$)" for word in ("liveins:", "implicit", "-def", "killed", "COPY"))
SIGNS_OF_NAMED_REGISTERS = (rf"\$(?=[a-z])(?:noreg\b|\w++ =|{_BEFORE_A_REGISTER})", r"%[A-Za-z_][\w-]*+:[a-z_]")
"""A `$` where no symbol can stand, or a name with a class. Before LLVM 7, `$memcpy` was a symbol, and
`%eax` a physical register."""

YAML_COMMENT = rf"#(?:(?<![^\n]#)|(?<=\s\s#)|(?<=\s#)(?<!function #)(?![\d-]))(?!{DUMP_START[1:]}|{DUMP_END[1:]}).*"
"""Not a `#0` in the IR of a log, nor the name of the function `#f`."""

LOCATION = rf"debug-location (!\d++|<0x\w++>|!DILocation{bracketed('(', ')')})"
PLACE_COMMENT = r"; (?P<file>[^\s:][^\n]*?):(?P<line>\d{1,9})(?::\d+)?(?: @\[ .*\])?"

TABLE_SIGILS = {
    "registers": "%",
    "stack": "%stack.",
    "fixedStack": "%fixed-stack.",
    "constants": "%const.",
    "jumpTable": "%jump-table.",
}
_PREFIXES = {"fi#-": "%fixed-stack.-", "fi#": "%stack.", "cp#": "%const.", "bb.": "%bb."}


def name_of(written: str) -> str:
    """As a reference spells it. An `id:` gets its name only from its table."""
    if numbered := re.match(r"%?(bb|stack)\.\d+", written):
        return f"%{numbered[0].removeprefix('%')}"
    if written.startswith("name:"):
        return "%ir." + canonical_name('%"' + written.removeprefix("name:").strip().strip("'") + '"')[1:]
    if written.endswith('"'):
        start = written.index('"')
        return written[:start] + canonical_name("%" + written[start:])[1:]
    prefix = next((prefix for prefix in _PREFIXES if written.startswith(prefix)), "")
    return _PREFIXES.get(prefix, "") + written.removeprefix(prefix)


def function_name(scalar: str) -> str:
    return re.sub(rf"^'(.*)'$|^(?={STRING}$)\"(.*)\"", r"\1\2", scalar.strip())


def global_name(function: str) -> str:
    return canonical_name(f'@"{function}"')
