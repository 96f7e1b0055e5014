"""The review page in Chromium. Every test also fails on a script error, a breach of the policy, or a request."""

import shutil

import pytest
from pages import AFTER, BEFORE, BRANCHING, GUARDED, HOSTILE, long_function, page_of
from repository import Folder

import irgitdiff

playwright = pytest.importorskip("playwright.sync_api", reason="needs Playwright")
expect = playwright.expect
pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on the PATH")

OLD, NEW = "td.b + td", "td.a + td"
JENKINS = "sandbox allow-same-origin; default-src 'none'; img-src 'self'; style-src 'self'"


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        yield driver.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)


@pytest.fixture
def show(browser, tmp_path):
    context = browser.new_context(viewport={"width": 1400, "height": 900})
    page, problems, file = context.new_page(), [], tmp_path / "page.html"
    page.set_default_timeout(15_000)
    page.on("pageerror", problems.append)
    page.on("console", lambda message: message.type == "error" and problems.append(message.text))
    page.on("request", lambda request: request.url.startswith(file.as_uri()) or problems.append(request.url))

    def show(html, fragment=""):
        file.write_text(html, "utf-8")
        page.goto("about:blank")
        page.goto(file.as_uri() + fragment)
        return page

    yield show
    context.close()
    assert not problems


@pytest.fixture
def commit(tmp_path):
    def commit(last="arith.subi"):
        sides = {"one.mlir": (BEFORE, AFTER), "two.ll": (BRANCHING, GUARDED)}
        sides["z.mlir"] = long_function(), long_function(last)
        files = {f"{side}/{name}": text for name, both in sides.items() for side, text in zip("ab", both, strict=True)}
        folder = Folder(tmp_path).write(files)
        folder.irgitdiff("diff", "a", "b", "--html=commit.html", "--jobs=1")
        return folder.read("commit.html")

    return commit


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_a_value_is_followed_through_the_pairing_and_not_by_name(show):
    page = show(page_of(BEFORE, AFTER))
    page.locator(f"{OLD} .t-V", has_text="%2").click()
    expect(page.locator(f"{OLD} .lit")).to_have_text(["%2", "%2"])
    expect(page.locator(f"{NEW} .lit")).to_have_text(["%3", "%3"])
    page.locator(f"{NEW} .t-V", has_text="%2").click()
    expect(page.locator(f"{NEW} .lit")).to_have_text(["%2", "%2"])
    expect(page.locator(f"{OLD} .lit")).to_have_count(0)


def test_blocks_symbols_and_aliases_are_followed_too(show):
    page = show(page_of(BEFORE, AFTER))
    page.locator(f"{NEW} .t-r").click()
    expect(page.locator("#followed pre")).to_have_text("#map = affine_map<(d0) -> (d0 + 7)>")
    page.locator(f"{OLD} .t-s").click()
    press(page, "d")
    expect(page.locator("tr.cursor .lit")).to_have_text(["@helper", "@helper"])
    expect(page.locator("tr.cursor")).to_contain_text("func.func private")
    page = show(page_of(BRANCHING, GUARDED.replace("zero", "none")))
    press(page, "e")
    page.locator(f"{OLD} .t-l", has_text="%zero").click()
    expect(page.locator(f"{NEW} .lit")).to_have_text(["%none", "none"])


def test_renamed_values_are_shown_under_one_name(show):
    page = show(page_of(BEFORE, AFTER))
    call = page.locator(OLD, has_text="func.call")
    press(page, "r")
    expect(call).to_contain_text("%4 = func.call @helper(%3)")
    press(page, "r")
    expect(call).to_contain_text("%3 = func.call @helper(%2)")


def test_tokens_keep_their_place_after_wide_characters(show):
    before, after = (text.replace("%1 = arith.addi %a,", '%1 = test.op "𝔁é", %a,') for text in (BEFORE, AFTER))
    line = show(page_of(before, after)).locator(NEW, has_text="test.op")
    expect(line.locator(".t-v")).to_have_text(["%a", "%a"])


def test_the_keyboard_alone_leads_to_a_definition_in_folded_context(show):
    page = show(page_of(long_function(), long_function("arith.subi")))
    press(page, "j", "ArrowUp", "ArrowRight", "ArrowRight")
    expect(page.locator("#followed b")).to_have_text("%0")
    press(page, "d")
    expect(page.locator("tr:focus")).to_contain_text('%0 = "test.op0"')
    expect(page.locator("tr:focus")).to_be_in_viewport()
    press(page, "x")
    expect(page.locator("tr:focus")).to_contain_text("arith.subi")


