"""The patterns that the stages of the XLS reader share."""

from irgitdiff.languages.reading import statements
from irgitdiff.support.patterns import repeated

_TRIPLE_QUOTED = '"""' + repeated('[^"]++', '"(?!"")') + '"""'
STRING = rf"(?:{_TRIPLE_QUOTED}|{statements.STRING})"
CLOSED_STRING = rf"{_TRIPLE_QUOTED}|{statements.CLOSED_STRING}"
_IN_WORD = r"[0-9A-Za-z_.\w]"  # the ranges are looked up in a table, which is quicker than `\w`
WORD = f"{_IN_WORD}++"
NAME = f"[A-Za-z_]{_IN_WORD}*+"
DEFINITION = r"(?:(?:ret|active_inputs_valid|active_outputs_ready)\s++)?\0\s*+:"
FUNCTION_KEYWORD = r"(?:scheduled_)?(?:fn|proc|block)"

NOUNS = {
    "chan": "channel",
    "chan_interface": "channel",
    "reg": "register",
    "instantiation": "instantiation",
    "proc_instantiation": "instantiation",
}
"""By the keyword that declares one."""

NODE_KEYWORDS = ("predicate", "default", "value", "load_enable", "reset", "param", "state_read")
"""Their value, if it is a name, is a node's."""
SYMBOL_KEYWORDS = ("to_apply", "body", "channel", "register", "instantiation", "proc", "block", "foreign_function")
INTERFACE_KEYWORDS = {"name": "port name", "state_element": "state name"}
"""Their value is a name from the signature."""
