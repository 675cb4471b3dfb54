"""The figures by which hobbyists describe an oscillator or a ship: mod, heat, volatility and more."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from game.base.errors import WorkError
from game.base.jobs import Task
from game.engines.choose import make_world
from game.engines.options import DEFAULT_OPTIONS, EngineOptions
from game.judge.apgcode import SYMMETRIES, oriented
from game.judge.clusters import Points, from_corner, points_of, sorted_points
from game.judge.names import object_of
from game.judge.verdict import Fate, Verdict
from game.life.cells import BLOCK, Cells, States, merged_keys
from game.life.pattern import Pattern
from game.life.rules.rule import Rule

# Nothing is measured past either: generations in a period, and the memory that all its phases take.
LONGEST_PERIOD = 20_000
MOST_BYTES = 64 << 20


class PeriodMap(NamedTuple):
    """Every cell that is ever alive. One in state n has the n-th of the `periods`, which rise."""

    cells: Cells
    periods: tuple[int, ...]
    counts: tuple[int, ...]


class Measures(NamedTuple):
    # One for each generation of the period.
    phases: tuple[Cells, ...]
    # After this many generations it is back in its shape, perhaps turned or flipped.
    mod: int
    # How many cells change their state in a generation, on average.
    heat: float
    min_population: int
    max_population: int
    # None for a ship.
    period_map: PeriodMap | None

    @property
    def volatility(self) -> float | None:
        """The share of the cells that are ever alive which do not stay as they are."""
        if self.period_map is None:
            return None
        _, periods, counts = self.period_map
        return (sum(counts) - counts[0] * (periods[0] == 1)) / sum(counts)


def measure(verdict: Verdict, task: Task, options: EngineOptions = DEFAULT_OPTIONS) -> Measures | None:
    """Of all that is left, as one object. None unless it repeats as a whole, or if it is too large."""
    start, period = _start(verdict), verdict.period
    if start is None or period is None or period > LONGEST_PERIOD:
        return None
    try:
        world = make_world(start, options)
        frames, room = [world.cells()], MOST_BYTES
        for _ in range(period):
            world = world.advanced(1, task)
            task.check()
            frames.append(world.cells())
            if (room := room - frames[-1].nbytes) < 0:
                return None
    except WorkError:
        return None
    phases, populations = tuple(frames[:-1]), [frame.population for frame in frames]
    period_map = None if verdict.fate is Fate.SPACESHIP else _period_map(phases)
    changes = sum(np.count_nonzero(np.not_equal(*_laid_out(pair)[1])) for pair in pairwise(frames))
    mod = _mod(phases, start.rule)
    return Measures(phases, mod, int(changes) / period, min(populations), max(populations), period_map)


def _start(verdict: Verdict) -> Pattern | None:
    ending = verdict.ending
    if ending is None or verdict.fate not in (Fate.STILL, Fate.OSCILLATES, Fate.SPACESHIP):
        return None
    if ending.matrix.wraps and [number for _, number in verdict.census] == [1]:
        # A seam may cut it in two.
        whole = object_of(verdict.census[0].object_type.apgcode, ending.rule)
        if whole and whole.period == verdict.period:
            return Pattern(whole.phases[0], ending.rule)
    return ending


def _laid_out(frames: Sequence[Cells]) -> tuple[Points, Iterator[States]]:
    """The keys of the blocks that any frame has, and each frame's states in all of those blocks."""
    keys, places = merged_keys(*(frame.keys for frame in frames))

    def spread(frame: Cells, own: np.ndarray) -> States:
        blocks = np.zeros((len(keys), BLOCK, BLOCK), np.uint8)
        blocks[own] = frame.blocks
        return blocks

    return keys, map(spread, frames, places)


def _period_map(phases: Sequence[Cells]) -> PeriodMap:
    keys, frames = _laid_out(phases)
    ever = np.zeros((len(keys), BLOCK, BLOCK), bool)
    for blocks in frames:
        ever |= blocks != 0
    # [generation, cell]
    lives = np.array([blocks[ever] for blocks in _laid_out(phases)[1]])
    own = np.zeros(lives.shape[1], int)
    for period in reversed(_divisors(len(phases))):
        own[(lives[period:] == lives[:-period]).all(axis=0)] = period
    periods, index, counts = np.unique(own, return_inverse=True, return_counts=True)
    states = np.zeros(ever.shape, np.uint8)
    states[ever] = index + 1
    return PeriodMap(Cells.from_blocks(keys, states), tuple(periods.tolist()), tuple(counts.tolist()))


def _mod(phases: Sequence[Cells], rule: Rule) -> int:
    def shape(cells: Points) -> bytes:
        return sorted_points(from_corner(cells)).tobytes()

    # Under a flashing background only every other generation shows the object as it is.
    alike = [
        at
        for at in _divisors(len(phases))[:-1]
        if at % rule.phases == 0 and phases[at].population == phases[0].population
    ]
    if not alike or not phases[0].population:
        return len(phases)
    turns = {shape(turned) for turned in _orientations(points_of(phases[0], with_states=True), rule)}
    return next((at for at in alike if shape(points_of(phases[at], with_states=True)) in turns), len(phases))


def _orientations(cells: Points, rule: Rule) -> Iterator[Points]:
    if not rule.hexagonal:
        yield from (oriented(cells, symmetry) for symmetry in SYMMETRIES)
        return
    for _ in range(6):
        xs, ys, states = cells.T
        yield np.stack([ys, xs, states], axis=1)
        yield (cells := np.stack([xs - ys, xs, states], axis=1))


def _divisors(number: int) -> list[int]:
    return [divisor for divisor in range(1, number + 1) if number % divisor == 0]