def test_stretches_open_on_request_and_are_then_found(show):
    page = show(page_of(long_function(), long_function("arith.subi")))
    expect(page.locator(".gap")).to_contain_text("299 lines")
    page.get_by_title("Show the first lines").click()
    expect(page.locator(".gap")).to_contain_text("259 lines")
    assert not page.evaluate("window.find('test.op200')")
    press(page, "e")
    expect(page.locator("td.a")).to_have_count(304)
    assert page.evaluate("window.find('test.op200')")


def test_a_block_of_the_graph_leads_to_its_lines(show):
    page = show(page_of(BRANCHING, GUARDED))
    page.get_by_role("button", name="Control flow").click()
    expect(page.locator(".block")).to_have_count(4)
    expect(page.locator(".edge.added, .edge.removed")).to_have_count(2)
    page.locator(".block.added").click()
    expect(page.locator("tr:focus")).to_contain_text("trap:")
    press(page, "g")
    expect(page.locator(".block:focus")).to_contain_text("zero")
    press(page, "Enter")
    expect(page.locator("tr:focus")).to_contain_text("zero:")


def test_keys_go_through_findings_and_each_has_a_link(show, commit):
    html = commit()
    page = show(html)
    anchors = [finding.get_attribute("id") for finding in page.locator(".finding").all()]
    for anchor in anchors:
        press(page, "j")
        expect(page.locator(f"#{anchor}")).to_be_in_viewport()
        assert page.evaluate("location.hash") == f"#{anchor}"  # `page.url` is a copy that can lag behind
    press(page, "k")
    assert page.evaluate("location.hash") == f"#{anchors[-2]}"
    expect(show(html, f"#{anchors[-1]}").locator(".finding:focus")).to_contain_text("arith.")
    press(page, "p")
    expect(page.locator("summary:focus")).to_contain_text("two.ll")
    press(page, "?")
    expect(page.locator("#help")).to_be_visible()


def test_a_far_file_is_not_drawn_and_is_still_found_and_reached(show, tmp_path):
    files = {f"a/{n}.mlir": BEFORE for n in range(10, 70)}
    files |= {f"b/{n}.mlir": AFTER.replace("math.absi", f"test.op{n}") for n in range(10, 70)}
    folder = Folder(tmp_path).write(files)
    folder.irgitdiff("diff", "a", "b", "--html=commit.html", "--jobs=1")
    page = show(folder.read("commit.html"))
    far, farther = page.locator(".chapter").nth(30), page.locator(".chapter").nth(50)
    assert not far.locator("h2").evaluate("(heading) => heading.checkVisibility({contentVisibilityAuto: true})")
    page.locator(f'#contents a[href="#{far.get_attribute("id")}"]').click()
    expect(far.locator("summary:focus")).to_be_visible()
    page.evaluate("async () => { for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame); }")
    assert far.bounding_box()["y"] == pytest.approx(54, abs=2)
    far.evaluate("(chapter) => getSelection().collapse(chapter)")  # past the overview, which names every file
    assert page.evaluate("(text) => window.find(text)", farther.locator("h2").text_content())
    assert farther.evaluate("(chapter) => chapter.contains(getSelection().anchorNode)")


def test_the_table_sorts_and_filters(show, commit):
    page = show(commit())
    names = page.locator("#functions tbody tr:visible td:first-child a")
    for expected in (["@f", "@long", "@main"], ["@main", "@long", "@f"]):
        page.get_by_role("button", name="function").first.click()
        expect(names).to_have_text(expected)
    press(page, "t", *"long")
    expect(names).to_have_text(["@long"])
    expect(page.locator(".chapter:visible h2")).to_have_text(["z.mlir"])


