"""What every engine promises, checked against the oracle. A new engine adds a row to ENGINES."""

import random
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
import pytest

from game.base.jobs import Task
from game.engines.bits import BitWorld
from game.engines.choose import make_world
from game.engines.hash.world import hash_world
from game.engines.options import EngineOptions
from game.life.cells import NO_CELLS, Cells, Edit
from game.life.geometry import Box
from game.life.matrix import INFINITE, Matrix, Topology
from game.life.pattern import Pattern
from game.life.rules.lifelike import LIFE, TotalisticRule
from tests import oracle
from tests.engines.worlds import assert_holds, soup
from tests.kernels import KERNELS, need_kernel
from tests.shapes import GLIDER, R_PENTOMINO

PLANE = Matrix(131, 77)
TORUS = Matrix(131, 77, Topology.TORUS)
BOUNDED = (PLANE, TORUS)
EVERY = (*BOUNDED, INFINITE)


class Engine(NamedTuple):
    name: str
    make: Callable  # (pattern, kernel) -> world
    matrices: tuple
    kernels: tuple = KERNELS


ENGINES = [
    Engine("numpy", lambda pattern, _: make_world(pattern, EngineOptions("numpy")), EVERY, (None,)),
    Engine("auto", lambda pattern, _: make_world(pattern), EVERY, (None,)),
    Engine("bits", lambda pattern, kernel: BitWorld.from_pattern(pattern, kernel, 100), EVERY),
    Engine("hash", lambda pattern, kernel: hash_world(pattern, kernel, 100), (INFINITE,)),
]

RULES = {
    "life": ((3,), (2, 3)),
    "highlife": ((3, 6), (2, 3)),
    "day-and-night": ((3, 6, 7, 8), (3, 4, 6, 7, 8)),
    "seeds": ((2,), ()),
    "replicator": ((1, 3, 5, 7), (1, 3, 5, 7)),
    "lone-cells-live": ((3, 8), (0, 2, 4, 8)),
}


class Maker(NamedTuple):
    """Makes worlds of one engine, kernel and matrix."""

    engine: Engine
    kernel: str | None
    matrix: Matrix

    def __call__(self, cells, rule=LIFE, generation=0):
        if self.kernel:
            need_kernel(self.kernel)
        return self.engine.make(Pattern(cells, rule, self.matrix, generation), self.kernel)

    def __str__(self):
        shape = "infinite" if self.matrix.infinite else self.matrix.topology.name.lower()
        return "-".join(filter(None, (self.engine.name, self.kernel, shape)))

    def expected(self, cells, generations, **rule):
        return oracle.run(cells.points(), generations, box=self.matrix.box, wrap=self.matrix.wraps, **rule)


def makers(matrices):
    every = [Maker(e, k, m) for e in ENGINES for k in e.kernels for m in e.matrices if m in matrices]
    return pytest.mark.parametrize("make", every, ids=str)


@makers(EVERY)
def test_a_new_world_holds_its_pattern(make):
    cells = soup(Box(-60, -30, 121, 66), 1)
    world = make(cells, generation=10**30)
    assert_holds(world, cells.points())
    assert world.pattern() == Pattern(cells, LIFE, make.matrix, 10**30)
    assert world.nbytes > 0
    assert "/" in world.engine


@makers(EVERY)
def test_an_empty_world_stays_empty(make):
    world = make(NO_CELLS).advanced(100)
    assert_holds(world, set())
    assert world.generation == 100
    assert not world.window(Box(-4, -4, 9, 9), 2).any()


@makers(EVERY)
@pytest.mark.parametrize("name", RULES)
def test_steps_as_the_oracle_does(make, name):
    birth, survival = RULES[name]
    # In a bounded matrix the soup fills a corner, and elsewhere it lies across the seams of any store.
    cells = soup(Box(-65, -38, 14, 12), 2)
    world = make(cells, TotalisticRule(birth, survival))
    for generations in (0, 1, 2, 5):
        world = world.advanced(generations)
        assert_holds(world, make.expected(cells, world.generation, birth=birth, survival=survival))
    assert world.generation == 8


@makers(EVERY)
def test_random_rules_step_as_the_oracle_does(make):
    chance = random.Random(3)
    for seed in range(8):
        birth, survival = chance.sample(range(1, 9), 3), chance.sample(range(9), 4)
        cells = soup(Box(-7, -6, 13, 11), seed, chance.uniform(0.2, 0.9))
        world = make(cells, TotalisticRule(birth, survival)).advanced(3)
        assert_holds(world, make.expected(cells, 3, birth=birth, survival=survival))


