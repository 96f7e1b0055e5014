"""Keyword arguments, checked by the rules of the flags that have the same names."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from numbers import Integral, Real
from typing import Any, TypedDict

from irgitdiff.config.schema import KEYS, check_positive, expect
from irgitdiff.errors import did_you_mean
from irgitdiff.render.printing.printer import PrintHooks
from irgitdiff.render.style import Style


class Options(TypedDict, total=False):
    """How to compare."""

    language: str | None
    severity: Mapping[str, str] | None
    ignore_attributes: Iterable[str]
    ignore_symbols: Iterable[str]
    volatile_names: Iterable[str]
    rtol: float
    atol: float
    explain: bool


def flags_of(options: Mapping[str, object]) -> dict[str, Any]:
    """`Options`, under the configuration's keys."""
    flags: dict[str, Any] = {}
    for name, value in options.items():
        if name not in Options.__annotations__:
            raise TypeError(f"unexpected keyword argument '{name}'{did_you_mean(name, Options.__annotations__)}")
        if name == "explain":
            check_type(name, value, bool, "True or False")
            flags |= {name: value} if value else {}
        elif value is not None or name not in ("language", "severity"):
            flags[name.replace("_", "-")] = _checked(name, value)
    return flags


def style_of(*, hooks: PrintHooks | None, color: bool, width: int, **numbers: object) -> Style:
    """None turns off `elide` and `max_mismatches`."""
    check_hooks(hooks)
    check_type("color", color, bool, "True or False")
    check_positive("width", _plain(width))
    checked = {
        name: None if value is None and name in ("elide", "max_mismatches") else _checked(name, value)
        for name, value in numbers.items()
    }
    if checked.get("max_mismatches") == "all":
        checked["max_mismatches"] = None
    return Style(hooks=hooks, color=color, width=width, **checked)  # type: ignore[arg-type]


def check_hooks(hooks: object) -> None:
    check_type("hooks", hooks, PrintHooks | None, "PrintHooks")


def check_type(name: str, value: object, kind: Any, expected: str) -> None:
    """For an argument that no command has."""
    expect(isinstance(value, kind), name, expected, value)


def _checked(name: str, value: object) -> Any:
    value = [value] if name.startswith(("ignore_", "volatile_")) and isinstance(value, str) else _plain(value)
    KEYS[name.replace("_", "-")](name, value)
    return value


def _plain(value: object) -> object:
    """As TOML would give it: a tuple is a list, and NumPy's numbers are Python's."""
    match value:
        case bool() | str() | bytes():
            return value
        case Integral():
            return int(value)
        case Real():
            return float(value)
        case Mapping():
            return dict(value)
        case Iterable():
            return list(value)
    return value
