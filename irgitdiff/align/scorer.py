"""Weighs what the strategies propose: the evidence for one pair, and the cost of a whole sketch."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise, repeat
from operator import ne

from irgitdiff.align.draft import can_pair
from irgitdiff.align.sketch import OPEN, ROWS_LOOKED_AHEAD, Leftovers, Sketch
from irgitdiff.ir.document import BLOCK, DEFINES, Shape
from irgitdiff.ir.pairing import UNPAIRED

ENOUGH = 3.25
"""Two rows pair from this much evidence. It is more than equal text gives, so something else must always agree."""
SURE = 4.5
"""Equal text, and operands or users that agree. Such pairs are taken before any that rest on the order of rows."""

# The text.
_SAME_OP = 1.0
_SAME_TEXT = 2.0  # beyond the op
_LIKE_TEXT = 1.5  # at most, by the share of common words
_WORDS_BY_CHANCE = 0.3  # the share that unrelated statements of one language have in common
_LABEL = 1.5  # all labels read alike, so this and any one tie is just enough
_OTHER_RESULTS = -0.5  # one defines a value, and the other none
# The operands, for all of them together.
_OPERANDS = 2.0
_NO_OPERANDS = 0.5  # nor results; a constant is better known by its users, and so waits for them
_ONE_STEP_AWAY = 0.75  # of an agreeing one: it is swapped, or an op was put in between or taken out
_LIKE_ORIGIN = 0.25  # neither is paired yet, and equal texts define them
_WIDELY_USED = 0.3  # statements of other text that share an argument or a global have little in common
_CONTRADICTED = -0.25  # it is paired with another value; little, as rewiring is a common edit
_SOME_OPERANDS = 0.3  # the least share that must agree if the op is another
_FEW_USERS = 6  # a value with more is widely used
# The rest of the flow.
_CONTENT = 2.0  # half of it for equal content, and half against for content with nothing in common
_USED_ALIKE = 1.75  # with the op and one neighbour, just enough
_WANTED_ELSEWHERE = -0.75  # for each of the two whose users point to another row of its op
_REAL_NAME = 2.0  # as good as equal text
_NUMBERED_NAME = 0.01  # numbers shift, so they only break ties
# The place.
_ONE_NEIGHBOUR = 0.5
_FIRST_OF_ITS_BLOCK = 1.5  # for a label, the row after it
_BOTH_NEIGHBOURS = 2.75  # where nothing else changed, one thing in common will do
_MOVED = -1.5  # equal text and operands still make up for it

# What a strategy knows of its proposal.
ONLY_TWIN = 3.0
"""Each is the only row with this text and these operands. It outweighs a move, and a like row in its place."""
SAME_BLOCK = 2.5
"""They are at one place in the only two blocks with this text."""
IN_A_RUN = 1.0
"""They are in a run of equal texts that chance would seldom make."""
MOST_OF_ITS_GAP = 1.0
"""Most rows between the same two pairs match in order, so this is an edited stretch and not a new one."""
USED_ALIKE_IN_THE_END = 1.25
"""Paired statements use the one, and what a few ops make of the other."""
ONLY_OF_ITS_NAME = 1.0
"""Their op is one too. With the name, it outweighs a move."""
END_OF_ITS_BLOCK = 1.0  # each block has one, so its place is known
IN_STEP = 0.75
"""They are at one place in gaps of one length."""
ONLY_OF_ITS_TEXT = 1.5
"""The same as a twin, but that none of its operands is paired yet."""

# What a pair of unequal rows needs in the end.
_SURROUNDINGS = 6  # rows on either side; with as many unpaired among them, little is left of the place
_SYSTEMATIC = 3  # times that one change is made in a body, which chance does not do
_ONE_EDIT = 2  # words: one for another

# The cost of a report, in marked lines.
_COST_UNPAIRED = 1.0
_COST_CHANGED = 0.5  # like changes fold into one finding
_COST_REWIRED = 1.0  # each is a marked operand
_COST_OF_A_TORN_BLOCK = 0.5  # breaks the tie between a new block and an old one that was cut in two
_COST_OF_A_JUMP = 1.0  # on each side; two rewirings do as well, and four, as of two like rows that swapped, do not
_COST_OF_A_FREE_JUMP = 0.25  # statements without effects are one finding, however many are reordered

_LONGEST_TEXT_READ = 2000  # characters; the rest is a constant's digits
_FEWEST_IN_A_SET = 16  # operands; fewer are searched sooner than a set is made
_MOST_TEXTS_KEPT = 1 << 15  # about 25 MB
_MOST_TEXT_PAIRS_KEPT = 1 << 13  # about 2 MB

Change = tuple[str, frozenset[str], frozenset[str]]
"""An op, and the words that it lost and gained. All numbers count as one word."""
Considered = dict[tuple[int, int], float]
"""The evidence for the pairs of rows that were weighed, old row first."""


class Words(dict[Shape, frozenset[str]]):
    """Those of each text, remembered from one body to the next."""

    def __init__(self) -> None:
        self._known: dict[str, str] = {}  # one object for each word

    def __missing__(self, shape: Shape) -> frozenset[str]:
        if len(self) > _MOST_TEXTS_KEPT:
            self.clear()
            self._known.clear()
        found = re.findall(r"[^\W_]+", shape.text[:_LONGEST_TEXT_READ])
        words = self[shape] = frozenset(map(self._known.setdefault, found, found))
        return words

    def in_common(self, shape: Shape, other: Shape) -> float:
        ours, theirs = self[shape], self[other]
        common = len(ours & theirs)
        return common / (len(ours) + len(theirs) - common or 1)

    def evidence(self, shape: Shape, other: Shape) -> float:
        return _LIKE_TEXT * max(self.in_common(shape, other) - _WORDS_BY_CHANCE, 0) / (1 - _WORDS_BY_CHANCE)

    def change(self, shape: Shape, other: Shape) -> Change:
        ours, theirs = self[shape], self[other]
        lost, gained = (
            frozenset("0" if word.isdigit() else word for word in words) for words in (ours - theirs, theirs - ours)
        )
        return shape.name, lost, gained


class History:
    """What the bodies of one file have shown so far. The same two texts meet again and again."""

    def __init__(self) -> None:
        words = Words()
        self.text_evidence = lru_cache(_MOST_TEXT_PAIRS_KEPT)(words.evidence)
        self.change = lru_cache(_MOST_TEXT_PAIRS_KEPT)(words.change)
        self.changes: Counter[Hashable] = Counter()


class Scorer:
    def __init__(self, sketch: Sketch, history: History) -> None:
        self._sketch, self._history = sketch, history
        self._ours, self._theirs = sketch.ours, sketch.theirs
        self._before, self._after = sketch.ours.document, sketch.theirs.document

    def evidence(self, row: int, other_row: int, least: float) -> float:
        """If it cannot reach `least`, any number below that."""
        sketch, shape, other = self._sketch, self._before.shapes[row], self._after.shapes[other_row]
        if not can_pair(shape, other):
            return 0.0
        ours, theirs, partners = self._ours, self._theirs, sketch.partners
        follows, precedes = partners.get(row - 1) == other_row - 1, partners.get(row + 1) == other_row + 1
        if (row, other_row) in sketch.used_alike:
            score = _USED_ALIKE
        else:
            score = _WANTED_ELSEWHERE * ((row in sketch.wanted) + (other_row in sketch.other_wanted))
        if follows and precedes:
            score += _BOTH_NEIGHBOURS
        elif follows or precedes:
            score += _FIRST_OF_ITS_BLOCK if precedes and shape.kind == BLOCK else _ONE_NEIGHBOUR
        elif not sketch.keeps_order(row, other_row):
            score += _MOVED
        results, other_results = ours.results[row], theirs.results[other_row]
        if results and other_results:
            if row in ours.real_names and ours.real_names[row] == theirs.real_names.get(other_row):
                score += _REAL_NAME
            elif self._before.names[results[0]] == self._after.names[other_results[0]]:
                score += _NUMBERED_NAME
        elif results or other_results:
            score += _OTHER_RESULTS
        if shape.kind == BLOCK:
            score += _LABEL + _USED_ALIKE * (follows and self._before.parents[row] == row - 1)  # the entry
            return score + max(self._content_evidence(row, other_row), 0.0) if score + _CONTENT >= least else score
        if shape.opens:
            score += self._content_evidence(row, other_row)
        is_equal = ours.side.codes[row] == theirs.side.codes[other_row]
        text = _SAME_TEXT if is_equal else self._history.text_evidence(shape, other)
        op = _SAME_OP * (shape.name == other.name)
        if score + (_OPERANDS + text) + op < least:
            return score
        operands, names_another = self._operand_evidence(row, other_row, is_equal)
        return score + (operands + text) + (0.0 if names_another else op)

    def holds(self, row: int, other_row: int) -> bool:
        """Whether a pair rests on more than its op and its order, now that all around it is known."""
        sketch, shape, other = self._sketch, self._before.shapes[row], self._after.shapes[other_row]
        operands, others = self._ours.operands[row], self._theirs.operands[other_row]
        if shape.opens or shape.closes or shape.kind == BLOCK or not operands or not others:
            return True
        follows = sketch.partners.get(row - 1) == other_row - 1
        is_equal = self._ours.side.codes[row] == self._theirs.side.codes[other_row]
        if is_equal and (follows or sketch.is_anchor(row)):
            return True
        agreeing = sum(map(set(others).__contains__, map(sketch.values.get, operands)))
        evidence, names_another = self._operand_evidence(row, other_row, is_equal=True)
        has_like_operands = evidence >= _OPERANDS * _SOME_OPERANDS
        if is_equal:
            is_tied = (agreeing or has_like_operands) and not self._ours.is_a_jump(row)  # many blocks end in one branch
            return bool(is_tied or (self._ours.ends_a_block(row) and sketch.end_of_partner_block(row) == other_row))
        if shape.name != other.name or names_another:
            origins = [*map(self._ours.definers.get, operands)], [*map(self._theirs.definers.get, others)]
            ends_a_replaced_run = not (sketch.free.isdisjoint(origins[0]) and sketch.other_free.isdisjoint(origins[1]))
            if not has_like_operands or (
                ends_a_replaced_run and self._ours.arity(row) != self._theirs.arity(other_row)
            ):
                return False
        change = self._change(row)
        times = max(self._changes[change], self._changes[self._texts(row)])
        is_used_alike = (row, other_row) in sketch.used_alike or not self._ours.results[row]
        if times < _SYSTEMATIC and not (is_used_alike or sketch.is_anchor(row) or row in self._ours.real_names):
            return False  # another text, another place and other users
        if times < _SYSTEMATIC and self._is_amid_a_rewrite(row, other_row):
            return (
                agreeing >= min(len(operands), len(others))
                and is_used_alike
                and len(change[1]) + len(change[2]) <= _ONE_EDIT
            )
        return bool(agreeing or has_like_operands or (follows and sketch.partners.get(row + 1) == other_row + 1))

    def _change(self, row: int) -> Change:
        return self._history.change(self._before.shapes[row], self._after.shapes[self._sketch.pairs[row]])

    def _texts(self, row: int) -> tuple[int, int]:
        return self._ours.side.codes[row], self._theirs.side.codes[self._sketch.pairs[row]]

    @cached_property
    def _changes(self) -> Counter[Hashable]:
        """By their words, and by their two whole texts."""
        rows = [row for row in self._sketch.pairs if ne(*self._texts(row))]
        self._history.changes.update(map(self._texts, rows))
        changes = list(map(self._change, rows))
        # Numbers alone differ between any two like statements, unless they do in most of the body.
        is_most = len(changes) > len(self._sketch.free)
        self._history.changes.update(change for change in changes if is_most or change[1] | change[2] != {"0"})
        return self._history.changes

    def _is_amid_a_rewrite(self, row: int, other_row: int) -> bool:
        near = [range(at - _SURROUNDINGS, at + _SURROUNDINGS + 1) for at in (row, other_row)]
        unpaired = len(self._sketch.free.intersection(near[0])) + len(self._sketch.other_free.intersection(near[1]))
        return unpaired >= _SURROUNDINGS

    def _content_evidence(self, row: int, other_row: int) -> float:
        """Many loops have one header, and all blocks one label: what they hold tells them apart."""
        ours, theirs = self._ours.first_texts_in(row), self._theirs.first_texts_in(other_row)
        share = len(ours & theirs) / (len(ours | theirs) or 1)
        if self._before.shapes[row].opens:
            inside = range(row + 1, min(self._before.closers[row], row + ROWS_LOOKED_AHEAD))
            partners = [self._sketch.pairs[one] for one in inside if one in self._sketch.pairs]
            share = max(
                share, sum(other_row < one < self._after.closers[other_row] for one in partners) / (len(inside) or 1)
            )
        return _CONTENT * (share - 0.5)

    def _operand_evidence(self, row: int, other_row: int, is_equal: bool) -> tuple[float, bool]:
        """And whether they name different symbols, as calls of two functions do."""
        ours, theirs = self._ours, self._theirs
        operands, others = ours.operands[row], theirs.operands[other_row]
        if not operands or not others:
            return (0.0 if operands or others or ours.results[row] else _NO_OPERANDS), False
        values, taken = self._sketch.values, self._sketch.taken
        is_positional = len(operands) == len(others)
        among = others if len(others) < _FEWEST_IN_A_SET else set(others)
        total, names_another = 0.0, False
        for target, other in zip(operands, others if is_positional else repeat(OPEN), strict=False):
            if (value := values.get(target)) is None:
                if other in taken:
                    total += _ONE_STEP_AWAY * (other in map(values.get, _operands_of_definer(ours, target)))
                elif other in theirs.definers and target in ours.definers:
                    codes = ours.side.codes[ours.definers[target]], theirs.side.codes[theirs.definers[other]]
                    total += _LIKE_ORIGIN * (codes[0] == codes[1])
            elif value in among:
                share = 1.0 if value == other or not is_positional else _ONE_STEP_AWAY
                total += share if is_equal or self._is_telling(target) else share * _WIDELY_USED
            elif not is_positional or other in taken:
                total += _CONTRADICTED
                names_another |= target >= len(self._before.names) or target in ours.side.symbol_slots
            else:
                total += _ONE_STEP_AWAY * (value in _operands_of_definer(theirs, other))
        return _OPERANDS * total / (len(operands) if is_positional else max(len(operands), len(others))), names_another

    def _is_telling(self, target: int) -> bool:
        """Whether sharing this value says much: it is a statement's result with few users, or a callee."""
        if target >= len(self._before.names):
            return True
        return self._before.roles[target] == DEFINES and len(self._ours.users[target]) <= _FEW_USERS

    def cost(self, settled_users: list[tuple[int, int]]) -> float:
        """About how long the report would be. `settled_users` has the two targets at each use in the draft's rows."""
        sketch, ours, theirs = self._sketch, self._ours, self._theirs
        values, partners = sketch.values, sketch.partners
        cost = _COST_UNPAIRED * (len(sketch.free) + len(sketch.other_free))
        cost += _COST_REWIRED * sum(values.get(target) != other for target, other in settled_users)
        for row, other_row in sketch.pairs.items():
            cost += _COST_CHANGED * (ours.side.codes[row] != theirs.side.codes[other_row])
            cost += _COST_REWIRED * sum(
                values.get(target) != other
                for target, other in zip(ours.operands[row], theirs.operands[other_row], strict=False)
            )
            cost += _COST_OF_A_TORN_BLOCK * self._is_torn_from_its_end(row)
            parent = self._before.parents[row]
            cost += _COST_OF_A_JUMP * (parent in partners and partners[parent] != self._after.parents[other_row])
        for row, following in pairwise(sorted(partners)):
            if partners[row] > partners[following]:
                is_free = any(
                    one in sketch.pairs and self._before.flow.is_free_of_effects(one) for one in (row, following)
                )
                cost += 2 * (_COST_OF_A_FREE_JUMP if is_free else _COST_OF_A_JUMP)
        return cost

    def _is_torn_from_its_end(self, row: int) -> bool:
        """Whether a row is a label, and the last row of its block is paired into another block than it is."""
        if self._before.shapes[row].kind != BLOCK:
            return False
        end = self._before.flow.rows_of_block(row)[-1]
        partner = self._sketch.partners.get(end, self._ours.side.partners[end])
        return partner not in (UNPAIRED, self._sketch.end_of_partner_block(end))


def _operands_of_definer(side: Leftovers, target: int) -> Sequence[int]:
    return side.operands[side.definers[target]] if target in side.definers else ()
