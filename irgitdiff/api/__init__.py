"""The Python API. Its names are meant to be imported from `irgitdiff` itself."""

from irgitdiff.api.comparing import Result as Result
from irgitdiff.api.comparing import assert_structural_equal as assert_structural_equal
from irgitdiff.api.comparing import compare as compare
from irgitdiff.api.document import Document as Document
from irgitdiff.api.inputs import parse as parse
from irgitdiff.api.printing import format_ir as format_ir
from irgitdiff.api.printing import print_with_annotations as print_with_annotations
from irgitdiff.api.remarks import IrGitDiffWarning as IrGitDiffWarning
from irgitdiff.errors import IrGitDiffError as IrGitDiffError
from irgitdiff.render.printing.nodes import Node as Node
from irgitdiff.render.printing.printer import Printer as Printer
from irgitdiff.render.printing.printer import PrintHooks as PrintHooks
from irgitdiff.result import Mismatch as Mismatch
