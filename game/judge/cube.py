"""The fate of a cube. It is finite, so it must repeat, and the judge waits for that."""

from dataclasses import dataclass
from hashlib import blake2b
from itertools import islice, product

import numpy as np

from game.base.jobs import Task
from game.engines.cube import CubeWorld
from game.judge.verdict import Fate, Limits, Verdict, speed
from game.life.cells import States
from game.life.cube import Place

NO_CENSUS = "No census is taken in a cube."
# In the count of work, a step costs this many cells more than the cube has.
STEP_COST = 10_000
MOST_SHIFTS_TRIED = 64
DIRECTIONS = (("left", "right"), ("up", "down"), ("forward", "backward"))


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
    most = min(limits.generations, limits.work // (2 * first.states.size + STEP_COST))
    seen: dict[bytes, int] = {}
    world = first
    for age in range(most + 1):
        if not world.population:
            return Verdict(Fate.DIES, world.generation, None, 0)
        before = seen.setdefault(blake2b(np.packbits(world.states).tobytes(), digest_size=16).digest(), age)
        if before != age:
            return _cycle_verdict(world, first.generation + before, age - before, task)
        world = world.advanced(1)
        task.progress = age / (most + 1)
        task.check()
    return Verdict(Fate.UNDECIDED, reason=f"The cube did not repeat in {most:,} generations.")


def _cycle_verdict(start: CubeWorld, lifespan: int, period: int, task: Task) -> Verdict:
    """`period` brings the cells back in place. A spaceship has a shorter one, after which it has moved."""
    world = start
    for age in range(1, period // 2 + 1):
        task.check()
        world = world.advanced(1)
        alike = period % age == 0 and world.population == start.population
        if alike and (shift := _shift(start.states, world.states, age)):
            return CubeSpaceship(
                Fate.SPACESHIP, lifespan, age, start.population, reason=NO_CENSUS, cube_shift=shift
            )
    return Verdict(Fate.of_cycle(period), lifespan, period, start.population, reason=NO_CENSUS)


def _shift(before: States, after: States, farthest: int) -> Place | None:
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
