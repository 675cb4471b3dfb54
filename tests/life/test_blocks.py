import numpy as np
import pytest

from game.base.errors import InputError
from game.base.jobs import Task
from game.life.blocks import Block, outline, segment, solid
from game.life.cells import Cells
from game.life.geometry import Box, line

FAR = 2**100


def random_block(seed):
    """A block of three states somewhere, and its [y, x] array."""
    rng = np.random.default_rng(seed)
    states = rng.integers(0, 3, rng.integers(1, 40, 2)).astype(np.uint8)
    left, top = rng.integers(-50, 50, 2).tolist()
    block = Block.of(Cells.from_array(states, left, top), Box(left, top, *states.shape[::-1]))
    return block.moved(FAR * (seed % 2), -FAR * (seed % 2)), states


def holds(block, states):
    return (
        np.array_equal(block.cells.window(block.box), states) and block.cells.population == (states > 0).sum()
    )


@pytest.mark.parametrize("seed", range(12))
def test_turns_and_flips_match_those_of_an_array(seed):
    block, states = random_block(seed)
    assert holds(block.rotated(clockwise=True), np.rot90(states, -1))
    assert holds(block.rotated(clockwise=False), np.rot90(states))
    assert holds(block.flipped(left_to_right=True), np.fliplr(states))
    assert holds(block.flipped(left_to_right=False), np.flipud(states))
    assert block.rotated(True).rotated(False) == block
    assert block.rotated(True).rotated(True).rotated(True).rotated(True) == block


@pytest.mark.parametrize("seed", range(6))
def test_copies_match_a_tiled_array(seed):
    block, states = random_block(seed)
    tiles = np.tile(np.pad(states, ((0, 2), (0, 1))), (3, seed + 1))[:-2, :-1]
    assert holds(block.repeated((seed + 1, 3), (1, 2), Task()), tiles)


@pytest.mark.parametrize("shift", [(1, 0), (0, -1), (-77, 130), (FAR, FAR + 1)])
def test_wrapping_matches_a_rolled_array(shift):
    block, states = random_block(2)
    rolled = np.roll(states, (shift[1] % block.box.height, shift[0] % block.box.width), (0, 1))
    assert holds(block.moved(*shift).wrapped_into(block.box), rolled)


def test_shapes_of_any_size_cost_little():
    box = Box(-3, FAR, FAR + 1, FAR + 7)
    assert (solid(box).population, solid(box).bounds) == (box.area, box)
    assert outline(box).population == 2 * (box.width + box.height) - 4
    assert segment((0, 5), (FAR, 5)).population == FAR + 1
    assert solid(box).nbytes < 100_000


def test_a_slanted_line_is_exact_or_refused():
    assert segment((3, 9), (-40, 2)).to_cells().points() == set(line((3, 9), (-40, 2)))
    with pytest.raises(InputError, match="slanted"):
        segment((0, 0), (FAR, 1))
