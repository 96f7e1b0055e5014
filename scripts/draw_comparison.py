"""Draws docs/comparison.svg, the README's picture, from the real output of git and irgitdiff on the example pair."""

import re
import subprocess
import sys
from html import escape
from pathlib import Path

ROOT = Path(__file__).parent.parent
FILES = ["before.mlir", "after.mlir"]
COLOURS = {"31": "#ff7b72", "32": "#56d364", "33": "#e3b341", "34": "#79c0ff", "36": "#76e3ea"}
FOREGROUND = "#e6edf3"
CELL_WIDTH, LINE_HEIGHT, MARGIN = 7.8, 17, 16


def output(*command: str) -> list[str]:
    done = subprocess.run([*command, *FILES], cwd=ROOT / "examples", capture_output=True, text=True, check=False)
    return done.stdout.splitlines()


def draw_line(line: str, left: float, top: float) -> tuple[str, int]:
    """Its SVG, and its width in characters. Each run is placed by its column, whatever the reader's font."""
    spans, colour, weight, column = [], FOREGROUND, "normal", 0
    for codes, text in re.findall(r"\x1b\[([\d;]*)m|([^\x1b]+)", line):
        for code in [] if text else codes.split(";"):
            colour = COLOURS.get(code, FOREGROUND if code in ("", "0", "39") else colour)
            weight = "bold" if code == "1" else "normal" if code in ("", "0", "22") else weight
        if words := text.strip():
            x = left + (column + text.index(words)) * CELL_WIDTH
            place = f'x="{x:.1f}" y="{top}" textLength="{len(words) * CELL_WIDTH:.1f}"'
            spans.append(f'<text {place} fill="{colour}" font-weight="{weight}">{escape(words)}</text>')
        column += len(text)
    return "".join(spans), column


def main() -> None:
    panes = [
        [
            "\x1b[33m$ git diff --no-index before.mlir after.mlir",
            *output("git", "diff", "--no-index", "--no-ext-diff", "--color=always", "-U1"),
        ],
        ["\x1b[33m$ irgitdiff diff before.mlir after.mlir"],
    ]
    panes[1] += output(sys.executable, "-m", "irgitdiff", "diff", "--color=always", "--width=110")
    drawn, left = [], float(MARGIN)
    for pane in panes:
        lines = [draw_line(line, left, MARGIN + LINE_HEIGHT * row) for row, line in enumerate(pane, 1)]
        drawn += [svg for svg, _ in lines if svg]
        left += max(width for _, width in lines) * CELL_WIDTH + 2 * MARGIN
    height = 2 * MARGIN + LINE_HEIGHT * max(map(len, panes))
    (ROOT / "docs" / "comparison.svg").write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {left:.0f} {height}" xml:space="preserve"'
        ' font-family="ui-monospace, Menlo, Consolas, DejaVu Sans Mono, monospace" font-size="13">\n'
        '<rect width="100%" height="100%" rx="8" fill="#0d1117"/>\n' + "\n".join(drawn) + "\n</svg>\n"
    )


if __name__ == "__main__":
    main()
