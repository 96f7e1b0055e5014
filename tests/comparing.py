"""Short ways for a test to compare two texts and look at the result."""

from textwrap import dedent

from irgitdiff.engine import compare_sources
from irgitdiff.ir.source import Source
from irgitdiff.settings import Settings


def compare(before, after, **settings):
    return compare_sources(Source(dedent(before), "a.ir"), Source(dedent(after), "b.ir"), Settings(**settings))


def findings(comparison):
    """For each mismatch: its reason, and the text marked on the old side and on the new."""

    def marked(source, marks):
        return [source.text[mark.start : mark.end] for mark in marks]

    return [
        (mismatch.reason, marked(comparison.before, mismatch.before), marked(comparison.after, mismatch.after))
        for mismatch in comparison.mismatches
    ]
