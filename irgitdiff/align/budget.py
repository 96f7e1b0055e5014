"""Bounds the aligner's effort in steps, so that one input always gives one report."""

LONG_STRETCH = 1000  # rows; shorter stretches are cheap enough to weigh row by row
_BASE_STEPS = 150_000  # enough that no file of ordinary size is aligned coarsely
_STEPS_PER_ROW = 4  # beyond that, time stays in proportion to the files


class Budget:
    """A step is about one comparison of two rows in Python."""

    def __init__(self, rows: int) -> None:
        self._steps_left = _BASE_STEPS + _STEPS_PER_ROW * rows
        self.was_short = False
        """Whether some alignment is coarser than it would have been."""

    def allows(self, steps: int) -> bool:
        if steps > self._steps_left:
            self.was_short = True
            return False
        self._steps_left -= steps
        return True
