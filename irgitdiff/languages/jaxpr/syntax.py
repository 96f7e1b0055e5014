"""The patterns that the stages of the jaxpr reader share."""

from irgitdiff.languages.reading.graphs import nested
from irgitdiff.support.patterns import repeated

NAME = r"[A-Za-z_]\w*+"
BRACKETS = nested(r"\[({", r"\])}", 4)
_TYPE_SUFFIXES = repeated(r"\[[0-9,]*+\]", r"<[^<>\s]*+>", BRACKETS)
# f32[8,16], key<fry>[], f32[4]{V:(x,y)}, Ref<smem>{i32[2]}, Tok. The `b` of the index `[a:b]` is none.
TYPE = rf"~?(?:\w++(?=[\[<{{])|[A-Z]\w*+){_TYPE_SUFFIXES}"
KEY = r"\w++=(?!=)"
FORMAT = r"fmt=[\s\S]{0,10000}?(?=\n[ ]*+has_placeholders=|[ ]has_placeholders=)"
"""That of `debug_print` is any text, with no quotes around it. Only the next parameter tells its end."""
LAMBDA = r"\{[ ]lambda\b"

FUNCTION, RETURN, CLOSER = "lambda", "in", "}"
"""The names of the rows that are no equations."""
