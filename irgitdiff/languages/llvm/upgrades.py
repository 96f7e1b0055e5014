"""Gives the old spellings of an attribute the key of the one that LLVM's readers put in their place."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import reduce
from operator import and_

from irgitdiff.ir.node import ATTRIBUTE, Node

_ACCESSES = ("none", "read", "write", "readwrite")
"""By their bits."""
_OLD_MEMORY = {
    # What each allows of arguments' memory, of inaccessible memory, and of all other.
    "readnone": (0, 0, 0),
    "readonly": (1, 1, 1),
    "writeonly": (2, 2, 2),
    "argmemonly": (3, 0, 0),
    "inaccessiblememonly": (0, 3, 0),
    "inaccessiblemem_or_argmemonly": (3, 3, 0),
}
_ALL_FRAMES, _NON_LEAF_FRAMES, _VALID_NULL = (
    "no-frame-pointer-elim",
    "no-frame-pointer-elim-non-leaf",
    "null-pointer-is-valid",
)
SUCCESSORS = dict.fromkeys(_OLD_MEMORY, "memory") | {
    "nocapture": "captures",
    _ALL_FRAMES: "frame-pointer",
    _NON_LEAF_FRAMES: "frame-pointer",
    _VALID_NULL: "null_pointer_is_valid",
}
"""The label of each old attribute, with that of the new one."""

KEY_OF_SPELLING = {
    "nocapture": "captures(none)",
    "uwtable(async)": "uwtable",
    f'"{_VALID_NULL}"="true"': "null_pointer_is_valid",
}
_ARGUMENTS = re.compile(r"(?:(\w+):)?(none|read|write|readwrite)")


def key_of_call_form(word: str, arguments: Sequence[Sequence[Node]]) -> str | None:
    """For `word(a, b: c)`, given each argument's tokens. None if it has no other spelling."""
    if word not in ("memory", "captures", "uwtable", "vscale_range"):
        return None
    if any(node.children or node.holes or node.identities for argument in arguments for node in argument):
        return None
    texts = ["".join([node.key for node in argument]) for argument in arguments]
    if word == "memory":
        found = [(match[1] or "", match[2]) for text in texts if (match := _ARGUMENTS.fullmatch(text))]
        accesses = dict(found)
        if len(accesses) == len(texts) and all(location for location, _ in found[1:]):
            return _memory_key(accesses.pop("", "none"), accesses)
    if word == "vscale_range" and len(texts) == 1:
        texts *= 2
    spelling = f"{word}({', '.join(texts)})"
    return KEY_OF_SPELLING.get(spelling, spelling)


def _memory_key(default: str, accesses: dict[str, str]) -> str:
    others = [f"{location}: {access}" for location, access in sorted(accesses.items()) if access != default]
    return f"memory({', '.join([default] * (default != 'none' or not others) + others)})"


def of_function(nodes: list[Node]) -> list[Node]:
    """For a header, a call or an attribute group. On a parameter, `readonly` and its kin are not old."""
    old = [node for node in nodes if node.label in SUCCESSORS]
    if not old:
        return nodes
    labels = {node.label for node in nodes}
    memory = [node for node in old if node.key in _OLD_MEMORY]
    if memory and "memory" not in labels:
        allowed = zip(*[_OLD_MEMORY[node.key] for node in memory], strict=True)
        arguments, inaccessible, other = (_ACCESSES[reduce(and_, bits)] for bits in allowed)
        nodes = _merged(nodes, memory, _memory_key(other, {"argmem": arguments, "inaccessiblemem": inaccessible}))
    frames = [node for node in old if node.label in (_ALL_FRAMES, _NON_LEAF_FRAMES)]
    if frames and "frame-pointer" not in labels and len({node.label for node in frames}) == len(frames):
        is_all = any(node.key == f'"{_ALL_FRAMES}"="true"' for node in frames)
        kept = "all" if is_all else "non-leaf" if _NON_LEAF_FRAMES in labels else "none"
        nodes = _merged(nodes, frames, f'"frame-pointer"="{kept}"')
    return nodes


def _merged(nodes: list[Node], old: list[Node], key: str) -> list[Node]:
    """One attribute keeps its name, so that a setting can still name it. Several take the new one."""
    merged = Node(ATTRIBUTE, key, old[0].start, old[-1].end)
    merged.label = old[0].label if len(old) == 1 else SUCCESSORS[old[0].label]
    return [merged if node is old[0] else node for node in nodes if node not in old[1:]]
