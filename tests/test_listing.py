"""The rules of the listing, as a reader of the text report meets them."""

import re
from collections import Counter
from pathlib import Path

import pytest
from carets import function, underlined

from irgitdiff import compare
from irgitdiff.engine import compare_sources
from irgitdiff.explain.spots import Site
from irgitdiff.explain.suggestions import Suggester
from irgitdiff.ir.source import Source
from irgitdiff.render.listing import layout, line_map
from irgitdiff.render.listing.lister import Lister
from irgitdiff.render.listing.model import Entry
from irgitdiff.render.style import Style
from irgitdiff.render.text import render_comparison
from irgitdiff.result import Comparison, Explanation, Mark, Mismatch
from irgitdiff.settings import Settings

PAIRS = sorted(Path(__file__).parent.glob("pairs/*/*.before.*"))


def report(before, after, **style):
    return compare(before, after).report(**style)


def lines_with(sign, text):
    return [found.strip() for found in re.findall(rf"^[ \d]*\d +{re.escape(sign)}(.*)$", text, re.MULTILINE)]


def distinct_ops(count, start=0):
    return [f'"demo.op{n}"(%a) : (i32) -> ()' for n in range(start, start + count)]


def test_a_changed_line_is_printed_once_and_its_old_operand_goes_by_its_new_name():
    ops = ["%0 = arith.addi %a, %b : i32", "%1 = arith.muli %a, %b : i32", "%2 = arith.subi %0, %a : i32"]
    renamed = ["%x = arith.addi %a, %b : i32", "%0 = arith.muli %a, %b : i32", "%z = arith.subi %0, %a : i32"]
    text = report(function(*ops), function(*renamed))
    assert lines_with("~", text) == [renamed[2]] and not lines_with("-", text)
    assert underlined(text) == ["%0"] and "error[operand-changed]: was %x" in text


def test_an_operand_whose_value_is_gone_says_so():
    before = function("%0 = math.absi %a : i32", "%1 = arith.subi %0, %b : i32")
    text = report(before, function("%0 = arith.subi %a, %b : i32"))
    assert lines_with("-", text) == ["%0 = math.absi %a : i32"]
    assert "was %0 (removed)" in text


def test_the_old_line_is_printed_where_a_label_cannot_tell_it():
    long = '"' + "word " * 20 + '"'
    before, after = (function(f'"demo.op"(%a) {{j = 1, k = {value}, m = 2}} : (i32) -> ()') for value in (long, "7"))
    text = report(before, after, width=240)
    assert (underlined(text, "-"), underlined(text)) == ([long], ["7"])
    assert len(lines_with("-", text)) == len(lines_with("+", text)) == 1


def test_the_heading_has_the_function_a_place_and_the_sizes():
    ops = distinct_ops(9)
    text = report(function(*ops), function(*ops[:5], "%0 = math.absi %a : i32", *ops[5:]))
    assert re.search(r"^@f, \S*:7: 10 to 11 ops$", text, re.MULTILINE)


def test_new_text_is_printed_whole_however_long_and_wide():
    ops = [f'"demo.op{n}"() {{note = "{"x" * 200}"}} : () -> ()' for n in range(100)]
    added = function(*ops, name="g")
    text = report(function(), function() + added, width=60)
    assert lines_with("+", text) == [line.strip() for line in added.splitlines()]
    assert lines_with("-", report(function() + added, function(), width=60)) == lines_with("+", text)


def test_a_huge_new_line_is_cut_and_says_so():
    text = report(function(), function(f'"demo.op"() {{note = "{"x" * 5000}"}} : () -> ()'))
    [line] = lines_with("+", text)
    assert re.fullmatch(r'"demo.op".*x \.\.\. 4,\d\d\d more characters \.\.\. x+"} : \(\) -> \(\)', line)


def unrolled(copies, odd=None):
    ops = ["%s0 = math.absi %a : i32"]
    for n in range(copies):
        ops.append(f"%m{n} = arith.muli %s{n}, {'%a' if n == odd else '%b'} : i32")
        ops.append(f"%s{n + 1} = arith.addi %m{n}, %a : i32")
    return function(*ops)


