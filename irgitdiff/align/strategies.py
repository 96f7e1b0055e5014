"""Each strategy proposes pairs among a sketch's free rows, with what it knows in their favour. None decides."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import product

from irgitdiff.align.scorer import (
    END_OF_ITS_BLOCK,
    IN_A_RUN,
    IN_STEP,
    MOST_OF_ITS_GAP,
    ONLY_OF_ITS_NAME,
    ONLY_OF_ITS_TEXT,
    ONLY_TWIN,
    SAME_BLOCK,
    USED_ALIKE_IN_THE_END,
)
from irgitdiff.align.sketch import OPEN, Leftovers, Sketch
from irgitdiff.ir.document import BLOCK
from irgitdiff.support.bulk import column
from irgitdiff.support.sequence import matching_runs

Candidate = tuple[int, int, float]
Key = Callable[[int], Hashable]

_UNLIKELY_RUN = 3
"""Equal texts in a row. Shorter runs are common between unrelated stretches of compiler output."""
_SMALL_GAP = 64
"""Pairs of rows. In a gap with no more, every pair is proposed."""
_LONG_GAP = 400
"""Rows on each side. In a longer gap, lone equal texts are not worth weighing."""
_FEW_USERS = 6  # up to here every pair of them is proposed, at a quadratic cost
_MOST_USERS = 64
"""Of a value with more, a few users in a run say more than the value does."""


def by_blocks(sketch: Sketch) -> Iterator[Candidate]:
    """Blocks that alone have their text, row by row. A label and a branch say too little."""
    ours, theirs = _blocks(sketch.ours), _blocks(sketch.theirs)
    codes, other_codes = sketch.ours.side.codes, sketch.theirs.side.codes
    keys = (lambda row: tuple(column(codes, ours[row]))), (lambda row: tuple(column(other_codes, theirs[row])))
    for label, other_label in _only_pairs(ours, theirs, *keys):
        if len(ours[label]) > _UNLIKELY_RUN:
            yield from ((row, other, SAME_BLOCK) for row, other in zip(ours[label], theirs[other_label], strict=True))


def _blocks(side: Leftovers) -> dict[int, range]:
    labels = (row for row in side.rows if side.document.shapes[row].kind == BLOCK)
    return {row: side.document.flow.rows_of_block(row) for row in labels}


def by_ends_of_blocks(sketch: Sketch) -> Iterator[Candidate]:
    """What ends two paired blocks."""
    rows = filter(sketch.ours.ends_a_block, sorted(sketch.free))
    return ((row, sketch.end_of_partner_block(row), END_OF_ITS_BLOCK) for row in rows)


def by_names(sketch: Sketch) -> Iterator[Candidate]:
    """Blocks and values that have one real name."""
    theirs = {name: row for row, name in sketch.theirs.real_names.items()}
    for row, name in sketch.ours.real_names.items():
        if name in theirs:
            yield row, theirs[name], ONLY_OF_ITS_NAME * sketch.have_one_op(row, theirs[name])


def by_operands(sketch: Sketch, rows: Iterable[int], other_rows: Iterable[int]) -> Iterator[Candidate]:
    """Rows that alone have their text and operands, wherever they are."""
    for row, other_row in _only_pairs(rows, other_rows, sketch.signature, sketch.other_signature):
        ours = sketch.ours
        if not ours.operands[row]:  # a constant or a weight is better known by its users
            yield row, other_row, 0.0 if ours.results[row] or ours.ends_a_block(row) else ONLY_TWIN
        elif _has_unlike_origins(sketch, row, other_row):
            yield row, other_row, 0.0
        else:
            is_known = any(map(sketch.values.__contains__, ours.operands[row])) and not ours.is_a_jump(row)
            yield row, other_row, ONLY_TWIN if is_known else ONLY_OF_ITS_TEXT


def by_unused_twins(sketch: Sketch, *, only_if_as_many: bool) -> Iterator[Candidate]:
    """Rows with one text and the same operands that nothing uses are interchangeable.

    If one side has more, their order must first have had its say on which ones came or went.
    """
    ours, theirs = sketch.ours, sketch.theirs
    groups = _by_key(ours.unused(sketch.free), sketch.signature)
    other_groups = _by_key(theirs.unused(sketch.other_free) if groups else (), sketch.other_signature)
    for signature, rows in groups.items():
        is_known = all(map(sketch.values.__contains__, ours.operands[rows[0]]))
        other_rows = other_groups.get(signature, ())
        if is_known and (len(rows) == len(other_rows) or not only_if_as_many):
            yield from ((row, other_row, ONLY_TWIN) for row, other_row in zip(rows, other_rows, strict=False))


def _has_unlike_origins(sketch: Sketch, row: int, other_row: int) -> bool:
    """Whether an operand that is not paired yet comes from another op on each side."""
    ours, theirs = sketch.ours, sketch.theirs
    for one, other in zip(ours.operands[row], theirs.operands[other_row], strict=True):
        is_open = one not in sketch.values and one in ours.definers and other in theirs.definers
        if is_open and not sketch.have_one_op(ours.definers[one], theirs.definers[other]):
            return True
    return False


def around(sketch: Sketch, row: int, other_row: int) -> Iterator[Candidate]:
    """What a new pair suggests: its neighbours, what defines its operands, what encloses it, and its users."""
    ours, theirs = sketch.ours, sketch.theirs
    if row - 1 in sketch.free:
        yield row - 1, other_row - 1, 0.0
    if row + 1 in sketch.free:
        yield row + 1, other_row + 1, 0.0
    operands, others = ours.operands[row], theirs.operands[other_row]
    if operands and len(operands) == len(others):
        yield from by_uses(sketch, zip(operands, others, strict=True))
    if ours.document.parents[row] in sketch.free:
        parents = ours.document.parents[row], theirs.document.parents[other_row]
        sketch.used_alike.add(parents)
        yield parents[0], parents[1], 0.0
    for slot in ours.results[row]:
        users, other_users = ours.users.get(slot, ()), theirs.users.get(sketch.values.get(slot, OPEN), ())
        if other_users and len(users) + len(other_users) <= _MOST_USERS and not sketch.free.isdisjoint(users):
            yield from _by_users(sketch, users, other_users)


def by_uses(sketch: Sketch, targets: Iterable[tuple[int, int]]) -> Iterator[Candidate]:
    """The rows that define what paired statements use in one place, or that did before ops were put in between."""
    ours, theirs = sketch.ours, sketch.theirs
    for target, other_target in targets:
        row, other_row = ours.definers.get(target, OPEN), theirs.definers.get(other_target, OPEN)
        if row not in sketch.free or other_row not in sketch.other_free or (row, other_row) in sketch.used_alike:
            continue
        sketch.used_alike.add((row, other_row))
        yield row, other_row, 0.0
        if sketch.have_one_op(row, other_row):
            sketch.wanted.add(row)
            sketch.other_wanted.add(other_row)
        else:
            farther = _of_one_op(sketch, [row], list(theirs.upstream(other_row)))
            farther += _of_one_op(sketch, list(ours.upstream(row)), [other_row])
            yield from ((one, other, USED_ALIKE_IN_THE_END) for one, other, _ in farther)


def _by_users(sketch: Sketch, users: Iterable[int], other_users: Iterable[int]) -> Iterator[Candidate]:
    rows = [row for row in dict.fromkeys(users) if row in sketch.free]
    other_rows = [row for row in dict.fromkeys(other_users) if row in sketch.other_free]
    if not rows or not other_rows:
        return
    twins = list(by_operands(sketch, rows, other_rows))
    yield from twins
    if len(twins) < min(len(rows), len(other_rows)) and max(len(rows), len(other_rows)) <= _FEW_USERS:
        alike = _of_one_op(sketch, rows, other_rows)
        yield from alike or ((row, other_row, 0.0) for row, other_row in product(rows, other_rows))
        if not twins and len(rows) + len(other_rows) <= _FEW_USERS:
            # An op may have been put between the value and its user, or taken out.
            yield from _of_one_op(sketch, rows, _users_of(sketch.theirs, other_rows))
            yield from _of_one_op(sketch, _users_of(sketch.ours, rows), other_rows)


def _users_of(side: Leftovers, rows: list[int]) -> list[int]:
    return [user for row in rows for slot in side.results[row][:1] for user in side.users.get(slot, ())[:_FEW_USERS]]


def _of_one_op(sketch: Sketch, rows: list[int], other_rows: list[int]) -> list[Candidate]:
    return [(row, other, 0.0) for row in rows for other in other_rows if sketch.have_one_op(row, other)]


def by_order_of_signatures(sketch: Sketch, rows: list[int], other_rows: list[int]) -> Iterator[Candidate]:
    return _in_order(rows, other_rows, sketch.signature, sketch.other_signature, IN_A_RUN)


def by_order_of_texts(sketch: Sketch, rows: list[int], other_rows: list[int]) -> Iterator[Candidate]:
    keys = sketch.ours.side.codes.__getitem__, sketch.theirs.side.codes.__getitem__
    return _in_order(rows, other_rows, *keys, IN_A_RUN)


def by_order_of_ops(sketch: Sketch, rows: list[int], other_rows: list[int]) -> Iterator[Candidate]:
    ours, theirs = sketch.ours.document.shapes, sketch.theirs.document.shapes
    return _in_order(rows, other_rows, lambda row: ours[row].name, lambda row: theirs[row].name, IN_A_RUN / 2)


def by_place(_sketch: Sketch, rows: list[int], other_rows: list[int]) -> Iterator[Candidate]:
    if len(rows) == len(other_rows):
        yield from ((row, other_row, IN_STEP) for row, other_row in zip(rows, other_rows, strict=True))
    if len(rows) * len(other_rows) <= _SMALL_GAP:
        yield from ((row, other_row, 0.0) for row in rows for other_row in other_rows)


def _in_order(rows: list[int], other_rows: list[int], key: Key, other_key: Key, bonus: float) -> Iterator[Candidate]:
    if not (runs := matching_runs(list(map(key, rows)), list(map(other_key, other_rows)))):
        return
    shorter, longer = sorted((len(rows), len(other_rows)))
    matched = sum([length for _, _, length in runs])
    is_most = 3 * matched >= max(2 * shorter, longer)
    for i, j, length in runs:
        known = (
            bonus * (length >= _UNLIKELY_RUN)
            + MOST_OF_ITS_GAP * is_most
            + IN_STEP * (length == len(rows) == len(other_rows))
        )
        for step in range(length if is_most or shorter <= _LONG_GAP or length >= _UNLIKELY_RUN else 0):
            yield rows[i + step], other_rows[j + step], known


def _only_pairs(rows: Iterable[int], other_rows: Iterable[int], key: Key, other_key: Key) -> list[tuple[int, int]]:
    """The rows whose key each side has once."""
    ours, theirs = _only_rows(rows, key), _only_rows(other_rows, other_key)
    return [(row, other) for value, row in ours.items() if row != OPEN != (other := theirs.get(value, OPEN))]


def _only_rows(rows: Iterable[int], key: Key) -> dict[Hashable, int]:
    """By key. One that several have is `OPEN`."""
    found: dict[Hashable, int] = {}
    for row in rows:
        if found.setdefault(value := key(row), row) != row:
            found[value] = OPEN
    return found


def _by_key(rows: Iterable[int], key: Key) -> dict[Hashable, list[int]]:
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return groups