def test_a_file_stays_viewed_until_it_changes(show, commit):
    page = show(commit())
    press(page, "n", "v", "n", "v")
    expect(page.locator(".chapter.viewed:not([open]) h2")).to_have_text(["one.mlir", "z.mlir"])
    expect(show(commit("arith.xori")).locator(".chapter.viewed h2")).to_have_text(["one.mlir"])


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("width", [600, 1400])
def test_it_fits_its_window_in_one_column_or_two(show, commit, width, scheme):
    page = show(commit())
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 900})
    expect(page.locator("#unified")).to_have_attribute("aria-pressed", str(width == 600).lower())
    press(page, "j")
    old, new = (page.locator(f"tr.changed {side}").first.bounding_box() for side in (OLD, NEW))
    assert (old["x"] == new["x"], old["y"] == new["y"]) == (width == 600, width != 600)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    red = int(page.evaluate("getComputedStyle(document.body).backgroundColor")[4:].split(",")[0])
    assert (red > 128) == (scheme == "light")


def test_a_log_shows_one_pass_at_a_time(show, tmp_path):
    def dump(name, first, second):
        bodies = ("".join(f'    "test.op{n}"() : () -> ()\n' for n in range(size)) for size in (first, second))
        functions = "".join(
            f"  func.func @{f}() {{\n{body}    return\n  }}\n" for f, body in zip("fg", bodies, strict=True)
        )
        return f"// -----// IR Dump After {name} ({name.lower()}) //----- //\nmodule {{\n{functions}}}\n\n"

    log = dump("Start", 1, 1) + dump("Grow", 5, 1) + dump("Idle", 5, 1) + dump("Other", 5, 2) + dump("Shrink", 2, 2)
    folder = Folder(tmp_path).write({"run.log": log})
    folder.irgitdiff("passes", "run.log", "--html=log.html")
    page = show(folder.read("log.html"))
    listed, shown = page.locator("#contents a:visible b"), page.locator(".chapter:not([hidden]) h2")
    expect(listed).to_have_text(["2", "4", "5"])
    expect(page.locator("#plot svg")).to_have_attribute("aria-label", "Ops after each pass, at most 9")
    press(page, "n")
    expect(shown).to_contain_text(["pass 4, other"])
    page.select_option("#function", "@f")
    expect(listed).to_have_text(["2", "5"])
    expect(page.locator("#plot svg")).to_have_attribute("aria-label", "Ops after each pass, at most 6")
    expect(shown).to_contain_text(["pass 2, grow"])
    press(page, "n")
    expect(shown).to_contain_text(["pass 5, shrink"])
    page.check("#idle")
    expect(listed).to_have_count(5)


def test_it_works_in_a_notebook(show):
    frame = show("<!DOCTYPE html>" + irgitdiff.compare(BEFORE, AFTER)._repr_html_()).frame_locator("iframe")
    frame.locator(".finding a").click()
    frame.locator(f"{OLD} .t-V", has_text="%2").click()
    expect(frame.locator(f"{NEW} .lit")).to_have_text(["%3", "%3"])


def test_text_stays_text_in_all_that_the_script_shows(show):
    name = HOSTILE.replace('"', "'")
    before, after = (
        text.replace("%zero", f'%"{name}"').replace("zero:", f'"{name}":').replace("ptr %p\n", "ptr %p, !x !0\n")
        + f'!0 = !{{!"{name}"}}\n'
        for text in (BRANCHING, GUARDED)
    )
    page = show(page_of(before, after))
    press(page, "e")
    page.locator(f"{NEW} .t-r").first.click()
    expect(page.locator("#followed pre")).to_contain_text(name)
    press(page, "g")
    expect(page.locator(".block", has_text="</script>")).to_have_count(1)
    expect(page.locator("img")).to_have_count(0)


def test_its_policy_stops_any_other_script(browser, tmp_path):
    file = tmp_path / "page.html"
    file.write_text(page_of(BEFORE, AFTER).replace("<main>", "<main><script>window.ran = true</script>"), "utf-8")
    with browser.new_page() as page:
        page.goto(file.as_uri())
        assert page.evaluate("[window.ran, document.body.className]") == [None, "files scripted"]


def test_it_is_legible_under_the_policy_of_jenkins(browser, commit):
    html, headers = commit(), {"Content-Security-Policy": JENKINS, "Content-Type": "text/html"}
    with browser.new_page() as page:
        page.route("**/*", lambda route: route.fulfill(body=html, headers=headers))  # so nothing is asked of any host
        page.goto("http://jenkins.invalid/page.html")
        assert page.locator("body").get_attribute("class") == "files"
        for shown in ("%2 = math.absi %1 : i32", "error[op-added]", "Functions"):
            expect(page.get_by_text(shown).first).to_be_visible()
        expect(page.locator("button:visible, input:visible, dialog:visible")).to_have_count(0)