def test_copies_within_a_run_are_folded_and_the_fold_says_so():
    text = report(function(), unrolled(24))
    assert len(lines_with("+", text)) == 3
    assert "23 more copies of these 2 statements, to line 50" in text
    assert len(lines_with("+", report(function(), unrolled(24), max_mismatches=None))) == 49


def test_a_copy_that_is_wired_otherwise_is_no_copy():
    assert "%m15 = arith.muli %s15, %a : i32" in lines_with("+", report(function(), unrolled(30, odd=15)))


def test_a_sweeping_change_comes_first_once_and_is_unmarked_in_the_listing():
    before = function(*(f"%{n} = arith.addi %a, %b : i32" for n in range(2000)), '"demo.op"() {k = 1} : () -> ()')
    after = before.replace("%b :", "%b overflow<nsw> :").replace("k = 1", "k = 2")
    text = report(before, after)
    assert text.split("\n\n")[1].startswith("error[attribute-changed]: `overflow<nsw>` was added")
    assert underlined(text) == ["overflow<nsw>", "2"]
    assert "the same at 1,999 more places: lines 3, 4, 5, 6, 7, ..., 2001" in text
    assert "%1999 = arith.addi %a, %b overflow<nsw> : i32" in lines_with("~", text)
    assert len(underlined(report(before, after, max_mismatches=None))) == 2001


def test_an_edit_of_a_definition_has_its_sentence():
    before = 'define void @f() #0 {\n  ret void\n}\nattributes #0 = { "target-features"="+cx8,+mmx,+sse,+sse2,+x87" }\n'
    result = compare(before, before.replace("+cx8", "+avx,+cx8"))
    assert result.mismatches[0].message in result.report(width=300)


def test_the_places_of_an_edit_in_many_definitions_are_their_own_lines():
    before = "".join(f"declare void @f{n}() #{n}\n" for n in range(5))
    before += "".join(f'attributes #{n} = {{ "k{n}" "target-features"="+sse" }}\n' for n in range(5))
    assert "the same at 4 more places: lines 7, 8, 9 and 10" in report(before, before.replace("+sse", "+avx,+sse"))


def test_an_attachment_that_went_is_one_sweep_whatever_it_referred_to():
    loads = "".join(f"  %v{n} = load i8, ptr %p, !note !{n}\n" for n in range(9))
    before = f"define void @f(ptr %p) {{\n{loads}  ret void\n}}\n"
    text = report(before + "".join(f"!{n} = !{{i32 {n}}}\n" for n in range(9)), re.sub(r", !note !\d", "", before))
    assert len(lines_with("~", text)) == 1 and "the same at 8 more places" in text


def test_a_remark_with_many_places_comes_last():
    before = "".join(function(f'"demo.op{n}"() {{k = 1}} : () -> ()', name=f"f{n}") for n in range(2))
    before += function(*(f"%{n} = arith.addi %a, %b : i32" for n in range(9)))
    after = before.replace("%b :", "%b overflow<nsw> :").replace('"demo.op1"', '"demo.other"')
    text = compare(before, after, severity={"attribute-changed": "remark"}).report()
    assert re.findall(r"(\w+)\[", text) == ["error", "remark"]


def test_a_listing_for_one_function_has_its_own_places_of_a_sweep():
    before = "".join(function("%0 = arith.addi %a, %b : i32", name=f"f{n}") for n in range(9))
    comparison = compare_sources(Source(before), Source(before.replace("%b :", "%b overflow<nsw> :")), Settings())
    [section] = Lister(comparison, Style(context=0)).listing(symbol="@f7").sections
    assert (section.symbol, [entry.after_number for entry in section.entries]) == ("@f7", [30])


def test_a_rewired_line_tells_its_old_operand_even_as_context():
    users = [f'"demo.op{n}"(%a) : (i32) -> ()' for n in range(9)]
    before = function(*users, '"demo.last"() {k = 1} : () -> ()')
    text = report(before, before.replace("(%a)", "(%b)").replace("k = 1", "k = 2"))
    assert re.search(r"demo.op8.*\n.*\^\^ was %a\n", text)


