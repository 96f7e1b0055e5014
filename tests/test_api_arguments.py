"""The API's options, its refusals and its warnings."""

import warnings

import numpy as np
import pytest
from carets import function

from irgitdiff import IrGitDiffError, IrGitDiffWarning, assert_structural_equal, compare, format_ir, parse
from irgitdiff.cli import main

ONE, TWO = (function(f"%c = arith.constant {value} : f32") for value in ("1.0", "1.001"))


@pytest.mark.parametrize(
    "options",
    [
        {"rtol": np.float32(0.01)},
        {"atol": 1},
        {"severity": {"constant-changed": "ignore"}},
        {"ignore_symbols": "@*"},
        {"ignore_symbols": {"other", "*"}, "explain": True, "language": None},
    ],
)
def test_the_commands_options(options):
    assert not compare(ONE, TWO).equal and compare(ONE, TWO, **options).equal
    assert_structural_equal(ONE, TWO, **options)


@pytest.mark.parametrize(
    ("name", "value", "flag"),
    [
        ("rtol", -1.0, "--rtol=-1"),
        ("atol", float("nan"), "--atol=nan"),
        ("atol", "small", "--atol=small"),
        ("severity", {"op-add": "ignore"}, "--severity=op-add=ignore"),
        ("severity", {"op-added": "off"}, "--severity=op-added=off"),
        ("ignore_symbols", [""], "--ignore-symbol="),
        ("context", -1, "--context=-1"),
        ("width", 0, "--width=0"),
        ("hex_limit", -2, "--hex-limit=-2"),
        ("elide", -1, "--elide=-1"),
        ("max_mismatches", 0, "--max-mismatches=0"),
    ],
)
def test_a_value_is_refused_in_the_commands_words(name, value, flag, capsys):
    assert main(["diff", flag, __file__, __file__]) == 2
    with pytest.raises(IrGitDiffError) as refusal:
        if name in ("rtol", "atol", "severity", "ignore_symbols"):
            compare(ONE, ONE, **{name: value})
        else:
            compare(ONE, ONE).report(**{name: value})
    assert f" --{str(refusal.value).replace('_', '-', 1)}" in capsys.readouterr().err


@pytest.mark.parametrize(
    "call",
    [
        lambda: compare(ONE, ONE, "mlir"),
        lambda: compare(ONE, ONE, rtol="1e-3"),
        lambda: compare(ONE, ONE, rtol=True),
        lambda: compare(ONE, ONE, language=3),
        lambda: compare(ONE, ONE, language=""),
        lambda: compare(ONE, ONE, ignore_attributes=[1]),
        lambda: compare(ONE, ONE, ignore_attributes=None),
        lambda: compare(ONE, ONE).report(context=None),
        lambda: compare(ONE, ONE).report(color="never"),
        lambda: assert_structural_equal(ONE, ONE, hooks=print),
        lambda: parse(ONE, language=["mlir"]),
        lambda: format_ir(ONE, elide="all"),
        lambda: format_ir(ONE, annotations={}, context=-1),
    ],
)
def test_other_wrong_values_are_refused(call):
    with pytest.raises(IrGitDiffError, match="expected"):
        call()


def test_a_mistyped_keyword_is_refused():
    with pytest.raises(TypeError, match="did you mean 'ignore_symbols'"):
        compare(ONE, ONE, ignore_symbol="f")


def test_all_mismatches_can_be_asked_for_as_on_the_command_line():
    result = compare(ONE, TWO)
    assert result.report(max_mismatches="all") == result.report(max_mismatches=None)


class Program:
    __module__ = "paddle.base"

    def __str__(self):
        return '{\n    (%0) = "pd_op.full" () {value:0.333333} : () -> tensor<f32>\n}\n'


ELIDED = function("%c = arith.constant dense_resource<__elided__> : tensor<9xf32>")
OMITTED = '@R.function\ndef f():\n    return metadata["relax.expr.Constant"][0]\n'


@pytest.mark.parametrize(
    ("before", "after", "message"),
    [
        (ELIDED, ELIDED, r"^remark\[constant-elided\]: .*before:2, after:2.*--mlir-elide-elementsattrs-if-larger"),
        (OMITTED, OMITTED, r"^remark\[constant-elided\]: .*show_meta=True"),
        (ONE, "// why\n" + ONE, r"^remark\[comment-changed\]: .*after:1"),
        ("model.mlir", "model.mlir", "^note: compared as text"),
        (Program(), Program(), "^note: Paddle prints floats with six digits"),
    ],
)
def test_a_passing_assertion_warns_its_caller(before, after, message):
    with pytest.warns(IrGitDiffWarning, match=message) as caught:
        assert_structural_equal(before, after)
    assert [warning.filename for warning in caught] == [__file__]


def test_noise_and_ignored_remarks_give_no_warning():
    with warnings.catch_warnings(action="error"):
        assert_structural_equal(ONE, ONE.replace("%c", "%d"))
        assert_structural_equal(ELIDED, ELIDED, severity={"constant-elided": "ignore"})
