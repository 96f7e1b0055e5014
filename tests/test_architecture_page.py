"""The table in docs/architecture.md is what the stages really give."""

from pathlib import Path

from irgitdiff.engine import compare_sources
from irgitdiff.ir.node import HOLE
from irgitdiff.ir.pairing import UNPAIRED
from irgitdiff.ir.source import Source
from irgitdiff.settings import Settings

ROOT = Path(__file__).parent.parent


def table_rows(name, side):
    document = side.document
    for row, shape in enumerate(document.shapes):
        slots = document.slots(row)
        numbers = [" ".join(map(str, column)) for column in (slots, (document.targets[slot] for slot in slots))]
        partner = "none" if side.partners[row] == UNPAIRED else side.partners[row]
        yield f"| {name} | {row} | `{shape.text.strip().replace(HOLE, '_')}` | {' | '.join(numbers)} | {partner} |"


def test_the_traced_function():
    paths = [ROOT / "examples" / "small" / f"{side}.mlir" for side in ("before", "after")]
    pairing = compare_sources(*(Source(path.read_text("utf-8"), path.name) for path in paths), Settings()).pairing
    table = "\n".join([*table_rows("before", pairing.before), *table_rows("after", pairing.after)])
    assert table in (ROOT / "docs" / "architecture.md").read_text("utf-8")
