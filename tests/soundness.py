"""What must hold for any comparison in any language. The property tests of each language call these."""

from contextlib import ExitStack, contextmanager
from unittest.mock import patch

import reference
from hypothesis import HealthCheck, settings
from sentences import assert_sentences_are_true

from irgitdiff import engine
from irgitdiff.check import codes, edits, lookalikes, pairing
from irgitdiff.check.differences import AsideHunk
from irgitdiff.engine import compare_sources
from irgitdiff.ir.source import Source
from irgitdiff.languages.llvm import debug_table
from irgitdiff.languages.mlir import literals
from irgitdiff.languages.reading import batches, chunks, templates
from irgitdiff.settings import Settings
from irgitdiff.support import bulk

SMALLEST_THRESHOLDS = [
    (engine, "_WORTH_SKIPPING", 0),
    (codes, "_MOST_ALWAYS_PARSED", 0),
    (codes, "_SAMPLE", 1),
    (edits, "_ROWS_AT_ONCE", 2),
    (lookalikes, "_MOST_PARSED_PAIRS", 0),
    (pairing, "_AT_ONCE", 2),
    (debug_table, "_PAGE", 50),
    (batches, "_WORTH_BATCHES", 0),
    (batches, "_BATCH", 1),
    (bulk, "_BLOCK", 2),
    (chunks, "_BATCH", 1),
    (literals, "_LIST_PIECE", 1),
    (templates, "SMALLEST_FILE", 0),
]
UNKNOWN_TO_THE_REFERENCE = {"symbol-moved", "debug-info-changed"}

quick = settings(
    max_examples=60, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)


def checked_comparison(before, after, language, **options):
    """Compares as the language, and checks what holds whatever the verdict is."""
    sources, chosen = (Source(before, "a"), Source(after, "b")), Settings(language=language, **options)
    comparison = compare_sources(*sources, chosen)
    assert comparison.language == language, comparison.notices
    assert_spans_lie_in_their_files(comparison)

    mirrored = compare_sources(*reversed(sources), chosen)
    assert mirrored.equal == comparison.equal

    with every_shortcut():
        hasty = compare_sources(*sources, chosen)
    assert hasty.equal == comparison.equal
    if not options:
        assert_agrees_with_the_reference(hasty, chosen)
    assert_sentences_are_true(comparison)
    return comparison


@contextmanager
def every_shortcut():
    """What large files alone would get."""
    with ExitStack() as stack:
        for threshold in SMALLEST_THRESHOLDS:
            stack.enter_context(patch.object(*threshold))
        yield


def assert_agrees_with_the_reference(comparison, chosen):
    is_equal = reference.are_equal(comparison.before, comparison.after, comparison.language, chosen)
    if comparison.equal:
        reasons = {mismatch.reason for mismatch in comparison.mismatches}
        assert is_equal or reasons & UNKNOWN_TO_THE_REFERENCE, "a false equal"
    elif is_equal:  # the reference does not look beside the statements
        errors = [found for found in comparison.mismatches if found.severity == "error"]
        assert all(isinstance(one, AsideHunk) for found in errors for one in found.differences), errors


def assert_spans_lie_in_their_files(comparison):
    for mismatch in comparison.mismatches:
        assert mismatch.message
        for owner in (mismatch, *mismatch.notes):
            for source, marks in ((comparison.before, owner.before), (comparison.after, owner.after)):
                assert all(0 <= mark.start <= mark.end <= len(source.text) for mark in marks), mismatch


def assert_equal(before, after, language, **options):
    comparison = checked_comparison(before, after, language, **options)
    assert comparison.equal, comparison.mismatches


def assert_found_at(before, after, line, language, **options):
    """The texts differ, and an error marks this line of the new one."""
    comparison = checked_comparison(before, after, language, **options)
    assert not comparison.equal
    line_of = comparison.after.line_of
    marks = [mark for mismatch in comparison.mismatches if mismatch.severity == "error" for mark in mismatch.after]
    assert any(line_of(mark.start) <= line <= line_of(mark.end) for mark in marks), comparison.mismatches
