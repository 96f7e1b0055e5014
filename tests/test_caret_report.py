import re

import pytest
from carets import columns, function, hex_constant, underlined

from irgitdiff import compare
from irgitdiff.ir.source import Source
from irgitdiff.render.printable import printable
from irgitdiff.render.style import Style
from irgitdiff.render.text import render_comparison
from irgitdiff.result import Comparison, Explanation, Mark, Mismatch, Note

ADD = "%0 = arith.addi %a, %b : i32"


def report(before, after, **style):
    return compare(before, after).report(**style)


def drawn(text, marks, notes=(), **style):
    source = Source(text, "f")
    mismatch = Mismatch("op-changed", lambda: Explanation("a sentence", [], marks, "@f > op", notes))
    comparison = Comparison(source, source, "text")
    comparison.mismatches = [mismatch]
    return render_comparison(comparison, Style(**style))


def marks_on(text, *tokens):
    return [Mark(text.index(token), text.index(token) + len(token)) for token in tokens]


def test_a_renumbered_file_takes_one_line():
    text = report(function(ADD), function(ADD.replace("%0", "%9")), width=40)
    assert text == "mlir: no structural change; ignored: 1 renamed value\n"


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
    assert "error[op-changed]: a sentence" in text
    assert all(len(columns(line)) <= width and line.isprintable() for line in text.splitlines())


def test_a_span_of_megabytes_keeps_both_ends():
    line = "op <start" + "x" * 3_000_000 + "end> rest"
    [shown] = underlined(drawn(line, [Mark(3, len(line) - 5)], width=80))
    assert re.fullmatch(r"<startx+\.\.\.x+end>", shown)


def test_a_change_in_the_middle_of_a_long_string_stays_visible():
    before, after = (function(f'demo.op "{"a " * 500}{word}{" z" * 500}"') for word in ("old", "new"))
    text = report(before, after, width=80)
    assert underlined(text) == ["new"] and "old" in text


@pytest.mark.parametrize("mark", [Mark(2, 2), Mark(3, 3), Mark(50, 60), Mark(2, 1)])
def test_an_empty_or_bad_span_gets_one_caret(mark):
    assert drawn("abc", [mark]).count("^") == 1


def test_notes_are_shown_with_their_places():
    text = drawn("a\nb\nc\n", [Mark(0, 1)], [Note("uses", "it has 2 uses", after=[Mark(2, 3), Mark(4, 5)])])
    assert "= uses: it has 2 uses (lines 2 and 3)\n" in text


def test_colour_adds_nothing_but_escapes():
    pair = function(ADD), function(ADD.replace("addi", "muli"))
    coloured = report(*pair, color=True)
    assert "\x1b[32marith.muli" in coloured and "\x1b[31merror[op-changed]" in coloured
    assert re.sub(r"\x1b\[\d+m", "", coloured) == report(*pair)


def test_printable_escapes_only_what_a_terminal_would_obey():
    assert printable("é日\x1b\n\u202e\udcff") == "é日\\x1b\\n\\u202e\\xff"


def changed_constant(**style):
    values = list(range(1000))
    before = function(hex_constant(values), hex_constant(values[:20]).replace("%c", "%d"))
    values[500] = -7
    return report(before, function(hex_constant(values), hex_constant(values[:20]).replace("%c", "%d")), **style)


def test_a_changed_hex_constant_is_decoded_around_the_element():
    text = changed_constant()
    assert "dense<[..., 497, 498, 499, -7, 501, 502, 503, ...]> : tensor<1000xi32>" in text
    assert underlined(text) == ["-7"] and "was 500" in text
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
