"""The patterns that the stages of the HLO reader share."""

from irgitdiff.languages.reading.graphs import nested
from irgitdiff.support.patterns import repeated

CLOSED_STRING = '"' + repeated(r'[^"\\]++', r"\\[\s\S]") + '"'
STRING = CLOSED_STRING + "?"
"""It may span lines. One that is never closed takes the rest, so that no quote in it is tried again."""
NAME = r"%?[A-Za-z_][\w.-]*+"
KEY = r"[A-Za-z_][\w.-]*+"
_BLOCK_COMMENT = r"/\*" + repeated(r"[^*]++", r"\*(?!/)") + r"(?:\*/)?"
COMMENT = rf"//[^\n\r]*+|{_BLOCK_COMMENT}"

_DEEPEST_BRACES = 10  # a GPU's `backend_config` has six levels, and a constant has one for each dimension
BRACES = nested("{", "}", _DEEPEST_BRACES, strings=STRING)
PARENTHESES = nested("(", ")", 4)
METADATA = rf",\s*+metadata\s*+=\s*+{nested('{', '}', 3, strings=STRING)}"

COMPUTATION_KEYS = (
    "(?:calls|to_apply|body|condition|(?:branch|called)_computations|(?:true|false)_computation|select|scatter)"
)
CONTROL_KEY = "control-predecessors"

MODULE, COMPUTATION, ROOT = "HloModule", "computation", "ROOT"
"""The names of the rows that are no instructions. The last ends a computation."""
