"""One annotation of GitHub Actions, and its workflow command."""

from __future__ import annotations

from typing import Any

from irgitdiff.change import Placement
from irgitdiff.render.printable import printable

_LONGEST_MESSAGE = 4000  # It cuts at 4,096 UTF-16 units.


class Annotation:
    def __init__(self, level: str, message: str, **properties: Any) -> None:
        self.level = level
        self.message = message
        self.properties = properties

    def move(self, placement: Placement) -> None:
        """To the place that its lines have in the file that GitHub shows."""
        place = self.properties
        line = place["line"]
        place["file"] = placement.path
        place |= {key: placement.line(place[key]) for key in ("line", "endLine") if key in place}
        if not placement.has(line):
            place |= {"col": None, "endColumn": None}
        self.message += placement.note(line)

    def command(self) -> str:
        message = self.message
        if len(units := message.encode("utf-16-le")) > 2 * _LONGEST_MESSAGE:
            message = units[: 2 * _LONGEST_MESSAGE].decode("utf-16-le", "ignore") + "..."
        properties = ",".join(f"{key}={_property(str(value))}" for key, value in self.properties.items() if value)
        return f"::{self.level} {properties}::{_data(message)}\n"


def _data(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def _property(text: str) -> str:
    return _data(printable(text)).replace(":", "%3A").replace(",", "%2C")
