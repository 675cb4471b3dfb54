import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.base.errors import InputError, WorkError
from game.life.cells import NO_CELLS, Cells, Edit
from game.life.geometry import Box
from game.life.quadtree import Quadtree
from tests.shapes import carpet

places = st.integers(-70, 70)
offsets = st.one_of(places, st.integers(-(2**60), 2**60))
boxes = st.builds(Box, places, places, st.integers(1, 90), st.integers(1, 90))
cell_sets = st.lists(st.tuples(places, places, st.integers(1, 3)), max_size=60).map(
    lambda rows: Cells.from_coordinates(*np.array(rows, np.int64).reshape(-1, 3).T)
)


@given(cell_sets, offsets, offsets)
def test_a_moved_tree_holds_the_moved_cells(cells, dx, dy):
    tree, moved = Quadtree.of(cells).moved(dx, dy), cells.moved(dx, dy)
    assert (tree.population, tree.bounds, tree.to_cells()) == (moved.population, moved.bounds, moved)
    assert tree == moved
    assert tree != moved.edited(Edit(write=Cells.from_points([(0, 0)], 9)))


@given(cell_sets, boxes, st.sampled_from([0, 1, 2, 3, 4, 5, 7, 12, 40]))
def test_windows_match_those_of_cells(cells, box, zoom):
    for seen in box, Box.centered(box.width, box.height):
        assert np.array_equal(Quadtree.of(cells).window(seen, zoom), cells.window(seen, zoom))


@given(cell_sets, cell_sets, cell_sets, boxes, places, places)
def test_edits_and_cuts_match_those_of_cells(cells, erase, write, box, x, y):
    tree = Quadtree.of(cells).recentered((x, y))
    for edit in Edit(box, erase, write), Edit(erase=cells), Edit(write=write.moved(10**15, 3)):
        edited, expected = tree.edited(edit), cells.edited(edit)
        assert (edited.to_cells(), edited.bounds) == (expected, expected.bounds)
    assert tree.within(box) == tree.clipped(box).to_cells() == cells.within(box)


@given(cell_sets, offsets, st.booleans())
def test_bytes_round_trip(cells, dx, two_states):
    tree = Quadtree.of(cells).moved(dx, -(2**200))
    if two_states:
        tree = tree.mapped(np.array([0, 1, 0, 1], np.uint8))
    assert Quadtree.from_bytes(tree.to_bytes()) == tree


@given(st.data())
def test_damaged_bytes_load_or_are_refused(data):
    damaged = bytearray(carpet(7).to_bytes())
    damaged[data.draw(st.integers(0, len(damaged) - 1))] = data.draw(st.integers(0, 255))
    try:
        tree = Quadtree.from_bytes(bytes(damaged))
    except InputError:
        return
    assert tree.to_cells().population == tree.population


@pytest.mark.parametrize("change", [lambda data: data[:-1], lambda data: data + b"\0", lambda data: b""])
def test_bytes_of_the_wrong_length_are_refused(change):
    with pytest.raises(InputError):
        Quadtree.from_bytes(change(carpet(7).to_bytes()))


def test_a_huge_tree_is_read_and_edited_without_expanding_it():
    tree = carpet(100)
    assert tree.population == 4**98
    assert tree.bounds == Box(-(2**99), -(2**99), 2**100 - 6, 2**100 - 6).moved(3, 3)
    assert tree.within(Box(0, 0, 8, 8)) == Cells.from_picture("** **").moved(3, 3)
    assert tree.window(Box(-1, -1, 3, 1), 99).tolist() == [[15, 15, 0]]
    edited = tree.edited(Edit(Box(0, 0, 2**80, 2**90), NO_CELLS, Cells.from_points([(5, 5)])))
    assert edited.population == 4**98 - 2**166 + 1
    assert edited.nbytes < 50_000
    assert tree.simplest() is tree


def test_spelling_out_names_the_limit():
    with pytest.raises(WorkError, match="100,000,000 live cells"):
        carpet(30).to_cells()
    with pytest.raises(WorkError, match="2\\^62"):
        carpet(5).moved(2**70, 0).to_cells()
