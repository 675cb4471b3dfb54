import pytest

from game.base.jobs import Task
from game.engines.choose import make_world
from game.life.cells import NO_CELLS
from game.life.geometry import Box
from game.life.pattern import Pattern
from game.modes.sandbox.finds import look
from game.modes.sandbox.garden import FAST_LANE, LEAST_HEIGHT, LEAST_WIDTH, SLOW_LANE, garden

SIZES = [(LEAST_WIDTH, LEAST_HEIGHT), (112, 88), (140, 81), (170, 79), (260, 78), (110, 190)]
# Every oscillator of the garden is back after so many generations, and so is every ship's shape.
ALL_ROUND = 2**4 * 3 * 5 * 7


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("seed", range(6))
def test_left_alone_nothing_in_it_ever_crashes(size, seed):
    world = make_world(garden(*size, seed).pattern)
    whole = world.matrix.box
    lawn = Box(whole.left, whole.top + FAST_LANE, whole.width, whole.height - FAST_LANE - SLOW_LANE)
    later = world.advanced(ALL_ROUND)
    assert later.cells(lawn).points() == world.cells(lawn).points()
    assert later.population == world.population


@pytest.mark.parametrize("size", SIZES)
def test_it_has_ships_and_oscillators_and_a_gun(size):
    pattern = garden(*size, 1).pattern
    world, box = make_world(pattern), pattern.matrix.box
    finds = look(world, make_world(Pattern(NO_CELLS)), box, Task())
    assert {find.habit for find in finds} >= {"It flies", "It pulses", "It fires"}


def test_each_seed_lays_it_out_anew():
    assert len({frozenset(garden(140, 81, seed).pattern.cells.points()) for seed in range(5)}) == 5
