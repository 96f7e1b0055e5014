"""Possessive groups are all made by `repeated`, which works around a fault of Pythons before 3.11.5."""

import re
from pathlib import Path

import pytest

import irgitdiff
from irgitdiff.support.patterns import repeated

POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)(?:[*+?]|\{+[\d,]+\}+|\{\{[^\"']*?\}\})\+")


def test_a_failed_turn_consumes_nothing():
    assert re.match(repeated("ab?c"), "acab")[0] == "ac"


def test_a_finished_turn_is_not_given_back():
    assert re.fullmatch(repeated("a", "b", times="+") + "c", "abc")
    assert not re.fullmatch(repeated("a", "b", times="+") + "b", "abb")


@pytest.mark.parametrize("spelling", ["(?:ab?c)*+", "(?:a|(?!))++", "(a)?+", "(a){0,20}+", "(a){{{LEAST - 1},}}+"])
def test_a_spelled_possessive_group_is_noticed(spelling):
    assert POSSESSIVE_GROUP.search(spelling)


def test_no_module_spells_a_possessive_group():
    sources = Path(irgitdiff.__file__).parent.rglob("*.py")
    lines = (line for path in sources for line in path.read_text("utf-8").splitlines())
    assert list(filter(POSSESSIVE_GROUP.search, lines)) == []
