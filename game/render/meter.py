"""The pacer's level meters: how many lamps of each bar are lit, and in which colors."""

import numpy as np
from numpy.typing import NDArray

from game.render.color import RGB, ramp
from game.render.palette import Theme

Levels = NDArray[np.uint8]

# The lamps of one bar. All are lit for the busiest bar, if at least so many of its cells changed.
LAMPS, FULL_BAR = 7, 12


def levels(changes: NDArray[np.integer], to_a_bar: int = 1) -> Levels:
    """From the cells that changed in each row or column. The least change lights a lamp."""
    sums = np.add.reduceat(changes, range(0, len(changes), to_a_bar), dtype=np.int64)
    # A soup is busy all over. Squaring spreads its bars out, so that they dance and do not make a wall.
    return np.asarray(np.ceil(LAMPS * (sums / max(FULL_BAR, sums.max())) ** 2), np.uint8)


def lamp_colors(theme: Theme) -> list[RGB]:
    return ramp((theme.good, theme.hot, theme.bad), LAMPS)
