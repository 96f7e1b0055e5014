"""The review page as it is written. test_page_in_browser.py has what its script does."""

import re
import sys
from pathlib import Path

import pytest
from pages import (
    AFTER,
    BEFORE,
    BRANCHING,
    GUARDED,
    HOSTILE,
    lines_in,
    long_function,
    markup_of,
    opened,
    page_of,
    text_of,
    unpacked,
    weights,
)
from repository import Folder, Repository

import irgitdiff
from irgitdiff.render.html import listed
from irgitdiff.render.html import page as page_module

TESTS = Path(__file__).parent
PAIRS = sorted(TESTS.glob("pairs/*/*.before.*"))


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path).write({"a.mlir": BEFORE, "b.mlir": AFTER})


def test_the_page_comes_beside_the_usual_output(folder):
    plain, done = (folder.irgitdiff("diff", "a.mlir", "b.mlir", *more) for more in ([], ["--html=out/page.html"]))
    assert (done.returncode, done.stdout, done.stderr) == (1, plain.stdout, "")
    page = markup_of(folder.read("out/page.html"))
    assert (4, "+", "  %2 = math.absi %1 : i32") in lines_in(page, "a")
    assert "<ins>%2</ins>" in page and "<del>%1</del>" in page and "error[op-added]" in page


def test_a_run_without_a_page_imports_none_of_it(folder):
    imports = folder.run(sys.executable, "-X", "importtime", "-m", "irgitdiff", "diff", "--stat", "a.mlir", "b.mlir")
    assert "irgitdiff.render.overview" in imports.stderr
    assert not re.search(r"render\.html|cli\.page|webbrowser", imports.stderr)


def test_a_file_to_compare_is_not_overwritten(folder):
    done = folder.irgitdiff("diff", "--html", "a.mlir", "b.mlir")
    assert done.returncode == 2 and "a.mlir is not HTML" in done.stderr and folder.read("a.mlir") == BEFORE


def test_trouble_reaches_the_page(folder):
    assert folder.irgitdiff("diff", "a.mlir", "gone.mlir", "--html=p.html").returncode == 2
    assert re.search("could not be compared.*gone.mlir", text_of(markup_of(folder.read("p.html"))), re.DOTALL)


def test_a_log_that_cannot_be_read_leaves_no_earlier_page(folder):
    assert folder.write({"p.html": "<p>stale"}).irgitdiff("passes", "gone.log", "--html=p.html").returncode == 2
    assert "gone.log" in folder.read("p.html") and "stale" not in folder.read("p.html")


def test_open_hands_the_browser_a_private_file(folder):
    folder.write({"browser": '#!/bin/sh\necho "$1" > opened\n'}).path.joinpath("browser").chmod(0o755)
    environment = {"BROWSER": str(folder.path / "browser"), "TMPDIR": str(folder.path)}
    assert folder.irgitdiff("diff", "a.mlir", "b.mlir", "--open", env=environment).stderr == ""
    (page,) = folder.path.glob("irgitdiff-*.html")
    assert folder.read("opened").strip() == page.as_uri() and page.stat().st_mode & 0o077 == 0
    done = folder.irgitdiff("diff", "a.mlir", "b.mlir", "--open", "--html=p.html", env={"TERM": "", "PATH": ""})
    assert done.returncode == 1 and "found no browser to show p.html" in done.stderr


def test_workers_give_the_page_that_one_process_does(tmp_path):
    files = {f"f{n}.mlir": BEFORE for n in range(4)} | {"g.ll": BRANCHING}
    repository = Repository(tmp_path, files).write(dict.fromkeys(files, AFTER) | {"g.ll": GUARDED})
    for jobs in (1, 2):
        assert repository.irgitdiff("report", f"--jobs={jobs}", f"--html={jobs}.html").returncode == 1
    page = repository.read("2.html")
    assert page == repository.read("1.html")
    assert "math.absi added at 4 places in 4 files" in text_of(page)
    assert [bool(is_open) for is_open in re.findall(r'data-digest="\w+"( open)?', page)] == [1, 0, 0, 0, 1]


