"""`compare` and `assert_structural_equal`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal, Unpack

from irgitdiff.api.inputs import lost_in_printing, source_of
from irgitdiff.api.options import Options, check_hooks, check_type, flags_of, style_of
from irgitdiff.api.remarks import warn_of_remarks
from irgitdiff.config.project import settings_of
from irgitdiff.engine import compare_sources
from irgitdiff.render.printing.printer import PrintHooks
from irgitdiff.render.style import DEFAULT_MAX_MISMATCHES, PAGE_CONTEXT, PAGE_MAX_MISMATCHES
from irgitdiff.render.text import render_comparison, summary_of
from irgitdiff.result import Comparison, Mismatch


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
        max_mismatches: int | Literal["all"] | None = DEFAULT_MAX_MISMATCHES,
        layout: Literal["unified", "side-by-side"] = "unified",
    ) -> str:
        """The caret report that `irgitdiff diff` prints."""
        style = style_of(
            hooks=hooks,
            color=color,
            width=width,
            context=context,
            hex_limit=hex_limit,
            elide=elide,
            max_mismatches=max_mismatches,
            layout=layout,
        )
        return render_comparison(self._comparison, style)

    def html(
        self,
        *,
        hooks: PrintHooks | None = None,
        context: int = PAGE_CONTEXT,
        hex_limit: int = -1,
        elide: int | None = None,
        max_mismatches: int | Literal["all"] | None = PAGE_MAX_MISMATCHES,
    ) -> str:
        """The review page that `irgitdiff diff --html` writes."""
        from irgitdiff.render.html.files import render_pair

        numbers = {"context": context, "hex_limit": hex_limit, "elide": elide, "max_mismatches": max_mismatches}
        return render_pair(self._comparison, style_of(hooks=hooks, color=False, width=140, **numbers))

    def _repr_html_(self) -> str:
        """For a notebook."""
        from irgitdiff.render.html.markup import framed, paragraphs

        if not self.mismatches:
            return paragraphs([summary_of(self._comparison), *self.notices], "irgitdiff")
        return framed(self.html())

    def __bool__(self) -> bool:
        # `assert compare(a, b)` would otherwise always pass.
        raise TypeError("a Result is neither true nor false; use its .equal")

    def __str__(self) -> str:
        return self.report()

    def __repr__(self) -> str:
        return f"<Result equal={self.equal} mismatches={len(self.mismatches)}>"


def compare(
    before: object, after: object, on_mismatch: Callable[[Mismatch], object] | None = None, **options: Unpack[Options]
) -> Result:
    """Compare two texts, `Path`s, documents or live objects. The listener is called once for each mismatch.

    The options are `language`, `severity`, `ignore_attributes`, `ignore_symbols`, `volatile_names`, `rtol`, `atol` and
    `explain`.
    """
    check_type("on_mismatch", on_mismatch, (Callable, type(None)), "a function")
    result = Result(_compare(before, after, options))
    if on_mismatch:
        for mismatch in result.mismatches:
            on_mismatch(mismatch)
    return result


def assert_structural_equal(
    before: object, after: object, *, hooks: PrintHooks | None = None, **options: Unpack[Options]
) -> None:
    """Raise `AssertionError`, with the caret report, unless `compare` finds the two equal. Remarks are warnings."""
    __tracebackhide__ = True
    check_hooks(hooks)
    comparison = _compare(before, after, options)
    if not comparison.equal:
        raise AssertionError(Result(comparison).report(hooks=hooks).rstrip("\n"))
    warn_of_remarks(comparison)


def _compare(before: object, after: object, options: Options) -> Comparison:
    settings = settings_of(flags_of(options))
    old, old_language = source_of(before, "before", settings.language)
    new, new_language = source_of(after, "after", settings.language)
    languages = {old_language, new_language} - {None}
    settings.language = languages.pop() if len(languages) == 1 else None
    comparison = compare_sources(old, new, settings)
    comparison.notices += lost_in_printing(before, after)
    return comparison