def test_in_a_statement_of_several_lines_only_the_changed_one_has_the_sign():
    ops = [line for n in range(9) for line in (f'"demo.op{n}"(%a)', "    {k = 1 : i8} : (i32) -> ()")]
    before = function(*ops, "%0 = arith.addi %a, %b : i32")
    text = report(before, before.replace("i8", "i16").replace("addi", "muli"), context=2)
    assert '"demo.op8"(%a)' in lines_with("|", text)
    assert lines_with("~", text).count("{k = 1 : i16} : (i32) -> ()") == 2


def test_a_long_line_with_changes_far_apart_is_shown_once_and_whole():
    filler = ", ".join(f"k{n} = {n}" for n in range(14))
    before = function(f'"demo.op"() {{a = 111, {filler}, m = 222, {filler.replace("k", "n")}, z = 333}} : () -> ()')
    after = before.replace("111", "444").replace("222", "555").replace("333", "666")
    text = report(before, after, width=80)
    assert underlined(text) == ["444", "555", "666"]
    assert " ".join(re.findall(r"^[ \d]+~ +(.*)$", text, re.MULTILINE)) == after.splitlines()[1].strip()


def test_a_new_alias_is_printed_with_the_statement_that_names_it():
    old, new = (f"#map{n} = affine_map<(d0) -> (d0 + {n})>\n" for n in (1, 2))
    uses = [f'"demo.op{n}"() {{map = #map{n}}} : () -> ()' for n in (1, 2)]
    assert lines_with("+", report(old + function(uses[0]), old + new + function(*uses))) == [new.strip(), uses[1]]


def test_a_new_attribute_group_is_printed_with_its_declaration():
    added = ["declare void @g() #1", "attributes #1 = { cold }"]
    before = "declare void @f() #0\nattributes #0 = { nounwind }\n"
    after = f"declare void @f() #0\n{added[0]}\nattributes #0 = {{ nounwind }}\n{added[1]}\n"
    assert lines_with("+", report(before, after)) == added


def test_a_new_part_is_printed_with_its_separator():
    added = "// -----\nmodule {\n" + function(name="g") + "}\n"
    assert lines_with("+", report(function(), function() + added)) == [line.strip() for line in added.splitlines()]


def test_neighbouring_symbols_share_a_caption():
    declarations = "".join(f"func.func private @g{n}(i{n + 1})\n" for n in range(3))
    text = report(function(), declarations + function())
    assert (len(lines_with("+", text)), text.count("error[")) == (3, 1)


def test_a_statement_that_shares_its_line_gets_carets_and_no_sign():
    before = function('%0 = "x.loop"() ({ "x.end"() : () -> ()', "}) : () -> i32")
    after = function('%0 = "x.loop"() ({ "x.new"() : () -> ()', '"x.end"() : () -> ()', "}) : () -> i32")
    text = report(before, after)
    assert underlined(text) == ['"x.new"() : () -> ()'] and not lines_with("+", text)


def test_a_moved_statement_is_printed_at_its_new_place_alone():
    ops = distinct_ops(30)
    text = report(function(*ops), function(*ops[1:], ops[0]))
    assert lines_with(">", text) == [ops[0]] and text.count(ops[0]) == 1
    assert re.search(r"^ 2 31 >", text, re.MULTILINE)


def test_every_changed_comment_is_shown_under_one_code():
    before = function(*(line for n, op in enumerate(distinct_ops(60)) for line in (f"// a note, old {n}", op)))
    text = report(before, before.replace("old", "new"))
    assert underlined(text) == ["new"] * 60
    assert (text.count("remark["), text.count("was old")) == (1, 60)


def test_text_is_listed_with_the_line_numbers_of_both_sides():
    text = compare("a\nb\nc\nd\ne\n", "new\na\nb\nc\ne\n", language="text").report(context=1)
    assert re.findall(r"^([ \d]) ([ \d]) ([|+-]) (\w+)$", text, re.MULTILINE) == [
        (" ", "1", "+", "new"),
        ("1", "2", "|", "a"),
        ("2", "3", "|", "b"),
        ("3", "4", "|", "c"),
        ("4", " ", "-", "d"),
        ("5", "5", "|", "e"),
    ]


