"""The one way from two texts to a comparison, for every command and for the API."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial

from irgitdiff import languages
from irgitdiff.check.differences import Difference, Edit, Verdict
from irgitdiff.check.twins import Twins, identical, renumbered
from irgitdiff.check.units import Propose, decide
from irgitdiff.errors import IrGitDiffError, UnreadableError
from irgitdiff.ir import forms
from irgitdiff.ir.document import SKIPPED, Document
from irgitdiff.ir.limits import MAX_FILE_BYTES
from irgitdiff.ir.pairing import Pairing
from irgitdiff.ir.source import Packing, Source
from irgitdiff.languages.reading.reader import Reader
from irgitdiff.reasons import ERROR, IGNORE
from irgitdiff.result import UNWORDED, Comparison, Explanation, Mark, Mismatch
from irgitdiff.settings import Settings
from irgitdiff.support.bulk import holds
from irgitdiff.support.english import counted
from irgitdiff.support.garbage import PausedCollector
from irgitdiff.support.sequence import matching_runs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.languages.checks.reader import Test

_SIGNS_OF_A_TEST = ("RUN:", "CHECK", "expected-")
_WORTH_SKIPPING = 0.2
"""Of the text in units. A doubt about a skipped unit means reading all the rest again."""
_CONFLICT = "<<<<<<<"


def check_size(size: int, name: str) -> None:
    if size > MAX_FILE_BYTES:
        raise IrGitDiffError(f"{name} has {size:,} bytes, and the limit is {MAX_FILE_BYTES:,}")


def read(source: Source, settings: Settings) -> Document:
    """Reads one whole file, or raises `UnreadableError`."""
    with PausedCollector():
        language = languages.TEXT if source.binary else _language(source, source, settings)
        with _Blaming(source):
            return _read(_open(language, source, settings), ())


def compare_sources(before: Source | None, after: Source | None, settings: Settings) -> Comparison:
    """None is a file that does not exist. What cannot be read is compared as text."""
    old, new = before or Source(""), after or Source("")
    if settings.language:
        languages.check_name(settings.language, settings)
    with PausedCollector():
        if before is None or after is None:
            narrowed = _chosen_of_whole_file(old, new, settings) if settings.chosen_symbols else None
            comparison, verdict = narrowed or _whole_file(old, new, settings, is_added=before is None)
        elif before.binary or after.binary:
            comparison, verdict = _compare_bytes(before, after, settings)
        else:
            comparison, verdict = _compare_texts(before, after, settings)
        _conclude(comparison, verdict)
        if settings.chosen_symbols:
            from irgitdiff.explain.narrowing import explain_narrowing

            explain_narrowing(comparison, settings.chosen_symbols)
    comparison.notices[:0] = _said_of(list(filter(None, (before, after))), lambda packing: packing.notice)
    if before and after and bool(old.dropped_characters) != bool(new.dropped_characters):
        comparison.ignored["line-end or BOM character"] = old.dropped_characters + new.dropped_characters
    return comparison


def _compare_texts(before: Source, after: Source, settings: Settings) -> tuple[Comparison, Verdict]:
    test = _lit_test(before, after) if settings.language != languages.TEXT else None
    if test:
        from irgitdiff import lit
    try:
        comparison, verdict = _compare_structure(before, after, settings, test)
    except UnreadableError as problem:
        settings = settings.unnarrowed() if settings.chosen_symbols else settings  # no symbol is known
        comparison, verdict = lit.compare_as_text(test, settings) if test else _compare_text(before, after, settings)
        if settings.language != languages.TEXT:
            comparison.notices.append(f"compared as text{', but for its directives' if test else ''}: {problem}")
    return comparison, lit.add_directives(test, comparison, verdict, settings) if test else verdict


def _lit_test(before: Source, after: Source) -> Test | None:
    if not any(holds(source.text, word) for source in (before, after) for word in _SIGNS_OF_A_TEST):
        return None
    from irgitdiff.languages.checks.reader import Test

    return test if (test := Test(before, after)).has_directives else None


def _compare_structure(
    before: Source, after: Source, settings: Settings, test: Test | None
) -> tuple[Comparison, Verdict]:
    from irgitdiff.align.aligner import Aligner
    from irgitdiff.explain.report import explain

    comparison = Comparison(before, after, language := _language(before, after, settings))
    aligner = Aligner(settings)
    pairing, verdict = _decide(before, after, language, settings, aligner.propose, test)
    comparison.pairing, comparison.settings = pairing, settings
    if settings.only_counts and not (verdict.equal and verdict.differences):
        comparison.mismatches = [Mismatch(one.reason, UNWORDED, differences=[one]) for one in verdict.differences]
        return comparison, verdict
    pairing.before.document.keep_only_parts_of(edit.before for edit in verdict.of(Edit))
    pairing.after.document.keep_only_parts_of(edit.after for edit in verdict.of(Edit))
    with _Blaming(None):
        explain(pairing, verdict, aligner.workings, comparison, settings, partial(_read_alone, language, settings))
        if pairing.after.document.to_generic_syntax and not verdict.equal:
            from irgitdiff.explain.syntaxes import explain_syntaxes

            explain_syntaxes(pairing, comparison, settings)

    def pairing_with(functions: Collection[str]) -> Pairing:
        document = pairing.after.document
        unread = {
            document.shapes[row].text
            for row, symbol in document.symbols.items()
            if symbol.name in functions and document.shapes[row].kind == SKIPPED
        }
        propose = Aligner(settings).propose
        return _decide(before, after, language, settings, propose, test, unread)[0] if unread else pairing

    comparison.pairing_with = pairing_with
    return comparison, verdict


def _read_alone(language: str, settings: Settings, unit: str) -> Document | None:
    try:
        return _read(_open(language, Source(unit), settings), ())
    except UnreadableError:
        return None


def _decide(
    before: Source,
    after: Source,
    language: str,
    settings: Settings,
    propose: Propose,
    test: Test | None,
    wanted: Collection[str] = (),
) -> tuple[Pairing, Verdict]:
    """The `wanted` units are not skipped."""
    readers = []
    for source in (before, after):
        with _Blaming(source):
            readers.append(_open(language, source, settings))
    readers[0].meet(after)
    readers[1].meet(before)

    def read_both(skipped: tuple[Collection[str], Collection[str]]) -> tuple[Document, Document]:
        documents = []
        for reader, units in zip(readers, skipped, strict=True):
            with _Blaming(reader.source):
                documents.append(_read(reader, units))
            if test:
                test.of_comments.leave_in(documents[-1])
        old, new = documents
        if new.names == old.names:  # as after most sweeping changes; a name takes as much memory as a short statement
            new.names[:] = old.names
        old.other_symbols, new.other_symbols = new.symbols.values(), old.symbols.values()
        return old, new

    with _Blaming(None):
        units = readers[0].units()
        twins = {one for one in _twins(readers[0], readers[1], units) if one.after not in wanted}
        is_worth_it = sum(len(one.before) for one in twins) >= _WORTH_SKIPPING * sum(map(len, units))
        return decide(read_both, twins if is_worth_it else set(), propose, settings)


def _twins(before: Reader, after: Reader, units: Collection[str]) -> Iterator[Twins]:
    """Given the old side's units. No unit is in two of them."""
    ours, theirs = set(units), set(after.units(units) if units else ())
    yield from map(identical, filter(before.may_skip, ours & theirs))
    old, new = before.renumberable(ours - theirs), after.renumberable(theirs - ours)
    for key in old.keys() & new.keys():
        if not before.may_be_renumbered(old[key], new[key]):
            continue
        found = renumbered(old[key], new[key], before.templates(old[key]), after.templates(new[key]))
        if found and before.may_skip(found.before):
            yield found


