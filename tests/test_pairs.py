"""Each folder of `pairs/` has files NAME.before.EXT and NAME.after.EXT, and the report due in NAME.expected."""

from pathlib import Path

import pytest

from irgitdiff.engine import compare_sources
from irgitdiff.ir.source import Source
from irgitdiff.render.style import Style
from irgitdiff.render.text import render_comparison
from irgitdiff.settings import Settings

PAIRS = sorted(Path(__file__).parent.glob("pairs/*/*.before.*"))
each_pair = pytest.mark.parametrize("path", PAIRS, ids=lambda path: f"{path.parent.name}/{path.name.split('.')[0]}")


def sources(path):
    other = path.with_name(path.name.replace(".before.", ".after."))
    return [Source.from_bytes(file.read_bytes(), file.name) for file in (path, other)]


@each_pair
def test_report_is_as_expected(path, request):
    report = render_comparison(compare_sources(*sources(path), Settings()), Style(width=120))
    expected = path.with_name(path.name.split(".")[0] + ".expected")
    if request.config.getoption("--update-expected"):
        expected.write_text(report, encoding="utf-8")
    assert report == expected.read_text(encoding="utf-8")


@each_pair
def test_swapping_the_sides_keeps_the_verdict(path):
    before, after = sources(path)
    assert compare_sources(before, after, Settings()).equal == compare_sources(after, before, Settings()).equal


def test_the_readmes_example_shows_what_its_picture_does():
    root = Path(__file__).parent.parent
    pair = [Source.from_bytes((root / "examples" / f"{side}.mlir").read_bytes()) for side in ("before", "after")]
    messages = [mismatch.message for mismatch in compare_sources(*pair, Settings()).mismatches]
    assert messages == ["math.floor was inserted before arith.addf", "the operands of arith.subf were swapped"]
    assert all(message in (root / "docs" / "comparison.svg").read_text("utf-8") for message in messages)
