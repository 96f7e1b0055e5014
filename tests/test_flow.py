"""Uses, blocks and loops, as every stage sees them."""

from irgitdiff.engine import read
from irgitdiff.ir.source import Source
from irgitdiff.settings import Settings

NESTED_LOOPS = """
define void @f(i1 %c) {
entry:
  br label %outer
outer:
  br label %inner
inner:
  br i1 %c, label %inner, label %latch
latch:
  br i1 %c, label %outer, label %exit
exit:
  ret void
dead:
  br label %latch
}
"""


def test_successors_and_nested_loops():
    document = read(Source(NESTED_LOOPS), Settings())

    def names(starts):
        return [document.names[document.first_slots[start]][1:] for start in starts]

    blocks = list(document.flow.blocks(0).values())
    assert [names(block.successors) for block in blocks[2:5]] == [["inner", "latch"], ["outer", "exit"], []]
    loops = dict.fromkeys(block.loop for block in blocks if block.loop)
    assert [(names([loop.header]), sorted(names(rows.start for rows in loop.blocks))) for loop in loops] == [
        (["outer"], ["inner", "latch", "outer"]),
        (["inner"], ["inner"]),
    ]
    assert blocks[4].loop is None


def test_uses_reach_into_regions():
    document = read(Source("%0 = x.a\nx.loop {\n  x.use %0, %0\n}\nx.last %0"), Settings())
    assert [document.row_of(slot) for slot in document.flow.uses_of(0)] == [2, 2, 4]
