"""Measures the review page against its limits, and prints a Markdown table. The exit status is 1 if one is missed.

Without arguments it generates a commit and a pass log. It needs Playwright, and `chromium` on the PATH.
"""

from __future__ import annotations

import argparse
import resource
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from inputs import write_input
from measure import ENVIRONMENT
from playwright.sync_api import Browser, Page, sync_playwright

MOST_MEGABYTES, MOST_SECONDS_TO_OPEN, MOST_MILLISECONDS_A_CLICK, MOST_TIMES_THE_TEXT = 30, 2, 100, 2
COLUMNS = ["Input", "Text", "With the page", "Ratio", "Size", "Opens in", "Of that, CPU", "Slowest click", "Most CPU"]
CHAPTERS_VISITED = 4
CLICKS_IN_A_CHAPTER = ["td.a + td [data-thing]", ".gap button:last-of-type", ".gap button"]
_CLICK = """async (element) => {
    const start = performance.now();
    element.click();
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - start;
}"""


def processor_seconds(arguments: list[str]) -> float:
    """Of all workers together, so the number of cores does not matter."""
    start = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run([sys.executable, "-m", "irgitdiff", *arguments], env=ENVIRONMENT, stdout=subprocess.DEVNULL)
    if done.returncode not in (0, 1):
        sys.exit(f"irgitdiff {' '.join(arguments)} exited with {done.returncode}")
    end = resource.getrusage(resource.RUSAGE_CHILDREN)
    return end.ru_utime + end.ru_stime - start.ru_utime - start.ru_stime


def slowest_click(page: Page, worked: Callable[[], float]) -> tuple[float, float]:
    """Milliseconds to the next frame, and of CPU: sorting, going to a chapter, following a value, opening context."""
    anchors = page.eval_on_selector_all(".chapter", "chapters => chapters.map((chapter) => chapter.id)")
    selectors = ["#functions th button"]
    for anchor in anchors[:: max(len(anchors) // CHAPTERS_VISITED, 1)]:
        selectors += [f'#contents a[href="#{anchor}"]', *(f'[id="{anchor}"] {one}' for one in CLICKS_IN_A_CHAPTER)]
    times = []
    for selector in selectors:
        page.wait_for_timeout(300)
        if element := page.query_selector(selector):
            start = worked()
            times.append((element.evaluate(_CLICK), (worked() - start) * 1000))
    return max(wall for wall, _ in times), max(processor for _, processor in times)


def visit(browser: Browser, file: Path) -> tuple[float, ...]:
    """The seconds to its first frame with everything loaded, those that its main thread worked, and a click's time."""
    with browser.new_page(viewport={"width": 1400, "height": 900}) as page:
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})

        def worked() -> float:
            metrics = session.send("Performance.getMetrics")["metrics"]
            return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

        start = time.perf_counter()
        page.goto(file.as_uri())
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        opened = time.perf_counter() - start
        return opened, worked(), *slowest_click(page, worked)


def row(browser: Browser, arguments: list[str], file: Path, runs: int) -> tuple[list[str], bool]:
    writes = [[processor_seconds(one) for one in (arguments, [*arguments, f"--html={file}"])] for _ in range(runs)]
    text, both = map(median, zip(*writes, strict=True))
    opened, worked, click, click_worked = map(
        median, zip(*(visit(browser, file) for _ in range(max(runs, 3))), strict=True)
    )
    size = file.stat().st_size / 1e6
    limited = [
        (f"{both / text:.1f}x", both / text <= MOST_TIMES_THE_TEXT),
        (f"{size:.1f} MB", size < MOST_MEGABYTES),
        (f"{opened:.2f} s", opened < MOST_SECONDS_TO_OPEN),
        (f"{worked:.2f} s", True),
        (f"{click:.0f} ms", click < MOST_MILLISECONDS_A_CLICK),
        (f"{click_worked:.0f} ms", True),
    ]
    cells = [figure if is_met else f"{figure} (**missed**)" for figure, is_met in limited]
    return [f"{text:.2f} s", f"{both:.2f} s", *cells], all(is_met for _, is_met in limited)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--diff", nargs=2, metavar=("BEFORE", "AFTER"), help="two files or folders of your own")
    parser.add_argument("--passes", metavar="LOG", help="a pass log of your own")
    parser.add_argument("--runs", type=int, default=3, metavar="N", help="runs of each (default: 3)")
    options = parser.parse_args()
    chromium = shutil.which("chromium") or parser.error("found no chromium on the PATH")
    with TemporaryDirectory() as scratch, sync_playwright() as driver:
        root, folders, log = Path(scratch), options.diff, options.passes
        if not folders and not log:
            commit, logs = (write_input(root, name, 1) for name in ("llvm-files", "mlir-log"))
            folders, log = [str(commit.folder / side) for side in ("before", "after")], logs.folder / logs.pairs[0][1]
        commands = {"files": folders and ["diff", *folders], "pass log": log and ["passes", str(log), "--diff"]}
        browser = driver.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])
        print(f"| {' | '.join(COLUMNS)} |\n|---|{'--:|' * (len(COLUMNS) - 1)}")
        is_all_met = True
        for name, arguments in commands.items():
            if arguments:
                cells, is_met = row(browser, arguments, root / "page.html", options.runs)
                print(f"| {name} | {' | '.join(cells)} |", flush=True)
                is_all_met &= is_met
    return int(not is_all_met)


if __name__ == "__main__":
    sys.exit(main())
