import re

import pytest
from carets import columns, function, hex_constant, underlined

from irgitdiff import compare
from irgitdiff.ir.source import Source
from irgitdiff.render.printable import printable
from irgitdiff.render.style import Style
from irgitdiff.render.text import render_comparison, render_mismatch
from irgitdiff.result import Comparison, Explanation, Mark, Mismatch, Note

ADD = "%0 = arith.addi %a, %b : i32"


def report(before, after, **style):
    return compare(before, after).report(**style)


def drawn(text, marks, notes=(), **style):
    source = Source(text, "f")
    mismatch = Mismatch("op-changed", lambda: Explanation("a sentence", [], marks, "@f > op", notes))
    return render_mismatch(Comparison(source, source, "text"), mismatch, Style(**style))


def marks_on(text, *tokens):
    return [Mark(text.index(token), text.index(token) + len(token), f"label of {token}") for token in tokens]


def test_a_renumbered_file_takes_one_line():
    text = report(function(ADD), function(ADD.replace("%0", "%9")), width=40)
    assert text == "mlir: no structural change; ignored: 1 renamed value\n"


def test_carets_stand_under_the_tokens_of_both_sides():
    text = report(function(ADD), function("%x = arith.addi %a, %a : i32"))
    assert (underlined(text, "-"), underlined(text)) == (["%b"], ["%a"])
    assert "= in: @f > arith.addi > operand 1\n" in text


def test_the_reason_for_a_text_comparison_is_shown():
    text = report("one two\n", "one three\n")
    assert "note: compared as text" in text
    assert underlined(text) == ["three"]


@pytest.mark.parametrize("lead", ["\t\t", "日本語 ", "e\u0301e\u0301 ", "\x1b[31m\u202e ", "\udcff "])
@pytest.mark.parametrize("repeats", [1, 300])
@pytest.mark.parametrize("width", [40, 80, 200])
def test_carets_stay_aligned_and_lines_fit(lead, repeats, width):
    line = f"{lead * repeats}first {lead * repeats}語second {lead * repeats}third {lead * repeats}"
    text = drawn(line, marks_on(line, "first", "語second", "third"), width=width)
    assert underlined(text) == ["first", "語second", "third"]
    assert all(f"label of {token}" in text for token in ("first", "語second", "third"))
    assert all(len(columns(line)) <= width and line.isprintable() for line in text.splitlines())


def test_a_span_of_megabytes_keeps_both_ends():
    line = "op <start" + "x" * 3_000_000 + "end> rest"
    [shown] = underlined(drawn(line, [Mark(3, len(line) - 5)], width=80))
    assert re.fullmatch(r"<startx+\.\.\.x+end>", shown)


def test_a_change_in_the_middle_of_a_long_string_stays_visible():
    before, after = (function(f'demo.op "{"a " * 500}{word}{" z" * 500}"') for word in ("old", "new"))
    text = report(before, after, width=80)
    assert (underlined(text, "-"), underlined(text)) == (["old"], ["new"])


@pytest.mark.parametrize("mark", [Mark(2, 2), Mark(3, 3), Mark(50, 60), Mark(2, 1)])
def test_an_empty_or_bad_span_gets_one_caret(mark):
    assert drawn("abc", [mark]).count("^") == 1


def test_notes_are_shown_with_their_places():
    text = drawn("a\nb\nc\n", [Mark(0, 1)], [Note("uses", "it has 2 uses", after=[Mark(2, 3), Mark(4, 5)])])
    assert "= uses: it has 2 uses (new lines 2 and 3)\n" in text


def test_colour_adds_nothing_but_escapes():
    pair = function(ADD), function(ADD.replace("addi", "muli"))
    coloured = report(*pair, color=True)
    assert "\x1b[31marith.addi" in coloured and "\x1b[32marith.muli" in coloured
    assert re.sub(r"\x1b\[\d+m", "", coloured) == report(*pair)


def test_printable_escapes_only_what_a_terminal_would_obey():
    assert printable("é日\x1b\n\u202e\udcff") == "é日\\x1b\\n\\u202e\\xff"


