"""The little that the reader knows of TVM's functions. Every other call is compared as it is written."""

from __future__ import annotations

SCALAR_TYPE = r"(?:T[sx]?|tir)\.(?:u?int\d+|b?float\d+|bool)"
BUFFER_MAKER = r"\w+\.(?:(?:sblock_)?alloc_(?:buffer|local|shared)|match_buffer|decl_buffer|buffer_decl|Buffer)"

_FLOAT32 = "float32"


class Signature:
    def __init__(
        self,
        *parameters: str,
        sizes: tuple[str, ...] = (),
        default_dtype: str = "",
        is_type: bool = False,
        takes_attributes: bool = False,
    ) -> None:
        self.parameters = parameters
        """The names of the first positional ones."""
        self.sizes = sizes
        """The parameters in which a string is an expression over shape variables."""
        self.default_dtype = default_dtype
        self.is_type = is_type
        self.takes_attributes = takes_attributes
        self.declares_sizes = "pattern" in parameters


_ALLOCATION = Signature("shape", "dtype", sizes=("shape", "strides"), default_dtype=_FLOAT32)
_SIGNATURES = {
    "Tensor": Signature("shape", "dtype", sizes=("shape",), is_type=True),
    "DTensor": Signature("shape", "dtype", sizes=("shape",), is_type=True),
    "Buffer": Signature("shape", "dtype", sizes=("shape", "strides"), default_dtype=_FLOAT32, is_type=True),
    "Shape": Signature("values", sizes=("values",), is_type=True),
    "Prim": Signature("dtype", "value", sizes=("value",), is_type=True),
    "Tuple": Signature(is_type=True),
    "Callable": Signature(is_type=True),
    "alloc_buffer": _ALLOCATION,
    "sblock_alloc_buffer": _ALLOCATION,
    "decl_buffer": _ALLOCATION,
    "match_buffer": Signature("source", "shape", "dtype", sizes=("shape", "strides"), default_dtype=_FLOAT32),
    "match_shape": Signature("value", "pattern"),
    "const": Signature("value", "dtype"),
    **dict.fromkeys(
        ("func_attr", "block_attr", "sblock_attr", "module_attrs", "module_global_infos"),
        Signature(takes_attributes=True),
    ),
}
_UNKNOWN = Signature()

SHAPED = ("Tensor", "DTensor", "Buffer", "Shape", "Prim")
"""Types that early versions wrote without a namespace, or with square brackets."""


def signature_of(name: str) -> Signature:
    """By the last part of a function's name."""
    return _SIGNATURES.get(name, _UNKNOWN)
