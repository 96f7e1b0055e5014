"""What is left of a symbol's name without the parts that a build makes up."""

from __future__ import annotations

import re
from functools import lru_cache

from irgitdiff.ir.document import bare_name

_RUST_LEGACY_HASH = r"(?<=17h)[0-9a-f]{16}(?=E)"
# Eight digits are the shortest hash in use, and more than a word or a size has.
_HEX_WORD = r"(?<![0-9A-Za-z])(?=[a-f]*[0-9])[0-9a-f]{8,}(?![0-9A-Za-z])"
# A crate's hash varies in length, and then the offsets in back references do too.
_RUST_V0_HASH = r"(?<=Cs)[0-9A-Za-z]{1,11}(?=_)|(?<=B)[0-9A-Za-z]{0,3}(?=_)"
_RUST_V0_PREFIXES = ("_R", "__R")
_NUMBER_TYPE = r"(?<=_)(?:b?f|[iu]|fp|b?float|u?int)(?:8|16|32|64)(?![0-9A-Za-z])"
_COUNTER = r"[._$-]?[0-9]+(?![0-9A-Za-z])"
"""At the end of any word, as in `fused_add1_relu2`."""
_VOLATILE = "\0"
_NAMES_KEPT = 1 << 15  # bounds the memory of a long-lived process


def without_hashes(name: str, volatile: tuple[str, ...]) -> str:
    """`volatile` has the user's own patterns."""
    name = bare_name(name)
    for pattern in volatile:
        name = re.sub(pattern, "", name)
    if name.startswith(_RUST_V0_PREFIXES):
        name = re.sub(_RUST_V0_HASH, _VOLATILE, name)
    return re.sub(f"{_RUST_LEGACY_HASH}|{_HEX_WORD}", _VOLATILE, name)


@lru_cache(maxsize=_NAMES_KEPT)
def stem(name: str, volatile: tuple[str, ...]) -> str:
    """Without counters too."""
    return re.sub(f"({_NUMBER_TYPE})|[._$-]?{_VOLATILE}|{_COUNTER}", r"\1", without_hashes(name, volatile))