@pytest.mark.parametrize("before", PAIRS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_opened_whole_it_has_each_line_of_both_files(before):
    after = before.with_name(before.name.replace(".before.", ".after."))
    page = page_of(before, after)
    if unpacked(page, "context"):
        in_place = re.sub(r'<section><h3 class="finding sweep.*?</section>', "", opened(page))
        old, new = (path.read_text("utf-8").removesuffix("\n").split("\n") for path in (before, after))
        assert [number for number, _, _ in lines_in(in_place, "a")] == list(range(1, len(new) + 1))
        assert {n for n, line in enumerate(old, 1) if line.strip()} <= {n for n, _, _ in lines_in(in_place, "b")}
    markup = markup_of(page)
    anchors = re.findall(r' id="([^"]+)"', markup)
    assert len(anchors) == len(set(anchors)) and set(re.findall(r'href="#([^"]+)"', markup)) <= set(anchors)


def test_a_repeat_is_folded_and_opens_with_its_marks():
    body = "".join(f'  %{n} = "test.op{n}"(%a) {{eps = 1 : i32}} : (i32) -> i32\n' for n in range(30))
    before = f"func.func @f(%a: i32) {{\n{body}  return\n}}\n"
    page = page_of(before, before.replace("eps = 1", "eps = 2").replace("return", '"test.new"() : () -> ()\n  return'))
    assert markup_of(page).count("<ins>2</ins>") < 4
    assert {number for number, sign, _ in lines_in(opened(page), "a") if sign == "+"} == set(range(2, 33))
    assert opened(page).count("<ins>2</ins>") > 25


def test_a_move_links_its_two_ends():
    before = long_function(count=40)
    line = '  %5 = "test.op5"(%a) : (i32) -> i32\n'
    page = markup_of(page_of(before, before.replace(line, "").replace("  %r =", f"{line}  %r =")))
    ends = re.findall(r'<tr class="move \w+" id="([^"]+)"><td colspan=4><a href="#([^"]+)">\S+ ([^<]+)', page)
    assert [words for _, _, words in ends] == ["old line 7 moved to line 41", "moved from old line 7"]
    assert ends[0][:2] == ends[1][1::-1]


def test_a_line_that_another_page_had_leads_to_its_own_definition():
    def definitions(value):
        body = 'func.func @f() {\n  "test.use"() {table = #table} : () -> ()\n  return\n}\n'
        before = (f"#table = dense<{value}> : tensor<200xi32>\n" if value else "") + body
        (facts,) = unpacked(page_of(before, before.replace("  return", '  "test.new"() : () -> ()\n  return')), "facts")
        return {definition[:24] for definition in facts["definitions"]}

    assert definitions("") == set()
    assert definitions([1] * 200) == {"#table = dense<[1, 1, 1,"}
    assert definitions([2] * 200) == {"#table = dense<[2, 2, 2,"}
    assert definitions("") == set()


def test_one_graph_has_both_versions():
    ((graph,),) = (facts["graphs"] for facts in unpacked(page_of(BRANCHING, GUARDED), "facts"))
    names = [block["name"] for block in graph["blocks"]]
    states = {block["name"]: block["state"] for block in graph["blocks"]}
    assert states == {"%entry": "same", "%zero": "changed", "%trap": "added", "%done": "same"}
    assert {(names[start], names[end]): state for start, end, state in graph["edges"]} == {
        ("%entry", "%zero"): "same",
        ("%zero", "%trap"): "added",
        ("%entry", "%done"): "same",
        ("%zero", "%done"): "removed",
    }


def test_a_large_graph_folds_what_is_far_from_the_change():
    blocks = "".join(f"b{n}:\n  store i32 {n}, ptr %p\n  br label %b{n + 1}\n" for n in range(100))
    before = f"define void @f(ptr %p) {{\n{blocks}b100:\n  ret void\n}}\n"
    ((graph,),) = (facts["graphs"] for facts in unpacked(page_of(before, before.replace("i32 50", "i32 500")), "facts"))
    names = [block["name"] for block in graph["blocks"]]
    assert names == ["49 unchanged blocks", "%b49", "%b50", "%b51", "49 unchanged blocks"]


def test_the_layout_library_comes_with_its_licence_and_only_if_needed():
    assert "Permission is hereby granted" in page_of(BRANCHING, GUARDED)
    assert "var dagre" in page_of(BRANCHING, GUARDED) and "var dagre" not in page_of(BEFORE, AFTER)


def test_a_tensor_shows_where_and_how_much_it_differs():
    old = [float(n) for n in range(32)]
    new = [*old[:9], 9.5, 10.5, *old[11:31], float("nan")]
    page = page_of(weights(old, "4x8"), weights(new, "4x8"))
    where, errors = re.findall("<figure>(.*?)</figure>", page)
    assert re.findall(r"M(\d+) (\d+)", where) == [("20", "20"), ("40", "20"), ("140", "60")]
    assert re.findall("<text[^>]*>([^<]*)", errors) == ["NaN or infinite", "1", "1e-1 to 1e0", "2"]
    tolerant = irgitdiff.compare(weights(old, "4x8"), weights(new, "4x8"), atol=1).html()
    assert "NaN or infinite" in tolerant and "1e-1 to 1e0" not in tolerant


def test_a_huge_line_is_cut_around_its_change():
    before = f'func.func @f() {{\n  "test.op"() {{text = "{"ab " * 50_000}"}} : () -> ()\n  return\n}}\n'
    page = markup_of(page_of(before, before.replace('"}', 'END"}')))
    assert len(page) < 20_000 and re.search("<ins>[^<]*END", page)


def test_context_far_from_a_change_is_left_out_and_counted():
    page = page_of(long_function(count=5000), long_function("arith.subi", 5000))
    shown = [number for number, _, _ in lines_in(opened(page), "a")]
    assert {1, *range(4500, 5005)} <= set(shown)
    assert f"leaves out {5004 - len(shown):,} lines" in page


def test_past_its_size_it_drops_context_and_then_listings(monkeypatch):
    before, after = long_function(), long_function("arith.subi")
    whole = page_of(before, after)
    monkeypatch.setattr(page_module, "MOST_BYTES", page_module._OWN_BYTES + len(markup_of(whole)) + 1000)
    lean = page_of(before, after)
    assert not unpacked(lean, "context") and "arith.subi" in text_of(lean) and "leaves out 299 lines" in lean
    monkeypatch.setattr(page_module, "MOST_BYTES", page_module._OWN_BYTES)
    bare = page_of(before, after)
    assert not lines_in(bare, "a") and "The changes of 1 comparison are left out" in bare and "1 error" in bare


def test_a_listing_that_is_too_long_stops_and_says_where(monkeypatch):
    before, after = long_function(count=0), long_function(count=300)
    monkeypatch.setattr(listed, "_LINES_AT_ONCE", 100)
    monkeypatch.setattr(listed, "_MOST_LISTED", 1)
    page = page_of(before, after)
    assert [number for number, _, _ in lines_in(markup_of(page), "a")] == list(range(1, 101))
    assert "The findings from line 101 on are left out" in page
    signs = {number: sign for number, sign, _ in lines_in(opened(page), "a")}
    assert signs[100] == signs[101] == signs[300] == "+"


def test_the_sentences_of_findings_count_towards_a_listings_length(monkeypatch):
    before, after = ("".join(f"x.op{n} {{a{n} = {value}}}\n" for n in range(400)) for value in ("1", '"b"'))
    monkeypatch.setattr(listed, "_LINES_AT_ONCE", 10)
    monkeypatch.setattr(listed, "_MOST_LISTED", 50_000)
    rows = re.findall(
        r"<table class=.lines.*?</table>", markup_of(irgitdiff.compare(before, after, language="mlir").html())
    )
    assert 45_000 < sum(map(len, rows)) < 56_000


def test_text_stays_text(tmp_path):
    quoted = HOSTILE.replace('"', "'")
    before = f'func.func @"{quoted}"() {{\n  "test.op"() {{a = "{quoted}"}} : () -> () // \x1b\u202e\udcff\n}}\n'
    name = HOSTILE.replace("/", "") + ".mlir"
    folder = Folder(tmp_path).write({f"a/{name}": before, f"b/{name}": before.replace('a = "', 'a = "<img>')})
    folder.write({"a/x.mlir": BEFORE, "b/x.mlir": AFTER}).irgitdiff("diff", "a", "b", "--html=p.html", errors="replace")
    page = folder.read("p.html")
    assert "<img" not in page and "\x1b" not in page and "\u202e" not in page
    assert name in text_of(markup_of(page)) and quoted in text_of(markup_of(page))


def test_a_log_lists_its_passes(folder):
    log = str(TESTS / "logs/after-all.log")
    plain, done = (folder.irgitdiff("passes", log, *more) for more in ([], ["--html=p.html"]))
    assert (done.returncode, done.stdout) == (0, plain.stdout)
    page = folder.read("p.html")
    assert re.findall(r'href="#pass-(\d+)" data-sizes', page) == re.findall(r"^ *(\d+)  ", plain.stdout, re.MULTILINE)
    assert all(line.removeprefix("note: ") in page for line in plain.stdout.split("\n\n")[1].splitlines())


def test_two_logs_open_at_their_divergence(folder):
    done = folder.irgitdiff(
        "passes", *(str(TESTS / "logs" / one) for one in ("after-all.log", "no-cse.log")), "--html=p"
    )
    page = markup_of(folder.read("p"))
    assert done.returncode == 1 and text_of(re.search("<h1>.*?</h1>", page)[0]) == done.stdout.splitlines()[0]
    assert "error[" in page and lines_in(page, "a")


def test_an_equal_result_is_one_line_in_a_notebook():
    assert text_of(irgitdiff.compare(BEFORE, BEFORE.replace("%1", "%x"))._repr_html_()).startswith(
        "mlir: no structural"
    )
