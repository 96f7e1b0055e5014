"""What a pass did to the ops, in a phrase."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from irgitdiff.render.overview.stat import LINE, OP, FunctionStat
from irgitdiff.render.words import listed
from irgitdiff.support.english import counted

_MOST_KINDS = 2


def effect_of(stats: Sequence[FunctionStat]) -> str:
    """Such as `+32 ops, +3 blocks; scf.for to cf.br`."""
    of_ops = [stat for stat in stats if stat.unit == OP]
    functions = [stat for stat in of_ops if stat.symbol]
    new_functions = sum(bool(stat.after) - bool(stat.before) for stat in functions)
    amounts = {
        "function": new_functions,
        "op": sum(stat.added - stat.removed for stat in of_ops),
        "block": sum(_growth(stat, "blocks") for stat in of_ops) - new_functions,  # each has one at least
        "loop": sum(_growth(stat, "loops") for stat in of_ops),
    }
    parts = [("+" if net > 0 else "-") + counted(abs(net), noun) for noun, net in amounts.items() if net]
    if not amounts["op"] and (replaced := sum(stat.added for stat in of_ops)):
        parts.append(f"{counted(replaced, 'op')} replaced")
    if changed := sum(stat.changed for stat in of_ops):
        parts.append(f"{changed:,} changed" if parts else f"{counted(changed, 'op')} changed")
    if of_text := [stat for stat in stats if stat.unit == LINE]:
        parts.append(f"+{sum(stat.added for stat in of_text):,} -{sum(stat.removed for stat in of_text):,} lines")
    return "; ".join(filter(None, [", ".join(parts), _kinds(of_ops)]))


def _growth(stat: FunctionStat, measure: str) -> int:
    return int(getattr(stat.after, measure, 0) - getattr(stat.before, measure, 0))


def _most_first(counts: Counter[str]) -> list[str]:
    """Ties go by name, as the order in which differences are counted depends on whether they were explained."""
    return sorted(counts, key=lambda name: (-counts[name], name))


def _kinds(stats: Sequence[FunctionStat]) -> str:
    net: Counter[str] = Counter()
    for stat in stats:
        net.update(stat.kinds)
    lost, gained = (listed(_most_first(side), _MOST_KINDS) for side in (-net, +net))
    if lost and gained:
        return f"{lost} to {gained}"
    return f"drops {lost}" if lost else f"adds {gained}" if gained else ""
