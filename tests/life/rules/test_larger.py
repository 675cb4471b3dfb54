import numpy as np
import pytest

from game.life.rules.larger import Outline, neighborhood_sums


@pytest.mark.parametrize("outline", Outline)
@pytest.mark.parametrize("radius", [3, 200])
def test_counts_are_exact_beyond_16_bits(outline, radius):
    side, reaches = 2 * radius + 1, outline.reaches(radius)
    live = np.random.default_rng(radius).random((2, side + 2, side + 3)) < 0.95
    shape = np.abs(np.arange(side) - radius) <= np.array(reaches)[:, None]
    windows = np.lib.stride_tricks.sliding_window_view(live, (side, side), axis=(1, 2))
    assert np.array_equal(neighborhood_sums(live, reaches), (windows & shape).sum(axis=(3, 4)))
