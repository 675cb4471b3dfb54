"""Cycles of a whole world, in place or moved. Every bounded matrix and every cube ends in one."""

from collections.abc import Callable
from dataclasses import dataclass
from hashlib import blake2b
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from game.base.jobs import Task
from game.engines.cube import CubeWorld
from game.engines.options import EngineOptions
from game.engines.world import World
from game.judge.clusters import Points, cells_of, points_of, shifted
from game.judge.recording import Recording, first_when
from game.judge.verdict import Fate, Limits, Verdict, speed
from game.life.cells import Cells, Coordinates, States
from game.life.cube import Place
from game.life.geometry import Point
from game.life.matrix import Matrix
from game.life.pattern import Pattern

# In the judge's count of work, `exact_repeat_verdict` pays this much a generation besides the world's size.
STEP_COST = 300_000
NO_CUBE_CENSUS = "No census is taken in a cube."
# In the count of work, a cube's step costs this many cells more than the cube has.
CUBE_STEP_COST = 10_000
MOST_SHIFTS_TRIED = 64
DIRECTIONS = (("left", "right"), ("up", "down"), ("forward", "backward"))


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
    period = least_period(
        period, lambda after: fingerprint(recording.at(generation + after)).shape == first.shape, step
    )
    corner = fingerprint(recording.at(generation + period)).corner
    dx, dy = _wrapped(np.array([corner]) - first.corner, matrix)[0].tolist()

    def repeats(start: int) -> bool:
        return _moved(recording.at(start).cells(), dx, dy, matrix) == recording.at(start + period).cells()

    return Cycle(first_when(repeats, recording.first.generation, generation), period, (dx, dy))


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

    period = least_period(multiple, lambda after: repeats(generation, after))
    start = first_when(lambda at: repeats(at, period), recording.first.generation, generation)
    world = recording.at(start)
    if not world.population:
        return Verdict(Fate.DIES, start, None, 0)
    return Verdict(Fate.of_cycle(period), start, period, world.population, ending=world.pattern())


def least_period(period: int, repeats_after: Callable[[int], bool], step: int = 1) -> int:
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
    if not (dx or dy):
        return cells
    return cells_of(_wrapped(shifted(points_of(cells, with_states=True), (dx, dy)), matrix))


def _wrapped(points: Points, matrix: Matrix) -> Points:
    for axis, side in enumerate((matrix.width, matrix.height)):
        if side:
            points[:, axis] = (points[:, axis] + side // 2) % side - side // 2
    return points


@dataclass(frozen=True)
class CubeSpaceship(Verdict):
    """A spaceship, which moves by `cube_shift` in a period."""

    cube_shift: Place = (0, 0, 0)

    @property
    def speed(self) -> str:
        written = speed(self.cube_shift, self.period or 1)
        return written if "/" in written else f"{written}/1"

    @property
    def direction(self) -> str:
        return " and ".join(
            way[cells > 0] for way, cells in zip(DIRECTIONS, self.cube_shift, strict=True) if cells
        )


def judge_cube(first: CubeWorld, task: Task, limits: Limits) -> Verdict:
    """A cube is finite, so it must repeat, and the judge waits for that."""
    most = min(limits.generations, limits.work // (2 * first.states.size + CUBE_STEP_COST))
    seen: dict[bytes, int] = {}
    world = first
    for age in range(most + 1):
        if not world.population:
            return Verdict(Fate.DIES, world.generation, None, 0)
        before = seen.setdefault(blake2b(np.packbits(world.states).tobytes(), digest_size=16).digest(), age)
        if before != age:
            return _cube_verdict(world, first.generation + before, age - before, task)
        world = world.advanced(1)
        task.progress = age / (most + 1)
        task.check()
    return Verdict(Fate.UNDECIDED, reason=f"The cube did not repeat in {most:,} generations.")


def _cube_verdict(start: CubeWorld, lifespan: int, period: int, task: Task) -> Verdict:
    """`period` brings the cells back in place. A spaceship has a shorter one, after which it has moved."""
    world = start
    for age in range(1, period // 2 + 1):
        task.check()
        world = world.advanced(1)
        alike = period % age == 0 and world.population == start.population
        if alike and (shift := _cube_shift(start.states, world.states, age)):
            return CubeSpaceship(
                Fate.SPACESHIP, lifespan, age, start.population, reason=NO_CUBE_CENSUS, cube_shift=shift
            )
    return Verdict(Fate.of_cycle(period), lifespan, period, start.population, reason=NO_CUBE_CENSUS)


def _cube_shift(before: States, after: States, farthest: int) -> Place | None:
    """How far the cells have moved, if that is all they did. Counts along each axis tell what to try."""
    side, choices = len(before), []
    # A move halfway around has no direction, so it does not count.
    reach = min((side - 1) // 2, farthest)
    steps = sorted(range(-reach, reach + 1), key=abs)
    for others in ((0, 1), (0, 2), (1, 2)):
        old, new = before.sum(axis=others), after.sum(axis=others)
        choices.append([step for step in steps if np.array_equal(np.roll(old, step), new)])
    for x, y, z in islice(product(*choices), MOST_SHIFTS_TRIED):
        if np.array_equal(np.roll(before, (z, y, x), (0, 1, 2)), after):
            return x, y, z
    return None