def _language(before: Source, after: Source, settings: Settings) -> str:
    if settings.language == languages.TEXT:
        raise UnreadableError("its language is set to text")
    if settings.language:
        languages.check_name(settings.language, settings)
        return settings.language
    found = {source: languages.detect(source) for source in (before, after)}
    if len(names := set(found.values()) - {None}) > 1:
        raise UnreadableError(f"the two sides are {found[before]} and {found[after]}")
    if not names:
        raise UnreadableError("it is in no known language")
    return str(names.pop())


def _open(language: str, source: Source, settings: Settings) -> Reader:
    if source.binary:
        failures = _said_of([source], lambda packing: packing.failure)
        raise UnreadableError(", and ".join([f"it is {_binary_format(source)}", *failures]))
    return languages.open_reader(language, source, settings)


def _read(reader: Reader, skipped: Collection[str]) -> Document:
    document = reader.read(skipped)
    document.starts = array("I", document.starts)  # a tenth of the memory
    may_have_conflict = any(_CONFLICT in shape.text for shape in document.distinct_shapes if shape.kind != SKIPPED)
    if may_have_conflict and (conflict := _conflict_in(reader.source)):
        raise conflict
    return document


def _conflict_in(source: Source) -> UnreadableError | None:
    start = f"\n{source.text}".find(f"\n{_CONFLICT} ") if "\n=======\n" in source.text else -1
    return UnreadableError("it has a conflict marker", start) if start >= 0 else None


