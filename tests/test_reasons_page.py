"""The page of reasons lists every code, and each of its examples gives the sentence that it shows."""

import re
from pathlib import Path

import pytest

from irgitdiff.engine import compare_sources
from irgitdiff.ir.source import Source
from irgitdiff.reasons import DEFAULT_SEVERITY
from irgitdiff.settings import Settings

PAGE = (Path(__file__).parent.parent / "docs" / "reasons.md").read_text("utf-8")
EXAMPLES = re.findall(r"^\| `([a-z-]+)` \| (?:`(.*?)` )?\| (?:`(.*?)` )?\| (.*) \|$", PAGE, re.MULTILINE)


def test_every_code_has_an_example():
    assert [code for code, *_ in EXAMPLES] == list(DEFAULT_SEVERITY)


@pytest.mark.parametrize(("code", "before", "after", "sentence"), EXAMPLES, ids=[code for code, *_ in EXAMPLES])
def test_example(code, before, after, sentence):
    sources = [Source(text.replace(" ⏎ ", "\n") + "\n") if text else None for text in (before, after)]
    found = compare_sources(*sources, Settings()).mismatches
    assert [(mismatch.reason, mismatch.message) for mismatch in found] == [(code, sentence)]
