"""Evidence of endless growth: a population that follows an exact law, and goes on following it.

Guns, puffers and switch engines add the same number of cells in every period. Breeders and space fillers add
a number that itself rises evenly. Chaos follows no such law, however fast it spreads.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

# A law must have held for this many samples, and for this many of its periods.
FEWEST_SAMPLES = 16
FEWEST_PERIODS = 3


class GrowthLaw(NamedTuple):
    """`since` and `period` count samples. The last period added `gain` cells, and each adds `extra` more."""

    since: int
    period: int
    last: int
    gain: int
    extra: int

    def population(self, periods: int) -> int:
        """That many periods after the last sample."""
        return self.last + periods * self.gain + periods * (periods + 1) // 2 * self.extra


def growth_law(populations: Sequence[int]) -> GrowthLaw | None:
    """The law that the latest of these evenly spaced samples follow, if it is one of growth."""
    series = np.array(populations, np.int64)
    for period in range(1, len(series) // FEWEST_PERIODS):
        needed = max(FEWEST_SAMPLES, (FEWEST_PERIODS - 2) * period)
        if len(series) < needed + 2 * period:
            break
        last, before, earlier = (populations[-1 - back * period] for back in range(3))
        gain, extra = last - before, last - 2 * before + earlier
        if gain <= 0 or extra < 0 or series[-2] - 2 * series[-2 - period] + series[-2 - 2 * period] != extra:
            continue
        breaks = np.flatnonzero(
            series[2 * period :] - 2 * series[period:-period] + series[: -2 * period] != extra
        )
        since = int(breaks[-1]) + 1 if len(breaks) else 0
        if len(series) - since >= needed + 2 * period:
            return GrowthLaw(since, period, last, gain, extra)
    return None