class _Blaming:
    """A context that adds the file and line to a reader's complaint."""

    def __init__(self, source: Source | None) -> None:
        self._source = source

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, problem: BaseException | None, _traceback: object) -> None:
        source = self._source
        if isinstance(problem, RecursionError):
            problem = UnreadableError("it nests too deeply")
        elif isinstance(problem, UnreadableError) and source:
            problem = _conflict_in(source) or problem  # that is the cause of whatever else is wrong
        if isinstance(problem, UnreadableError):
            place = source.place(problem.offset) if source else problem.place
            raise UnreadableError(f"{place}: {problem}" if place else str(problem)) from None


def _compare_text(before: Source, after: Source, settings: Settings) -> tuple[Comparison, Verdict]:
    from irgitdiff.check.text import changed_lines, lines_of
    from irgitdiff.explain.text import explain_text

    ours, theirs = lines_of(before), lines_of(after)
    runs = matching_runs(ours, theirs)
    comparison, verdict = (
        Comparison(before, after, languages.TEXT),
        Verdict(changed_lines(ours, theirs, runs), settings.severity),
    )
    explain_text(comparison, verdict, runs)
    return comparison, verdict


def _binary_format(source: Source) -> str:
    return forms.form_of(source.text[: forms.ENOUGH_BYTES].encode("utf-8", "surrogateescape")) or "binary data"


def _said_of(sources: Sequence[Source], sentence: Callable[[Packing], str]) -> list[str]:
    """What holds for both sides is said once."""
    said = {source: sentence(source.packing) if source.packing else "" for source in sources}
    if len(set(said.values())) == 1:
        return list(filter(None, set(said.values())))
    return [f"{source.name}: {text}" for source, text in said.items() if text]


def _compare_bytes(before: Source, after: Source, settings: Settings) -> tuple[Comparison, Verdict]:
    comparison = Comparison(before, after, languages.TEXT)
    kind = _binary_format(after if after.binary else before)
    comparison.notices.append(f"compared byte for byte: it is {kind}")
    differs, severity = before.text != after.text, settings.severity
    if failures := _said_of([before, after], lambda packing: packing.failure):
        # One side may have its tool's text, and no setting for prose excuses IR that nobody read.
        differs = not (before.packing and after.packing and before.packing.digest == after.packing.digest)
        comparison.notices += [] if differs else failures
        severity = severity | {"text-changed": ERROR}
    differences = [Difference("text-changed")] if differs else []
    explanation = Explanation("; ".join(["the bytes differ", *failures]), [], [])
    comparison.mismatches = [Mismatch(one.reason, lambda: explanation, differences=[one]) for one in differences]
    return comparison, Verdict(differences, severity)


def _chosen_of_whole_file(before: Source, after: Source, settings: Settings) -> tuple[Comparison, Verdict] | None:
    """The symbols of a file that came or went, against an empty one."""
    try:
        return _compare_structure(before, after, settings, None)
    except UnreadableError:
        return None


def _whole_file(before: Source, after: Source, settings: Settings, *, is_added: bool) -> tuple[Comparison, Verdict]:
    source, verb = (after, "added") if is_added else (before, "removed")
    comparison = Comparison(
        before, after, settings.language or (not source.binary and languages.detect(source)) or languages.TEXT
    )
    lines = source.text.count("\n") + (not source.text.endswith("\n"))
    size = _binary_format(source) if source.binary else counted(lines, "line") if source.text else "empty"
    marks = [] if source.binary or not source.text else [Mark(0, len(source.text) - source.text.endswith("\n"))]
    explanation = Explanation(f"the file was {verb} ({size})", [] if is_added else marks, marks if is_added else [])
    difference = Difference(f"file-{verb}")

    def read_lone_side() -> Document | None:
        try:
            return read(source, settings)
        except UnreadableError:
            return None

    comparison.read_lone_side = read_lone_side
    comparison.mismatches = [Mismatch(difference.reason, lambda: explanation, differences=[difference])]
    return comparison, Verdict([difference], settings.severity)


def _conclude(comparison: Comparison, verdict: Verdict) -> None:
    verdict.audit((mismatch.reason, mismatch.differences) for mismatch in comparison.mismatches)
    comparison.equal = verdict.equal
    comparison.ignored |= verdict.excused
    kept = []
    for mismatch in comparison.mismatches:
        mismatch.severity = verdict.severity[mismatch.reason]
        if mismatch.severity == IGNORE:
            noun = f"{mismatch.reason} finding"
            comparison.ignored[noun] = comparison.ignored.get(noun, 0) + 1
        else:
            kept.append(mismatch)
    comparison.mismatches = sorted(kept, key=lambda mismatch: mismatch.severity != ERROR)
