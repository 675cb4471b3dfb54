"""Cycles of a whole world, in place or moved. Every bounded matrix ends in one."""

from collections.abc import Callable
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from game.base.jobs import Task
from game.engines.options import EngineOptions
from game.engines.world import World
from game.judge.clusters import Points, cells_of, points_of
from game.judge.recording import Recording
from game.judge.verdict import Fate, Limits, Verdict
from game.life.cells import Cells, Coordinates
from game.life.geometry import Point
from game.life.matrix import Matrix
from game.life.pattern import Pattern

# In the judge's count of work, `exact_repeat_verdict` pays this much a generation besides the world's size.
STEP_COST = 300_000


class Cycle(NamedTuple):
    start: int
    period: int
    # None if its parts go different ways.
    shift: Point | None


class Fingerprint(NamedTuple):
    """A hash of a world's shape wherever it lies, and the corner from which the shape is measured."""

    shape: bytes
    corner: Point


def fingerprint(world: World) -> Fingerprint:
    cells, matrix = world.cells(), world.matrix
    corner = _corner(cells, matrix)
    shape = _moved(cells, -corner[0], -corner[1], matrix)
    return Fingerprint(
        blake2b(shape.keys.tobytes() + shape.blocks.tobytes(), digest_size=16).digest(), corner
    )


def exact_cycle(recording: Recording, generation: int, period: int) -> Cycle:
    """The least period and first generation of a cycle that is known to hold from `generation`."""
    matrix, step = recording.first.matrix, recording.first.rule.phases
    first = fingerprint(recording.at(generation))
    period = _least_period(
        period, lambda after: fingerprint(recording.at(generation + after)).shape == first.shape, step
    )
    corner = fingerprint(recording.at(generation + period)).corner
    dx, dy = _wrapped(np.array([corner]) - first.corner, matrix)[0].tolist()

    def repeats(start: int) -> bool:
        return _moved(recording.at(start).cells(), dx, dy, matrix) == recording.at(start + period).cells()

    return Cycle(recording.first_when(repeats, recording.first.generation, generation), period, (dx, dy))


def exact_repeat_verdict(
    start: Pattern, task: Task, limits: Limits, options: EngineOptions, stride: int
) -> Verdict:
    """Where objects and populations tell nothing: waits for every cell's state and age to repeat in place."""
    recording = Recording(start, options, task)
    world = recording.first
    seen: dict[int, int] = {}
    work = 0
    while (stepped := world.generation - start.generation) <= limits.generations and work <= limits.work:
        state = _state(world)
        then = seen.get(hash(state))
        if then is not None and _state(recording.at(then)) == state:
            return _repeat_verdict(recording, then, world.generation - then)
        seen[hash(state)] = world.generation
        task.progress = max(stepped / max(limits.generations, 1), work / limits.work)
        world = recording.at(world.generation + stride)
        work += stride * (STEP_COST + 2 * world.nbytes)
    cause = "Among environmental factors" if start.environment.in_force else f"Under {start.rule.notation}"
    outcome = f"in {stepped:,} generations the judge had not seen it do so"
    return Verdict(Fate.UNDECIDED, reason=f"{cause} the whole world must repeat, and {outcome}.")


def _state(world: World) -> object:
    pattern = world.pattern()
    return pattern.cells, pattern.environment.ages


def _repeat_verdict(recording: Recording, generation: int, multiple: int) -> Verdict:
    def repeats(start: int, after: int) -> bool:
        return _state(recording.at(start)) == _state(recording.at(start + after))

    period = _least_period(multiple, lambda after: repeats(generation, after))
    start = recording.first_when(lambda at: repeats(at, period), recording.first.generation, generation)
    if not (population := recording.at(start).population):
        return Verdict(Fate.DIES, start, None, 0)
    return Verdict(Fate.of_cycle(period), start, period, population)


def _least_period(period: int, repeats_after: Callable[[int], bool], step: int = 1) -> int:
    """Divides a known period by each prime factor that it can spare. It stays a multiple of `step`."""
    rest, factor = period // step, 2
    while rest > 1:
        if rest % factor:
            factor = factor + 1 if factor * factor < rest else rest
        else:
            rest //= factor
            if repeats_after(period // factor):
                period //= factor
    return period


def _corner(cells: Cells, matrix: Matrix) -> Point:
    if cells.bounds is None or (matrix.box and not matrix.plain_torus):
        return 0, 0
    x, y = 0 if matrix.width else cells.bounds.left, 0 if matrix.height else cells.bounds.top
    if matrix.plain_torus:
        xs, ys, _ = cells.coordinates()
        x = _after_widest_gap(xs, matrix.width) if matrix.width else x
        y = _after_widest_gap(ys, matrix.height) if matrix.height else y
    return x, y


def _after_widest_gap(values: Coordinates, side: int) -> int:
    """The value after the widest gap on a wrapping axis, or 0 on a tie. It moves as the values do."""
    used = np.flatnonzero(np.bincount(values % side))
    gaps = np.diff(used, prepend=used[-1] - side)
    return int(used[gaps.argmax()]) if np.count_nonzero(gaps == gaps.max()) == 1 else 0


def _moved(cells: Cells, dx: int, dy: int, matrix: Matrix) -> Cells:
    return cells_of(_wrapped(points_of(cells) + np.array([dx, dy]), matrix)) if dx or dy else cells


def _wrapped(points: Points, matrix: Matrix) -> Points:
    for axis, side in enumerate((matrix.width, matrix.height)):
        if side:
            points[:, axis] = (points[:, axis] + side // 2) % side - side // 2
    return points
