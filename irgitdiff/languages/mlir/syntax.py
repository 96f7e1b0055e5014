"""The patterns and marks that the stages of the MLIR reader share."""

from irgitdiff.support.patterns import repeated

STRING = '"' + repeated(r'[^"\\\n]++', r"\\.") + '"'
NAME = r"(?:[0-9]++|[A-Za-z0-9_$.-]++)"
"""After a sigil."""
WORD = r"[A-Za-z_][\w$.]*+"
SEPARATOR_COMMENT = r"// -----(?://.*|[^\S\n]*)"
RESOURCE_USE = rf"dense_resource\s*<\s*({STRING}|[\w$.-]+)\s*>"
SYMBOL_HOLE = "@\0"
"""Stands for the name of a private symbol."""

# Characters that stand for what was cut out of the text. A file that has one of its own is refused.
BLOB = "\x01"  # on both sides of a long literal's name
UNIT = "\x02"  # a function that is skipped
PROSE = "\x06"  # each character of a line that is not read as IR
SEPARATOR = "\x07"  # `// -----`
PART = "\x08"  # ends a text whose aliases belong to one part of a split file; the part's number follows
SHIELDS = {"/": "\x0e", "%": "\x0f", "^": "\x10", "l": "\x11"}  # for these, within an unknown attribute or type
MARKS = BLOB + UNIT + PROSE + SEPARATOR + PART + "".join(SHIELDS.values())


def split_part(text: str) -> tuple[str, str]:
    """The text itself, and the suffix that makes a name or another text belong to the same part."""
    own, mark, number = text.partition(PART)
    return own, mark + number
