"""Functions that change how IR is printed."""

from __future__ import annotations

from collections.abc import Callable

from irgitdiff.ir import node as parts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.render.printing.nodes import Node
    from irgitdiff.render.printing.printer import Printer

Hook = Callable[["Node", "Printer"], str]


class PrintHooks:
    """A function for each kind of node that should print differently. Each gets `(node, printer)` and returns text.

    Hooks change what is shown, never a verdict. One may be called more than once for a node.
    """

    def __init__(
        self,
        *,
        value: Hook | None = None,
        type: Hook | None = None,
        attribute: Hook | None = None,
        constant: Hook | None = None,
        op: Hook | None = None,
    ) -> None:
        hooks = {
            parts.RESULT: value,
            parts.OPERAND: value,
            parts.TYPE: type,
            parts.ATTRIBUTE: attribute,
            parts.CONSTANT: constant,
            "op": op,
        }
        self.by_kind = {kind: hook for kind, hook in hooks.items() if hook is not None}
