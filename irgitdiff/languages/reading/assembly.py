"""The symbols that inline assembly may name, in LLVM IR and in MLIR's dialect for it."""

import re

_LABEL_PREFIXES = ("", "_", ".L", "L", "L..", "l", "l_", "$", "$$")


def named_symbols(assembly: str) -> set[str]:
    """Each word, with and without the prefix that some target gives the labels of private symbols."""
    labels = set(re.findall(r"[\w$.]+", re.sub(r"\\(?:[0-9A-Fa-f]{2}|[nt])", " ", assembly)))
    stems = {label.removeprefix(prefix) for label in labels for prefix in _LABEL_PREFIXES if label.startswith(prefix)}
    names = {f"@{stem}" for stem in stems if not stem.isdigit()}  # `$0` is an operand
    return names | {f'@"\\01{label}"' for label in labels}  # `\01` turns the prefix off