@makers(EVERY)
def test_one_long_step_equals_many_short_ones(make):
    world = start = make(R_PENTOMINO, generation=7)
    for generations in [1] * 9 + [2, 3, 16, 33, 37]:
        world = world.advanced(generations)
    expected = make.expected(R_PENTOMINO, 100)
    assert_holds(world, expected)
    assert_holds(start.advanced(100), expected)
    assert world.generation == 107


@makers(EVERY)
@pytest.mark.parametrize(("across", "down"), [(1, 1), (1, -1), (-1, 1), (-1, -1)])
def test_a_glider_flies_to_each_corner_and_on(make, across, down):
    glider = Cells.from_points(((x + 50) * across, (y + 23) * down) for x, y in GLIDER.points())
    assert_holds(make(glider).advanced(90), make.expected(glider, 90))


@makers(EVERY)
def test_stepping_and_editing_leave_a_world_as_it_was(make):
    cells = soup(Box(-20, -20, 40, 40), 4)
    world = make(cells)
    first = world.advanced(5)
    world.edited(Edit(clear=Box(-9, -9, 30, 30))).advanced(3)
    first.advanced(4)
    assert_holds(world, cells.points())
    assert first.cells() == world.advanced(5).cells()


@makers(EVERY)
def test_an_edit_clears_then_erases_then_writes(make):
    cells = soup(Box(-60, -30, 121, 66), 5)
    edit = Edit(Box(-11, -35, 70, 41), soup(Box(-64, -3, 30, 30), 6), soup(Box(-40, -9, 50, 21), 7))
    assert_holds(make(cells).edited(edit), cells.edited(edit).points())


@makers(EVERY)
def test_an_edit_wakes_what_had_settled(make):
    ash = Cells.from_picture("**....... **....*** .........").moved(-2, -1)
    edit = Edit(erase=Cells.from_points([(5, 0)]), write=Cells.from_points([(0, -1), (-3, 1)]))
    world = make(ash).advanced(20).edited(edit)
    assert world.generation == 20
    assert_holds(world.advanced(11), make.expected(ash.edited(edit), 11))


@makers(EVERY)
def test_a_clear_of_any_size_empties_the_world(make):
    world = make(R_PENTOMINO).edited(Edit(clear=Box.centered(1 << 80, 1 << 80)))
    assert_holds(world, set())


@makers(BOUNDED)
def test_what_falls_outside_the_matrix_is_left_out(make):
    box = make.matrix.box
    cells = soup(box.grown(9), 8)
    assert make(cells).cells() == cells.within(box)
    assert make(NO_CELLS).edited(Edit(write=cells)).cells() == cells.within(box)


@makers(EVERY)
@pytest.mark.parametrize("zoom", [0, 1, 2, 3, 4, 5, 6, 7, 11, 70])
def test_windows_match_those_of_the_cells(make, zoom):
    cells = soup(PLANE.box, 9, 0.7).without(Box(-30, -20, 45, 33))
    world = make(cells)
    for box in (Box(-70, -41, 141, 90), Box(-3, -2, 7, 5), Box(0, -1, 1, 1), Box(1 << 70, 5, 4, 3)):
        window = world.window(box, zoom)
        assert window.dtype == np.uint8
        np.testing.assert_array_equal(window, cells.window(box, zoom))


@makers(EVERY)
def test_cells_in_a_box(make):
    cells = soup(PLANE.box, 10)
    world = make(cells)
    for box in (Box(-13, -7, 71, 30), Box(60, 30, 99, 99), Box(900, 0, 5, 5), Box.centered(1 << 80, 3)):
        assert world.cells(box) == cells.within(box)


@makers(EVERY)
def test_a_stopped_task_gives_a_true_generation(make):
    task = Task()
    task.stop()
    world = make(R_PENTOMINO).advanced(10**6, task)
    assert world.generation < 1000
    assert_holds(world, make.expected(R_PENTOMINO, world.generation))


@makers(EVERY)
def test_threads_share_a_world(make):
    world = make(soup(Box(-30, -30, 60, 60), 11)).advanced(2)
    alone = world.advanced(30).cells(), world.window(PLANE.box).tobytes()
    with ThreadPoolExecutor(3) as pool:
        jobs = pool.map(lambda _: (world.advanced(30).cells(), world.window(PLANE.box).tobytes()), range(6))
        assert list(jobs) == [alone] * 6


@makers([INFINITE])
def test_the_infinite_matrix_has_no_edge(make):
    start = R_PENTOMINO.moved(-(1 << 61), (1 << 61) + 29)
    assert_holds(make(start).advanced(40), make.expected(start, 40))
