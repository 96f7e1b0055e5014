"""Long expressions, and the spans of their nodes."""

import ast
from itertools import pairwise
from pathlib import Path

import pytest
from comparing import compare, findings
from hypothesis import given
from hypothesis import strategies as st
from soundness import quick

from irgitdiff.engine import read
from irgitdiff.ir.source import Source
from irgitdiff.languages.tvmscript.chains import parse_long_chains
from irgitdiff.settings import Settings

TESTS = Path(__file__).parent
BINARY = ["+", "-", "*", "/", "//", "%", "@", "<<", ">>", "&", "^", "|", "**", "<", ">=", "not in", "and"]
FORMS = [
    *(f"{{}} {operator} {{}}" for operator in BINARY),
    *("-{}", "({})", "( {}\n)", "A[{}]", "A[{}, {}]", "A[{}:{}]", "A[::{}]", "({}).data", "({})[0]", "[{}, {}]"),
    *("({}, {})", "T.f({}, *{})", "T.f(k={})", "g({})({})", '{{"k": {}}}', "({} if {} else {})", "(lambda p: {})"),
]
expressions = st.recursive(
    st.sampled_from(["A", "é", "1", "1e-3", "True", '"a+é"', "T.int64(8)", "()"]),
    lambda inner: st.builds(str.format, st.sampled_from(FORMS), inner, inner, inner),
    max_leaves=30,
)


def store(value):
    return f"@T.prim_func\ndef f(A: T.Buffer((8,)), B: T.Buffer((8,))):\n    A[0] = {value}\n"


@quick
@given(expressions)
def test_respelling_operators_gives_pythons_own_tree(text):
    ours, theirs = (ast.dump(parse(f"x = {text}"), include_attributes=True) for parse in (parse_long_chains, ast.parse))
    assert ours == theirs


@pytest.mark.parametrize("terms", [512, 6000])
@pytest.mark.parametrize("form", ["{}", "T.exp({}) < 1", "[{} for _ in s][0] + A[3]"])
def test_a_long_sum_is_read(terms, form):
    before = store(form.format(" + ".join(f"A[{index}] * 2" for index in range(4, terms)) + " - B[3]"))
    after = before.replace("A[3]", "A[2]") if "for" in form else before.replace("B[3]", "B[2]")
    comparison = compare(before, after)
    assert (comparison.language, findings(comparison)) == ("tvmscript", [("constant-changed", ["3"], ["2"])])


def test_calls_nest_as_deep_as_other_brackets():
    before, after = (store("T.max(1, " * 150 + value + ")" * 150) for value in "23")
    assert findings(compare(before, after)) == [("constant-changed", ["2"], ["3"])]


@pytest.mark.parametrize(
    ("before", "after", "equal"),
    [
        ("(1 + 2) + 3", "1 + 2 + 3", True),
        ("1 + (2 + 3)", "1 + 2 + 3", False),
        ("(1 + 2) * 3", "1 + 2 * 3", False),
        ("(1 ** 2) ** 3", "1 ** 2 ** 3", False),
        ("(1 < 2) < 3", "1 < 2 < 3", False),
        ("A[1:]", "A[:1]", False),
        ("A[1::]", "A[1:]", True),
        ("A[(1, 2)]", "A[1, 2]", True),
    ],
)
def test_grouping(before, after, equal):
    assert compare(store(before), store(after)).equal == equal


@pytest.mark.parametrize(
    ("before", "after"),
    [("A[1]", "A[1] * B[1]"), ("T.exp(1)", "2"), ("(1, 2)", "B"), ("(A[1] + 1) * 2", "B"), ("A[B[1]]", "2")],
)
def test_what_is_marked_keeps_its_brackets(before, after):
    for _, old, new in findings(compare(store(before), store(after))):
        assert all(map(is_balanced, old + new))


def is_balanced(text):
    return all(text.count(opener) == text.count(closer) for opener, closer in ("()", "[]", "{}"))


def assert_true_spans(text):
    document = read(Source(text), Settings(language="tvmscript"))
    for row, shape in enumerate(document.shapes):
        for node in list(document.parts(shape).walk())[1:]:
            written = text[slice(*document.span(row, node))]
            if node.kind == "punctuation":
                assert written in ("", node.key, node.key[0])
                continue
            assert is_balanced(written), written
            if node.holes and not node.children and written:
                assert written == document.names[document.first_slots[row] + node.holes[0]]
            if node.children:
                assert node.start <= node.children[0].start and node.children[-1].end <= node.end, written
                assert all(one.start <= other.start for one, other in pairwise(node.children)), written
                first, last = document.span(row, node.children[0])[0], document.span(row, node.children[-1])[1]
                assert text[first:last].strip("( \n)") == written.strip("( \n)")


@pytest.mark.parametrize("path", sorted([*TESTS.glob("tvmscript/*.ir"), *TESTS.glob("pairs/tvmscript/*.ir")]))
def test_the_spans_of_programs(path):
    assert_true_spans(path.read_text())


@quick
@given(expressions)
def test_the_spans_of_expressions(text):
    assert_true_spans(store(text))


@pytest.mark.parametrize(
    ("before", "after"), [("A[1]", "A[1, 2]"), ("A[1]", "A[1:]"), ("A[1]", "B"), ("A", "A, B"), ("A", "A if B else 1")]
)
def test_another_form_is_one_finding_with_text_on_both_sides(before, after):
    [(_, [old], [new])] = findings(compare(store(before), store(after)))
    assert old and new and old in before and new in after


@pytest.mark.parametrize("argument", ["T.pi", "()", "T.f(k=1)", "1", "[]"])
def test_an_argument_is_no_attribute(argument):
    for after in ("T.g(A)", "T.g(A, T.e)"):
        assert not compare(store(f"T.g(A, {argument})"), store(after), severity={"attribute-changed": "ignore"}).equal


def test_a_functions_global_symbol_is_renamed_with_it():
    before = "@I.ir_module\nclass M:\n  @T.prim_func\n  def f():\n    T.func_attr({'global_symbol': 'f'})\n    T.g(1)\n"
    after = before.replace("f()", "h()").replace("'f'", "'h'")
    assert [reason for reason, _, _ in findings(compare(before, after))] == ["symbol-renamed"]


def test_a_statement_of_plain_python_is_quoted_as_it_is_written():
    [mismatch] = compare("import a\n" + store(1), "import b\n" + store(1)).mismatches
    assert "`import a` became `import b`" in mismatch.message
