"""The table behind `metadata[key][index]`: a graph of TVM's objects in JSON, whose tensors are base64."""

from __future__ import annotations

import ast
import json
import struct
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.constant import Constant
from irgitdiff.ir.node import digest, shorten
from irgitdiff.languages.tvmscript.syntax import parse_python
from irgitdiff.languages.tvmscript.tensors import Tensor, decode

# The JSON does not say whether a number in a field is a value or the position of another node.
_VALUE_FIELDS = ("ndim", "vdevice_id")
_REFERENCE_FIELDS = (
    *("data", "ty", "struct_info_", "_checked_type_", "values", "shape", "dtype"),
    *("vdevice", "memory_scope", "target", "kind", "tag", "keys", "attrs", "host"),
)
_CONSTANTS = ("ir.GenericConst", "relax.expr.Constant")
_DAMAGE = (LookupError, TypeError, ValueError, AttributeError, struct.error)

Fact = tuple[int | None, str, str]
"""A plain value below a node: its index in a list, if any, its field, and its text."""
Content = tuple[str, frozenset[Fact]]


class _UnknownFieldError(Exception):
    pass


class MetadataEntry:
    """What one reference stands for."""

    def __init__(self, key: str, description: str, constant: Constant | None = None) -> None:
        self.key = key
        self.description = description
        self.constant = constant
        self.extra = ""
        """A key for what a tensor's entry says beyond its type, shape and value, such as a device."""


class Table:
    def __init__(self, statement: str, offset: int, tensors: dict[str, Tensor]) -> None:
        self._offset, self._tensors = offset, tensors
        self._entries: dict[tuple[str, int], MetadataEntry] = {}
        self._contents: dict[int, Content] = {}
        try:
            match parse_python(statement).body:
                case [ast.Assign(value=ast.Call(args=[ast.Constant(str(text))], keywords=[]))]:
                    self._graph: dict[str, Any] = json.loads(text)
            self._nodes: list[dict[str, Any]] = self._graph["nodes"]
            self._is_old = "root" in self._graph
            self._arrays = self._read_root()
        except (UnreadableError, *_DAMAGE):
            raise UnreadableError("its metadata is not TVM's JSON", offset) from None

    def _read_root(self) -> dict[str, list[int]]:
        root = self._nodes[self._graph["root" if self._is_old else "root_index"]]
        if self._is_old:
            keys, arrays = root.get("keys", []), root.get("data", [])
        else:
            keys, arrays = [self._nodes[key]["data"] for key in root["data"][::2]], root["data"][1::2]
        return {key: list(self._nodes[array]["data"]) for key, array in zip(keys, arrays, strict=True)}

    def entry(self, key: str, index: int) -> MetadataEntry:
        if (key, index) not in self._entries:
            try:
                self._entries[key, index] = self._read_entry(self._arrays[key][index])
            except _DAMAGE:
                raise UnreadableError(f"metadata[{key!r}][{index}] is missing or damaged", self._offset) from None
        return self._entries[key, index]

    def unused(self) -> Iterator[str]:
        """A key for each entry that nothing has asked for."""
        for key, array in self._arrays.items():
            yield from (self.entry(key, index).key for index in range(len(array)) if (key, index) not in self._entries)

    def _read_entry(self, position: int) -> MetadataEntry:
        kind, fields = self._kind_and_fields(position)
        blob = self._blob(fields) if kind in _CONSTANTS else None
        try:
            key, facts = self._content(position)
        except _UnknownFieldError:
            key, facts = f"{position}{self._whole_digest}", frozenset()
        if blob is None:
            return MetadataEntry(f"metadata {key}", f"an object of type {kind}")
        tensor = self._tensors.get(blob) or Tensor(decode(blob))
        entry = MetadataEntry(tensor.key, tensor.description, tensor.constant)
        if facts != _facts_of_type(tensor):
            entry.extra = key
        return entry

    def _kind_and_fields(self, position: int) -> tuple[str, Any]:
        node = self._nodes[position]
        if self._is_old:
            return node["type_key"], node.get("attrs", node.get("data") if "keys" not in node else node)
        return node["type"], node.get("data")

    def _blob(self, fields: dict[str, Any]) -> str | None:
        if self._is_old:
            return str(self._graph["b64ndarrays"][int(fields["data"])])
        kind, blob = self._kind_and_fields(fields["data" if "data" in fields else "value"])
        return blob if kind in ("ffi.Tensor", "ffi.NDArray") else None

    def _content(self, position: int) -> Content:
        """A key that does not depend on positions, and the values below, less locations and a constant's tensor."""
        if position not in self._contents:
            kind, fields = self._kind_and_fields(position)
            below: list[Content] = []
            if isinstance(fields, list):
                for index, (key, facts) in enumerate(map(self._inner_content, fields)):
                    below.append((key, frozenset((index, *fact[1:]) for fact in facts)))
            elif isinstance(fields, dict):
                has_tensor = kind in _CONSTANTS and self._blob(fields) is not None
                for name, value in sorted(fields.items()):
                    if name != "span" and not (has_tensor and name in ("data", "value")):
                        key, facts = self._field(kind, name, value, is_boxed="ty" in fields)
                        below.append((f"{name}={key}", facts))
            elif fields is not None:
                below = [_plain("value", fields)]
            elif len(self._nodes[position]) > 1:
                below = [_plain("node", json.dumps(self._nodes[position], sort_keys=True))]
            key = shorten(f"{kind!r}({', '.join(key for key, _ in below)})")
            self._contents[position] = key, frozenset().union(*(facts for _, facts in below))
        return self._contents[position]

    def _inner_content(self, position: int) -> Content:
        if self._kind_and_fields(position)[0] in _CONSTANTS:
            raise _UnknownFieldError  # its tensor would be left out
        return self._content(position)

    def _field(self, kind: str, name: str, value: Any, *, is_boxed: bool) -> Content:
        is_number = value.isdigit() if self._is_old else isinstance(value, int) and not isinstance(value, bool)
        if name in _VALUE_FIELDS or (name == "value" and kind.endswith(("IntImm", "FloatImm")) and not is_boxed):
            return _plain(name, value)
        if is_number and (name in _REFERENCE_FIELDS or (name == "value" and is_boxed and kind.startswith("ir."))):
            return self._inner_content(int(value))
        if isinstance(value, list | dict) or is_number:
            raise _UnknownFieldError
        return _plain(name, value)

    @cached_property
    def _whole_digest(self) -> str:
        return digest(json.dumps([self._nodes, self._graph.get("b64ndarrays")]).encode())


def _plain(field: str, value: object) -> Content:
    return shorten(repr(value)), frozenset([(None, field, str(value))])


def _facts_of_type(tensor: Tensor) -> set[Fact]:
    """Those of the type that TVM gives a tensor, in each layout of the table."""
    facts: set[Fact] = {(None, "dtype", tensor.dtype), (None, "ndim", str(len(tensor.shape)))}
    for axis, size in enumerate(tensor.shape):
        facts |= {(axis, "dtype", "int64"), (axis, "value", str(size))}
    return facts
