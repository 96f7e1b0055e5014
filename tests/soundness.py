"""What must hold for any comparison in any language. The property tests of each language call these."""

from hypothesis import HealthCheck, settings

from irgitdiff import languages
from irgitdiff.align.run import align
from irgitdiff.engine import compare_sources
from irgitdiff.ir.source import Source
from irgitdiff.settings import Settings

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

    def read_whole(skipped):
        readers = [languages.open_reader(language, source, chosen) for source in sources]
        for reader, other in zip(readers, reversed(sources), strict=True):
            reader.meet(other)
        return tuple(reader.read(()) for reader in readers)

    findings = align(read_whole, set(), chosen).findings
    if findings.added or findings.removed or findings.changed or findings.moved:
        is_debug_info = {mismatch.reason for mismatch in comparison.mismatches} == {"debug-info-changed"}
        assert is_debug_info or not comparison.equal, "skipping equal units hid a change"
    return comparison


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
