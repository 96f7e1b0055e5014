"""Structural diffs of compiler IR. The API is imported when it is first used, since git starts us once per file."""

__version__ = "0.2.0"

__all__ = [
    "Document",
    "IrGitDiffError",
    "IrGitDiffWarning",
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

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.api import (
        Document,
        IrGitDiffError,
        IrGitDiffWarning,
        Mismatch,
        Node,
        Printer,
        PrintHooks,
        Result,
        assert_structural_equal,
        compare,
        format_ir,
        parse,
        print_with_annotations,
    )
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from irgitdiff import api

        return getattr(api, name)

    def __dir__() -> list[str]:
        return [*globals(), *__all__]
