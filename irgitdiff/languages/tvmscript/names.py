"""The names in a statement, and what each occurrence does."""

from __future__ import annotations

from irgitdiff.ir.document import DEFINES, PARAMETER, USE

# What kind of code a statement stands in.
PYTHON = "python"
MODULE = "module"
TIR_MODULE = "tir module"  # the oldest spelling, whose functions have no decorator
RELAX = "relax"
TIR = "tir"

NAMESPACES = ("T", "R", "I", "Tx", "Ts", "tir", "tirx", "relax", "tvm", "ty", "te", "topi")
"""What stands before a dot as part of an op's name, unless a variable hides it."""

# What an occurrence does.
READS = "reads"
READS_SIZE = "reads a size"  # and declares a shape variable, if the name is new
READS_SIGNATURE = "reads in a signature"  # where it may precede its declaration
BINDS = "binds"
BINDS_IMMUTABLE = "binds an immutable"  # so that TIR cannot store to it
BINDS_PARAMETER = "binds a parameter"
BINDS_INDEX = "binds an index"  # immutable, for the statement's own block
STORES_OR_BINDS = "stores or binds"
NAMES_DEFINITION = "names a definition"
NAMES_BLOCK = "names a block"
LOCAL = "local"  # a lambda's parameter, or a use of one

READING = (READS, READS_SIZE, READS_SIGNATURE)
_OWN_BLOCK = (BINDS_PARAMETER, BINDS_INDEX, NAMES_BLOCK)


class Occurrence:
    """One name in a statement. It becomes a slot."""

    __slots__ = ("action", "binder", "end", "index", "name", "start")

    def __init__(self, index: int, name: str, action: str, start: int, end: int) -> None:
        self.index = index
        """Among the statement's occurrences."""
        self.name = name
        self.action = action
        self.start = start
        self.end = end
        """Equal to `start` within text that is compared as it is written."""
        self.binder = index
        """For a `LOCAL`, the index of the lambda's parameter."""

    @property
    def role(self) -> str:
        if self.action in READING or self.binder != self.index:
            return USE
        return PARAMETER if self.action in (*_OWN_BLOCK, LOCAL) else DEFINES
