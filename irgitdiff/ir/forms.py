"""The forms in which IR is saved that no reader takes, known by their first bytes."""

from __future__ import annotations

GZIP = "gzip data"
BITCODE = "LLVM bitcode"
BYTECODE = "MLIR bytecode"
STABLEHLO = "a StableHLO portable artifact"
PADDLE = "a saved Paddle program"
TVM = "a saved TVM object"
UTF16 = "UTF-16 text (save it as UTF-8)"

OF_IR = (BITCODE, BYTECODE, STABLEHLO, PADDLE, TVM)
GZIP_EXTENSION = ".gz"
ENOUGH_BYTES = 64  # every form shows within them

_STARTS = {
    GZIP: (b"\x1f\x8b",),
    BITCODE: (b"BC\xc0\xde", b"\xde\xc0\x17\x0b"),  # the second is Apple's wrapper
    BYTECODE: (b"ML\xefR",),
    UTF16: (b"\xff\xfe", b"\xfe\xff"),
    PADDLE: (b'{"base_code":',),
    TVM: (b'{"root_index":', b'{"root":'),
}


def form_of(data: bytes | bytearray) -> str:
    """Nothing for plain text, and for unknown data."""
    head = bytes(data[:ENOUGH_BYTES])
    if head.startswith(b"{"):
        head = b"".join(head.split())
    form = next((form for form, starts in _STARTS.items() if head.startswith(starts)), "")
    if form == TVM and b'"nodes":' not in head:
        return ""
    return STABLEHLO if form == BYTECODE and b"StableHLO_v" in head else form  # which names its producer


def unzipped_name(path: str) -> str:
    return path[: -len(GZIP_EXTENSION)] if path.lower().endswith(GZIP_EXTENSION) else path
