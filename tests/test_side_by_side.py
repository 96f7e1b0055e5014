import re
from pathlib import Path

import pytest
from carets import columns, function
from repository import Folder

from irgitdiff import IrGitDiffError, compare

PAIRS = sorted(Path(__file__).parent.glob("pairs/*/*.before.*"))
BEFORE = function("%0 = arith.addi %a, %b : i32", "%1 = arith.muli %0, %a : i32")
AFTER = function("%x = arith.addi %a, %b : i32", "%y = arith.muli %x, %b : i32")


def report(before, after, width=120, **style):
    return compare(before, after).report(layout="side-by-side", width=width, **style)


def halves(text):
    """Of the lines that have both columns, at a width of 120."""
    lines = [columns(line) for line in text.splitlines() if re.match(r"[ \d]+ [|~+>-] ", line)]
    return [("".join(line[:61]).rstrip(), "".join(line[61:]).rstrip()) for line in lines]


def test_each_side_has_its_own_names_and_carets():
    rows = halves(report(BEFORE, AFTER))
    assert rows[0] == ("2 |   %0 = arith.addi %a, %b : i32", "2 |   %x = arith.addi %a, %b : i32")
    assert rows[1] == ("3 ~   %1 = arith.muli %0, %a : i32", "3 ~   %y = arith.muli %x, %b : i32")
    assert (rows[2][0].index("--"), rows[2][1].index("^^")) == (rows[1][0].index("%a"), rows[1][1].index("%b"))


def test_a_run_that_went_stands_beside_the_one_that_came():
    before, after = (function(*(f'"{name}.op{n}"() : () -> ()' for n in range(3))) for name in ("old", "new"))
    rows = [row for row in halves(report(before, after)) if '"old.' in row[0]]
    assert [('"new.' in right) for _, right in rows] == [True] * 3


def test_a_long_new_line_goes_on_in_its_column_and_loses_nothing():
    op = '"demo.op"() {note = "' + "日本 word " * 25 + 'end"} : () -> ()'
    pieces = [right[4:].strip() for _, right in halves(report(function(), function(op))) if right[2:3] == "+"]
    assert len(pieces) > 3 and "".join(pieces).replace(" ", "") == op.replace(" ", "")


def test_a_narrow_window_gets_one_column():
    assert report(BEFORE, AFTER, width=119) == compare(BEFORE, AFTER).report(width=119)


def test_an_unknown_layout_is_refused():
    with pytest.raises(IrGitDiffError, match="side-by-side"):
        compare(BEFORE, AFTER).report(layout="split")


def test_the_configuration_chooses_it_for_the_terminal_alone(tmp_path):
    folder = Folder(tmp_path)
    folder.write({"a.mlir": BEFORE, "b.mlir": AFTER, ".irgitdiff.toml": 'layout = "side-by-side"\n'})
    old_line = "%1 = arith.muli %0, %a"
    assert old_line in folder.irgitdiff("diff", "a.mlir", "b.mlir").stdout
    assert old_line not in folder.irgitdiff("diff", "--layout", "unified", "a.mlir", "b.mlir").stdout
    assert old_line not in folder.irgitdiff("diff", "--format", "markdown", "a.mlir", "b.mlir").stdout


@pytest.mark.parametrize("path", PAIRS, ids=lambda path: f"{path.parent.name}/{path.name.split('.')[0]}")
def test_it_fits_has_every_finding_and_differs_in_colour_only_by_escapes(path):
    result = compare(path, Path(str(path).replace(".before.", ".after.")))
    text = result.report(layout="side-by-side", width=120)
    assert all(len(columns(line)) <= 120 for line in text.splitlines() if re.match(r"[ \d]+ [|~+>=v-] ", line))
    codes = r"(?:error|remark)\[[\w-]+\]"
    assert sorted(re.findall(codes, text)) == sorted(re.findall(codes, result.report(width=120)))
    assert re.sub(r"\x1b\[\d+m", "", result.report(layout="side-by-side", width=120, color=True)) == text
