"""The choices about how a report looks. None of them alters a verdict."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.render.printing.printer import PrintHooks

DEFAULT_MAX_MISMATCHES = 100
PAGE_CONTEXT, PAGE_MAX_MISMATCHES = 2, 1000  # a page has more room than a terminal
HEX = '"0x'
"""How an encoded constant starts."""
UNIFIED, SIDE_BY_SIDE = LAYOUTS = "unified", "side-by-side"
_NARROWEST = 40
_NARROWEST_FOR_TWO_COLUMNS = 120  # a column of less would wrap most statements


class Style:
    """How to draw a report."""

    def __init__(
        self,
        *,
        color: bool = False,
        width: int = 140,
        context: int = 1,
        hex_limit: int = -1,
        elide: int | None = None,
        max_mismatches: int | None = DEFAULT_MAX_MISMATCHES,
        hooks: PrintHooks | None = None,
        layout: str = UNIFIED,
    ) -> None:
        self.color = color
        self.width = max(width, _NARROWEST)
        self.context = context
        """Unchanged lines above and below a marked one."""
        self.hex_limit = hex_limit
        """Constants of more elements than this are printed as hex; -1 for none."""
        self.elide = elide
        """Unmarked constants of more elements than this are shortened."""
        self.max_mismatches = max_mismatches
        """None shows every mismatch, with every one of its places and lines."""
        self.hooks = hooks
        self.layout = layout
        self._escapes = _escapes() if color else {}

    @property
    def shows_all(self) -> bool:
        return self.max_mismatches is None

    @property
    def has_two_columns(self) -> bool:
        return self.layout == SIDE_BY_SIDE and self.width >= _NARROWEST_FOR_TWO_COLUMNS

    def may_respell(self, text: str) -> bool:
        """A cheap test for whether printing can change a piece of IR at all."""
        return bool(self.hooks) or self.hex_limit >= 0 or self.elide is not None or HEX in text

    def paint(self, role: str, text: str) -> str:
        """The text in the colour of a role, such as `old`, `new`, `error`, `gutter` or `title`, if one is given."""
        if not self.color or not text or not role:
            return text
        return self._escapes[role] + text + self._escapes["reset"]


def _escapes() -> dict[str, str]:
    from colorama import Fore
    from colorama import Style as Weight

    return {
        "old": Fore.RED,
        "new": Fore.GREEN,
        "changed": Fore.YELLOW,
        "moved": Fore.CYAN,
        "error": Weight.BRIGHT + Fore.RED,
        "remark": Weight.BRIGHT + Fore.YELLOW,
        "gutter": Fore.BLUE,
        "title": Weight.BRIGHT,
        "reset": Weight.RESET_ALL,
    }
