"""The numpy engine does no work for empty, still or repeating space, and keeps within its limits."""

import pytest

from game.base.errors import WorkError
from game.base.jobs import Task
from game.life.cells import NO_CELLS, Cells, Edit
from game.life.geometry import Box
from game.life.matrix import INFINITE, Matrix, Topology
from game.life.pattern import Pattern
from game.life.rules.lifelike import LIFE, TotalisticRule
from game.life.rules.notation import parse_rule
from tests import oracle
from tests import rule_oracles as oracles
from tests.engines.worlds import numpy_world
from tests.shapes import BLINKER, GLIDER

PENTADECATHLON = Cells.from_picture("..*....*.. **.****.** ..*....*..")


class WatchedLife(TotalisticRule):
    """Counts the cells that it steps, and can stop a task partway."""

    def __init__(self, task=None, stop_after=None):
        super().__init__({3}, {2, 3})
        self.stepped, self.task, self.stop_after = 0, task, stop_after

    def step(self, blocks, generation):
        self.stepped += blocks.size
        if self.task and self.stepped > self.stop_after:
            self.task.stop()
        return super().step(blocks, generation)


def world_of(cells, rule=LIFE, matrix=INFINITE, memory_mb=100):
    return numpy_world(Pattern(cells, rule, matrix), memory_mb)


def test_two_blinkers_far_apart_just_run():
    cells = BLINKER.edited(Edit(write=BLINKER.moved(900_000_000, -900_000_000)))
    world = world_of(cells, memory_mb=1).advanced(2**30 + 1)
    assert world.cells().points() == oracle.step(cells.points())
    assert (world.generation, world.engine) == (2**30 + 1, "tiles/numpy")


@pytest.mark.parametrize(
    ("cells", "matrix", "period"),
    [(NO_CELLS, INFINITE, 1), (PENTADECATHLON, INFINITE, 15), (GLIDER, Matrix(9, 7, Topology.TORUS), 252)],
)
def test_a_repeating_world_skips_ahead(cells, matrix, period):
    start, task = world_of(cells, matrix=matrix), Task()
    world = start.advanced(10**400, task)
    assert (world.generation, task.progress) == (10**400, 1)
    assert world.advanced(3).cells() == start.advanced(10**400 % period + 3).cells()


def test_skipping_ahead_keeps_the_phase_of_a_b0_rule():
    start = world_of(GLIDER, parse_rule("B013/S23"), Matrix(5, 4, Topology.TORUS))
    world = start
    for _ in range(301):
        world = world.advanced(1)
    assert start.advanced(301).cells() == world.cells()


@pytest.mark.parametrize(("rule", "gap", "population"), [("W0", 5, 2), ("W4", 900_000_000, 202)])
def test_a_history_ignores_empty_time_and_space(rule, gap, population):
    world = world_of(Cells.from_points([(0, 0), (gap, 0)]), parse_rule(rule), memory_mb=1)
    assert world.advanced(100 if gap > 5 else 2**40).population == population


def test_a_huge_matrix_is_computed_only_where_life_changes():
    rule = WatchedLife()
    ash = Cells.from_points((x + dx, y) for x in range(-8000, 0, 800) for y in (-70, 90) for dx in range(3))
    world = world_of(ash.edited(Edit(write=GLIDER.moved(500, 500))), rule, Matrix(16384, 16384)).advanced(2)
    rule.stepped = 0
    assert world.advanced(100).population == ash.population + 5
    assert rule.stepped < 100 * 4 * 66 * 66
    assert world.engine == "matrix/numpy"


def test_a_stop_is_answered_within_a_generation():
    task = Task()
    rule = WatchedLife(task, stop_after=1)
    cells = Cells.from_points(
        (x + dx, y) for x in range(0, 3000, 99) for y in range(0, 3000, 99) for dx in range(3)
    )
    world = world_of(cells, rule).advanced(5, task)
    assert (world.generation, world.cells()) == (0, cells)
    assert rule.stepped < 200_000
    assert world.advanced(1).cells().points() == oracle.step(cells.points())


def test_growth_past_the_memory_cap_is_an_error_and_the_world_stays_good():
    seeds = Cells.from_points((x + dx, 0) for x in range(0, 2000, 128) for dx in range(2))
    world = world_of(seeds, parse_rule("B2/S"), memory_mb=1)
    with pytest.raises(WorkError, match="1 MB"):
        world.advanced(10**6)
    assert world.advanced(1).population == 2 * seeds.population


def test_cells_past_the_memory_cap_are_an_error():
    with pytest.raises(WorkError, match="1 MB"):
        world_of(Cells.from_points((x * 1000, 0) for x in range(3000)), memory_mb=1)


@pytest.mark.parametrize("seed", range(4))
def test_edits_between_steps_wake_settled_tiles(seed):
    matrix = Matrix(70, 66, Topology.TORUS)
    world, points = world_of(NO_CELLS, matrix=matrix), set()
    for turn, (x, y) in enumerate([(-35, -33), (21, 21), (29, -33), (21, 21), (-35, 27), (-35, -33)]):
        written = oracles.as_cells(oracles.soup(Box(x, y, 6, 6), seed * 10 + turn))
        generations = (1, 2, 23)[(seed + turn) % 3]
        world = world.edited(Edit(write=written)).advanced(generations)
        points = oracle.run(points | written.points(), generations, box=matrix.box, wrap=True)
        assert world.cells().points() == points
