from collections import Counter
from itertools import pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from game.life.cells import Cells, Edit
from game.life.geometry import Box, line

numbers = st.integers(-40, 40)
points = st.tuples(numbers, numbers)
point_sets = st.sets(points, max_size=80)
boxes = st.builds(Box, numbers, numbers, st.integers(1, 40), st.integers(1, 40))


@given(point_sets, points)
def test_cells_keep_their_points_and_bounds_when_moved(chosen, shift):
    moved = {(x + shift[0], y + shift[1]) for x, y in chosen}
    cells = Cells.from_points(chosen).moved(*shift)
    assert cells.points() == moved
    assert cells == Cells.from_points(moved)
    if moved:
        xs, ys = zip(*moved, strict=True)
        assert cells.bounds == Box.spanning((min(xs), min(ys)), (max(xs), max(ys)))


@given(point_sets, boxes)
def test_a_window_holds_the_cells_within_its_box(chosen, box):
    cells = Cells.from_points(chosen)
    assert cells.within(box).points() == {point for point in chosen if box.holds(*point)}
    assert Cells.from_array(cells.window(box), box.left, box.top) == cells.within(box)


@given(point_sets, st.integers(1, 7))
def test_a_zoomed_window_holds_densities(chosen, zoom):
    box = Box(-9, -7, 17, 15)
    expected = np.zeros((box.height, box.width), np.uint8)
    for (x, y), count in Counter((x >> zoom, y >> zoom) for x, y in chosen).items():
        if box.holds(x, y):
            expected[y - box.top, x - box.left] = max(1, 255 * count // 4**zoom)
    assert np.array_equal(Cells.from_points(chosen).window(box, zoom), expected)


@given(point_sets, boxes, point_sets, point_sets)
def test_an_edit_clears_then_erases_then_writes(chosen, box, erased, written):
    edit = Edit(box, Cells.from_points(erased), Cells.from_points(written))
    expected = ({point for point in chosen if not box.holds(*point)} - erased) | written
    assert Cells.from_points(chosen).edited(edit).points() == expected


def test_a_picture_takes_stars_and_state_numbers():
    assert Cells.from_picture("*.3 . 29").window(Box(0, 0, 3, 3)).tolist() == [
        [1, 0, 3],
        [0, 0, 0],
        [2, 9, 0],
    ]


def test_empty_space_costs_nothing():
    cells = Cells.from_points([(0, 0), (2**62, -(2**62))])
    assert cells.nbytes < 200
    assert cells.bounds.width == 2**62 + 1
    assert np.count_nonzero(cells.window(Box(-2, -2, 4, 4), 200)) == 2
    assert not cells.window(Box(2**90, 0, 4, 4)).any()


@given(points, points)
def test_a_line_has_no_gaps(start, end):
    cells = line(start, end)
    assert (cells[0], cells[-1]) == (start, end)
    steps = pairwise(cells)
    assert all(max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1 for a, b in steps)
