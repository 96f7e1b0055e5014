"""What a comparison of one file is told, whether by flags, configuration or the API."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from irgitdiff.reasons import DEFAULT_SEVERITY, ERROR


class Settings:
    """How to compare. The defaults excuse nothing but noise."""

    def __init__(
        self,
        *,
        language: str | None = None,
        declared: Mapping[str, Mapping[str, object]] | None = None,
        severity: Mapping[str, str] | None = None,
        ignored_attributes: Iterable[str] = (),
        ignored_symbols: Iterable[str] = (),
        chosen_symbols: Iterable[str] = (),
        volatile_names: Iterable[str] = (),
        rtol: float = 0.0,
        atol: float = 0.0,
        explain: bool = False,
    ) -> None:
        self.language = language
        """A built-in or declared language, or `text`; None detects it from the content."""
        self.declared = dict(declared or {})
        """The `[languages.NAME]` tables of the configuration."""
        chosen = dict(severity or {})
        # A reordering is a kind of move.
        self.severity = DEFAULT_SEVERITY | {"op-reordered": chosen.get("op-moved", ERROR)} | chosen
        self.ignored_attributes = frozenset(ignored_attributes)
        self.ignored_symbols = tuple(ignored_symbols)
        """Glob patterns, with or without the language's sigil."""
        self.chosen_symbols = tuple(chosen_symbols)
        """Glob patterns, which also match demangled names. If there are any, only these symbols count."""
        self.chooses_the_unnamed = False
        """Whether, beside chosen symbols, all counts that stands in no symbol."""
        self.volatile_names = tuple(volatile_names)
        """Regular expressions for the parts of symbols' names that count as a build's hash does."""
        self.rtol = rtol
        self.atol = atol
        self.explain = explain
        """Whether to list the candidates that the aligner rejected."""
        self.only_counts = False
        """Whether it is enough to know which rows differ. If any does, each difference is a mismatch without words."""

    def unnarrowed(self) -> Settings:
        """The same, but with every symbol chosen."""
        from copy import copy

        whole = copy(self)
        whole.chosen_symbols = ()
        return whole

    @property
    def lets_errors_pass(self) -> bool:
        """Whether a difference that is an error by default may not be one."""
        is_lenient = any(level == ERROR != self.severity[reason] for reason, level in DEFAULT_SEVERITY.items())
        return bool(is_lenient or self.ignored_attributes or self.ignored_symbols or self.rtol or self.atol)
