"""The base64 tensors of a metadata table. They may be most of a file, so they are cut out before it is read."""

from __future__ import annotations

import struct
from binascii import a2b_base64
from math import prod

from irgitdiff.constants.encode import from_bytes
from irgitdiff.ir.node import digest
from irgitdiff.ir.text import Text

_HEADER = struct.Struct("<QQiiiBBH")
_MAGIC = 0xDD5E40F096B4A13F
_QUOTED_MAGIC = '"P6G0lvBAXt'
# By DLPack's type code: TVM's name and the model's, each before the number of bits.
_NUMBER_TYPES = {0: ("int", "i"), 1: ("uint", "ui"), 2: ("float", "f"), 4: ("bfloat", "bf")}
_WHOLE_TYPES = {
    (1, 1): ("bool", "i1"),
    (6, 8): ("bool", "i1"),
    (10, 8): ("float8_e4m3fn", "f8E4M3FN"),
    (12, 8): ("float8_e5m2", "f8E5M2"),
}


class Tensor:
    def __init__(self, data: bytes) -> None:
        """Raises `ValueError` or `struct.error` for what is no tensor."""
        magic, _, _, _, rank, code, bits, lanes = _HEADER.unpack_from(data)
        *shape, size = struct.unpack_from(f"<{rank + 1}q", data, _HEADER.size)
        elements = data[_HEADER.size + 8 * (rank + 1) :]
        if magic != _MAGIC or size != len(elements):
            raise ValueError("not a tensor")
        prefixes = _NUMBER_TYPES.get(code, (f"type {code} of ", ""))
        dtype, element_type = _WHOLE_TYPES.get((code, bits), (f"{prefix}{bits}" for prefix in prefixes))
        self.constant = None
        if lanes != 1:
            dtype += f"x{lanes}"
        elif size >= prod(shape) > 0:  # narrow types may be packed
            self.constant = from_bytes(element_type, shape, elements, packed_booleans=False)
        self.description = f"{'an' if dtype[0] == 'i' else 'a'} {dtype} tensor of shape {tuple(shape)}"
        self.key = self.description + digest(elements)
        self.dtype, self.shape = dtype, shape
        self.mark = "tensor " + digest(data[: _HEADER.size] + self.key.encode())[1:]
        """Stands for it in the text, where it may be compared like any other string."""


def decode(blob: str) -> bytes:
    return a2b_base64(blob, strict_mode=True)


def cut_tensors(whole: Text) -> tuple[Text, dict[str, Tensor]]:
    """The text with a mark for each tensor, and the tensors by their marks."""
    text, end = whole.text, 0
    tensors: dict[str, Tensor] = {}
    edits = []
    while (start := text.find(_QUOTED_MAGIC, end) + 1) and (end := text.find('"', start)) > 0:
        end -= text[end - 1] == "\\"
        try:
            # JSON may escape a slash, and Python then escapes that backslash.
            tensor = Tensor(decode(text[start:end].replace("\\\\/", "/")))
        except (ValueError, struct.error):
            continue
        tensors[tensor.mark] = tensor
        edits.append((start, end, tensor.mark))
    return whole.replace(edits), tensors
