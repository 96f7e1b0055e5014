"""The Python API. Its names are meant to be imported from `irgitdiff` itself."""

from irgitdiff.api.comparing import Result, assert_structural_equal, compare
from irgitdiff.api.document import Document
from irgitdiff.api.inputs import parse
from irgitdiff.api.printing import format_ir, print_with_annotations
from irgitdiff.errors import IrGitDiffError
from irgitdiff.render.printing.hooks import PrintHooks
from irgitdiff.render.printing.nodes import Node
from irgitdiff.render.printing.printer import Printer
from irgitdiff.result import Mismatch

__all__ = [
    "Document",
    "IrGitDiffError",
    "Mismatch",
    "Node",
    "PrintHooks",
    "Printer",
    "Result",
    "assert_structural_equal",
    "compare",
    "format_ir",
    "parse",
    "print_with_annotations",
]
