"""The errors that irgitdiff raises on purpose, and help with mistyped names."""

from __future__ import annotations

from collections.abc import Iterable


class IrGitDiffError(Exception):
    """Trouble that the user can mend. Its message is shown as it is, and a command exits with 2."""


class UnreadableError(IrGitDiffError):
    """The text is not what its language's reader expects. A comparison then falls back to text."""

    def __init__(self, problem: str, offset: int | None = None) -> None:
        super().__init__(problem)
        self.offset = offset
        """Where in the source's text, if that is known."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """`; did you mean 'x'?` for the nearest known word, or nothing if none is near."""
    from difflib import get_close_matches

    return "".join(f"; did you mean '{match}'?" for match in get_close_matches(word, list(known), n=1, cutoff=0.5))