def test_an_added_function_is_one_entry_with_carets_under_its_header():
    added = function(*(f'"demo.op{n}"() : () -> ()' for n in range(100)), name="g")
    text = report(function(ADD), function(ADD) + added)
    assert underlined(text) == ["func.func @g(%a: i32, %b: i32) {"]
    assert "77 more lines" in text and "demo.op50" not in text
    assert "demo.op50" in report(function(ADD), function(ADD) + added, max_mismatches=None)


def test_one_cause_in_thousands_of_places_shows_a_few():
    before = function(*(f"%{n} = arith.addi %a, %b : i32" for n in range(2000)))
    after = before.replace("%b :", "%b overflow<nsw> :")
    text = report(before, after)
    assert len(underlined(text)) == 3
    assert "and 1,997 more places, at lines 5, 6," in text
    assert len(underlined(report(before, after, max_mismatches=None))) == 2000


def test_every_changed_comment_is_shown():
    before = function(*(f"// note: old {n}" for n in range(60)))
    assert underlined(report(before, before.replace("old", "new"))) == ["new"] * 60


def test_many_mismatches_give_the_rare_one_first_and_leave_the_rest_unexplained():
    source, explained = Source("line\n" * 100_000), []

    def mismatch(number, reason):
        def explain():
            explained.append(number)
            return Explanation(f"number {number}", [], [Mark(5 * number, 5 * number + 2)])

        return Mismatch(reason, explain)

    comparison = Comparison(source, source, "text")
    comparison.mismatches = [mismatch(n, "symbol-removed" if n == 90_000 else "op-changed") for n in range(100_000)]
    text = render_comparison(comparison, Style(max_mismatches=10))
    assert sorted(explained) == [*range(9), 90_000]
    assert text.split("\n\n")[1].startswith("error[symbol-removed]: number 90000")
    assert text.endswith("... and 99,990 more mismatches: 99,990 op-changed; `--max-mismatches all` shows all\n")


def dense_pair(count):
    before = function(*(f'%{n} = "demo.op{n}"(%a) {{k = {n}}} : (i32) -> i32' for n in range(count)))
    return before, before.replace("k = ", "k = 70")


def test_a_dense_rewrite_is_one_listing():
    text = report(*dense_pair(8))
    assert text.count("error") == 1
    assert underlined(text) == [f"70{n}" for n in range(8)]
    assert re.search(r"\n 2    - .*k = 0}.*\n    2 \+ .*k = 700}", text)


def test_a_listing_that_is_cut_short_shows_no_changed_line_as_unchanged():
    text = report(*dense_pair(30), max_mismatches=10, context=3)
    assert "demo.op9" in text and "demo.op10" not in text


def changed_constant(**style):
    values = list(range(1000))
    before = function(hex_constant(values), hex_constant(values[:20]).replace("%c", "%d"))
    values[500] = -7
    return report(before, function(hex_constant(values), hex_constant(values[:20]).replace("%c", "%d")), **style)


def test_a_changed_hex_constant_is_decoded_around_the_element():
    text = changed_constant()
    assert "dense<[..., 497, 498, 499, -7, 501, 502, 503, ...]> : tensor<1000xi32>" in text
    assert (underlined(text, "-"), underlined(text)) == (["500"], ["-7"])
    assert "dense<[0, 1, 2, 3, 4, 5" in text


def test_past_the_hex_limit_the_caret_is_on_the_digits():
    assert underlined(changed_constant(hex_limit=999)) == ["F9FFFFFF"]
    assert underlined(changed_constant(hex_limit=1000)) == ["-7"]
    lists = [function(f"%c = arith.constant dense<[1, {n}, 3]> : tensor<3xi8>") for n in (2, 10)]
    assert underlined(report(*lists, hex_limit=2)) == ["0A"]


def test_elide_shortens_only_context():
    text = changed_constant(elide=2)
    assert "dense<[0, 1, ...]> : tensor<20xi32>" in text
    assert underlined(text) == ["-7"]
