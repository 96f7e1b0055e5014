"""`compare` and `assert_structural_equal`."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from irgitdiff.api.inputs import source_of
from irgitdiff.engine import compare_sources
from irgitdiff.render.printing.hooks import PrintHooks
from irgitdiff.render.style import DEFAULT_MAX_MISMATCHES, Style
from irgitdiff.render.text import render_comparison
from irgitdiff.result import Comparison, Mismatch
from irgitdiff.settings import Settings


class Result:
    """What `compare` gives."""

    def __init__(self, comparison: Comparison) -> None:
        self._comparison = comparison
        self.equal: bool = comparison.equal
        """Whether no mismatch is an error. Remarks leave it true."""
        self.mismatches: list[Mismatch] = comparison.mismatches
        self.language: str = comparison.language
        """`text` if either side could not be read; `notices` then says why."""
        self.notices: list[str] = comparison.notices
        self.ignored: dict[str, int] = comparison.ignored

    def report(
        self,
        *,
        hooks: PrintHooks | None = None,
        color: bool = False,
        width: int = 140,
        context: int = 1,
        hex_limit: int = -1,
        elide: int | None = None,
        max_mismatches: int | None = DEFAULT_MAX_MISMATCHES,
    ) -> str:
        """The caret report that `irgitdiff diff` prints."""
        style = Style(
            hooks=hooks,
            color=color,
            width=width,
            context=context,
            hex_limit=hex_limit,
            elide=elide,
            max_mismatches=max_mismatches,
        )
        return render_comparison(self._comparison, style)

    def __bool__(self) -> bool:
        # `assert compare(a, b)` would otherwise always pass.
        raise TypeError("a Result is neither true nor false; use its .equal")

    def __str__(self) -> str:
        return self.report()

    def __repr__(self) -> str:
        return f"<Result equal={self.equal} mismatches={len(self.mismatches)}>"


def compare(
    before: object,
    after: object,
    on_mismatch: Callable[[Mismatch], object] | None = None,
    *,
    language: str | None = None,
    ignore_attributes: Iterable[str] = (),
    rtol: float = 0.0,
    atol: float = 0.0,
) -> Result:
    """Compare two texts, `Path`s, documents or live objects. The listener is called once for each mismatch."""
    old, old_language = source_of(before, "before", language)
    new, new_language = source_of(after, "after", language)
    languages = {old_language, new_language} - {None}
    settings = Settings(
        language=languages.pop() if len(languages) == 1 else None,
        ignored_attributes=[ignore_attributes] if isinstance(ignore_attributes, str) else ignore_attributes,
        rtol=rtol,
        atol=atol,
    )
    result = Result(compare_sources(old, new, settings))
    if on_mismatch:
        for mismatch in result.mismatches:
            on_mismatch(mismatch)
    return result


def assert_structural_equal(
    before: object,
    after: object,
    *,
    hooks: PrintHooks | None = None,
    language: str | None = None,
    ignore_attributes: Iterable[str] = (),
    rtol: float = 0.0,
    atol: float = 0.0,
) -> None:
    """Raise `AssertionError`, with the caret report, unless `compare` finds the two equal."""
    __tracebackhide__ = True
    result = compare(before, after, language=language, ignore_attributes=ignore_attributes, rtol=rtol, atol=atol)
    if not result.equal:
        raise AssertionError(result.report(hooks=hooks).rstrip("\n"))
