import random
from itertools import combinations, pairwise

from hypothesis import given
from hypothesis import strategies as st
from soundness import quick

from irgitdiff.ir.source import Source
from irgitdiff.support.sequence import heaviest_increasing, matching_runs

keys = st.lists(st.integers(0, 3), max_size=30)


def matched(before, after):
    pairs = [(i + step, j + step) for i, j, length in matching_runs(before, after) for step in range(length)]
    assert all(before[i] == after[j] for i, j in pairs)
    assert all(first[0] < second[0] and first[1] < second[1] for first, second in pairwise(pairs))
    return len(pairs)


@quick
@given(keys, keys)
def test_short_sequences_get_a_longest_match(before, after):
    row = [0] * (len(after) + 1)
    for key in before:
        previous, row = row, [0]
        for j, other in enumerate(after):
            row.append(previous[j] + 1 if key == other else max(previous[j + 1], row[j]))
    assert matched(before, after) == row[-1]


def test_long_sequences_lose_nothing_to_scattered_or_large_insertions():
    chance = random.Random(0)
    before = chance.choices(range(30), k=40_000)
    after = list(before)
    for size in (1, 1, 5, 300, 2000):
        at = chance.randrange(len(after))
        after[at:at] = chance.choices(range(30), k=size)
    assert matched(before, after) == matched(after, before) == len(before)


def test_unrelated_long_sequences_are_matched_in_order():
    chance = random.Random(0)
    assert matched(chance.choices(range(9), k=20_000), chance.choices(range(9), k=7_000)) > 3_000


@quick
@given(st.permutations(range(7)), st.lists(st.integers(1, 9), min_size=7, max_size=7))
def test_heaviest_increasing(values, weights):
    def is_increasing(indices):
        return all(values[first] < values[second] for first, second in pairwise(sorted(indices)))

    subsets = (indices for size in range(8) for indices in combinations(range(7), size) if is_increasing(indices))
    chosen = heaviest_increasing(values, weights)
    assert is_increasing(chosen)
    assert sum(weights[i] for i in chosen) == max(sum(weights[i] for i in indices) for indices in subsets)


@quick
@given(st.lists(st.sampled_from([0, 1, 70, 16_383, 16_384, 40_000]), min_size=1, max_size=6))
def test_lines_are_found_across_blocks(lengths):
    source, start = Source("\n".join("x" * length for length in lengths)), 0
    for line, length in enumerate(lengths, 1):
        assert source.line_span(line) == (start, start + length)
        assert source.position(start) == (line, 1)
        assert source.position(start + length) == (line, length + 1)
        start += length + 1
