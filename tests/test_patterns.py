"""Before Python 3.11.5, and so in Debian 12, a possessive group keeps what its last, failed turn had consumed.

A final alternative that never matches, `|(?!)`, puts the position back.
"""

import re
from pathlib import Path

import irgitdiff

UNGUARDED = re.compile(r"(?<!\\)(?<!\|\(\?!\))\)(?:[*+?]|\{+[\d,]+\}+)\+")


def test_every_possessive_group_ends_in_an_alternative_that_fails():
    assert UNGUARDED.search("(?:ab?c)*+")
    sources = Path(irgitdiff.__file__).parent.rglob("*.py")
    assert [line for path in sources for line in path.read_text("utf-8").splitlines() if UNGUARDED.search(line)] == []
