import threading

import numpy as np
import pytest

from game.life.geometry import Box
from game.life.layers import Layers
from game.sim import overview
from game.sim.overview import Overview, Request, Shot

DENSITIES = np.arange(1, 17, dtype=np.uint8).reshape(4, 4)


def test_the_last_picture_stands_in_until_the_next_is_ready(monkeypatch):
    box, view, gate = Box(0, 0, 4, 4), Overview(), threading.Event()
    changed = DENSITIES.copy()
    changed[1, 2] = 0

    def slow():
        gate.wait()
        return Layers(changed)

    monkeypatch.setattr(overview, "LONGEST_WAIT", None)
    view.layers(Request(0, box, 1), lambda: Layers(DENSITIES))
    monkeypatch.setattr(overview, "LONGEST_WAIT", 0)
    before = view.revision
    assert np.array_equal(view.layers(Request(1, box, 1), slow).states, DENSITIES)
    gate.set()
    view._job.wait()
    assert view.revision != before
    assert np.array_equal(view.layers(Request(1, box, 1), slow).states, changed)
    assert np.argwhere(view.changes(box, 1)).tolist() == [[1, 2]]


@pytest.mark.parametrize(
    ("box", "zoom", "expected"),
    [
        (Box(-3, 1, 3, 2), 2, [[0, 13, 14], [0, 0, 0]]),
        (Box(-1, -1, 3, 2), 3, [[1, 3, 0], [9, 11, 0]]),
        (Box(-5, -4, 4, 1), 1, [[0, 1, 1, 2]]),
        (Box(1 << 80, 0, 2, 1), 2, [[0, 0]]),
        (Box(0, 0, 2, 1), 90, [[0, 0]]),
    ],
    ids=["moved", "farther", "closer", "far away", "far out"],
)
def test_a_picture_that_stands_in_follows_the_view(box, zoom, expected):
    assert (
        Shot(Request(0, Box(-2, -2, 4, 4), 2), Layers(DENSITIES)).seen_as(box, zoom).states.tolist()
        == expected
    )