def test_a_cut_report_shows_no_changed_line_as_unchanged_and_accounts_for_the_rest():
    before = function(*(f'%{n} = "demo.op{n}"(%a) {{k{n} = {n}}} : (i32) -> i32' for n in range(30)))
    text = report(before, re.sub(r"(k\d+ = )", r"\g<1>70", before), max_mismatches=10, context=3)
    assert len(underlined(text)) == 10
    assert not [line for line in lines_with("|", text) if "demo.op" in line]
    assert text.endswith("not shown: 20 more findings; `--max-mismatches all` shows all\n  @f: 20 attribute-changed\n")


def test_a_cut_report_has_the_rare_finding_and_words_no_other():
    source, explained = Source("a line\n" * 100_000), []

    def mismatch(number, reason):
        def explain():
            explained.append(number)
            return Explanation(f"number {number}", [], [Mark(7 * number, 7 * number + 1)])

        return Mismatch(reason, explain)

    comparison = Comparison(source, source, "text")
    comparison.mismatches = [mismatch(n, "symbol-removed" if n == 90_000 else "op-changed") for n in range(100_000)]
    assert "error[symbol-removed]: number 90000" in render_comparison(comparison, Style(max_mismatches=10))
    assert sorted(explained) == [*range(9), 90_000]


@pytest.mark.parametrize("path", PAIRS, ids=lambda path: f"{path.parent.name}/{path.name.split('.')[0]}")
@pytest.mark.parametrize("limit", [100, None])
def test_each_line_is_listed_once_with_its_own_text(path, limit):
    sources = [Source.from_bytes(file.read_bytes()) for file in (path, Path(str(path).replace(".before.", ".after.")))]
    for before, after in (sources, sources[::-1]):
        comparison = compare_sources(before, after, Settings())
        listing = Lister(comparison, Style(context=3, max_mismatches=limit), with_every_old_line=True).listing()
        entries = [entry for section in listing.sections for entry in section.entries if isinstance(entry, Entry)]
        assert bool(entries) == bool(comparison.mismatches)
        for source, lines in ((before, [e.before for e in entries]), (after, [e.after for e in entries])):
            shown = [line for own in lines for line in own]
            assert set(Counter(line.number for line in shown).values()) <= {1}
            texts = source.text.replace("\t", "    ").split("\n")
            assert all(
                line.text == texts[line.number - 1]
                for line in shown
                if not re.search("0x|metadata", texts[line.number - 1])
            )


def test_a_long_listing_asks_for_no_path_and_no_suggestion(monkeypatch):
    asked = []
    monkeypatch.setattr(Site, "path", lambda *_: asked.append("path"))
    monkeypatch.setattr(Suggester, "notes", lambda *_: asked.append("suggestions") or [])
    ops = distinct_ops(20)
    before, after = function(*(op for n, op in enumerate(ops) if n % 5)), function(*ops[:-1])
    comparison = compare_sources(Source(before), Source(after), Settings())
    assert len(lines_with("+", render_comparison(comparison, Style()))) + 1 == len(comparison.mismatches) == 5
    assert not asked
    assert not comparison.mismatches[0].path and not comparison.mismatches[0].notes
    assert asked == ["path", "suggestions"]


def test_a_listing_is_the_same_if_it_forgets_where_rows_are(monkeypatch):
    sides = [(path.read_text(), Path(str(path).replace(".before.", ".after.")).read_text()) for path in PAIRS[::5]]
    comparisons = [compare_sources(Source(before), Source(after), Settings()) for before, after in sides]
    expected = [render_comparison(comparison, Style()) for comparison in comparisons]
    monkeypatch.setattr(layout, "_ROWS_KEPT", 0)
    monkeypatch.setattr(line_map, "_LINES_KEPT", 1)
    assert [render_comparison(comparison, Style()) for comparison in comparisons] == expected
