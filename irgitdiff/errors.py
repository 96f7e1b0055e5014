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
        self.place = ""
        """The file and line, once somebody who knows them has seen the error."""


class InternalError(IrGitDiffError):
    """A fault of irgitdiff's own, which the checker caught. There is then no verdict."""

    def __init__(self, problem: str) -> None:
        super().__init__(f"internal error, please report it: {problem}")


def did_you_mean(word: str, known: Iterable[str], cutoff: float = 0.5) -> str:
    """`; did you mean 'x'?` for the nearest known word, or nothing if none is near."""
    from difflib import get_close_matches

    spellings = {name.lower(): name for name in known}
    transposed = [name for name in spellings if sorted(name) == sorted(word.lower())]  # `milr` is not meant as `mir`
    matches = get_close_matches(word.lower(), transposed or spellings, n=1, cutoff=cutoff)
    return "".join(f"; did you mean '{spellings[match]}'?" for match in matches)


def no_symbol_matches(pattern: str, names: Iterable[str], where: str) -> IrGitDiffError:
    """For `--function`."""
    hint = did_you_mean(pattern.lstrip("@"), {name.lstrip("@") for name in names})
    return IrGitDiffError(f"--function '{pattern}' matches no symbol of {where}{hint}")
