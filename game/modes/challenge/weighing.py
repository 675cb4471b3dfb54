"""Which of an organism's cells made no difference: those without which it lives exactly as long."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from game.base.jobs import Task
from game.base.numbers import counted
from game.engines.options import DEFAULT_OPTIONS, EngineOptions
from game.judge.clusters import clusters, members, points_of
from game.judge.judge import judge
from game.judge.verdict import Fate, Verdict
from game.life.cells import Cells
from game.life.geometry import Point, cells_around
from game.modes.challenge.organism import REACH, Organism, pattern_of

# Every set of cells is tried for this many generations, to see whether its absence leaves any trace.
TRACED_GENERATIONS = 16


class Weighing(NamedTuple):
    # With all of these gone at once the score is the same, and every cell that is left counts.
    idle: Organism
    # What becomes of it without each one of the player's cells. Empty if its own fate is undecided.
    without: Mapping[Point, Verdict]

    @property
    def star(self) -> bool:
        return bool(self.without) and not self.idle

    @property
    def sentence(self) -> str:
        if not self.without:
            return "Its fate is undecided, so its cells cannot be weighed."
        return f"{counted(len(self.idle), 'cell')} made no difference." if self.idle else "Every cell counts!"


def weigh(
    organism: Organism, fixed: Organism, task: Task, options: EngineOptions = DEFAULT_OPTIONS
) -> Weighing:
    """The fixed cells are not the player's, so they always stay. Raises StoppedError."""

    @cache
    def verdict_on(cells: Organism) -> Verdict:
        task.check()
        return judge(pattern_of(cells), task, options=options)

    whole = verdict_on(organism)
    if whole.fate is Fate.UNDECIDED:
        return Weighing(frozenset(), {})

    def smaller(core: Organism) -> Iterator[Organism]:
        rests = (core - cells for cells in _suspects(core, fixed, whole.lifespan) if cells)
        return (rest for rest in rests if rest and same_score(verdict_on(rest), whole))

    # One suspect goes at a time, since of two that stand in for each other only one can be spared.
    core = organism
    while rest := next(smaller(core), None):
        core = rest
    return Weighing(organism - core, {cell: verdict_on(organism - {cell}) for cell in organism - fixed})


def same_score(one: Verdict, other: Verdict) -> bool:
    return one.lifespan == other.lifespan and (one.lifespan is not None or one.fate is other.fate)


def _suspects(organism: Organism, fixed: Organism, lifespan: int | None) -> Iterator[Organism]:
    """Not every set is one: among thousands, some wholly other life would be as long by chance."""
    own = sorted(organism - fixed)
    # Two lives that are one before either has settled are equally long.
    generations = TRACED_GENERATIONS if lifespan is None else min(TRACED_GENERATIONS, lifespan - 1)
    yield traceless(own, organism & fixed, generations)
    points = points_of(Cells.from_points(own))
    for clump in members(clusters(points[:, 0], points[:, 1], REACH)):
        yield frozenset((x, y) for x, y in points[clump].tolist())
    yield from (frozenset({cell}) for cell in own)


def traceless(own: list[Point], fixed: Organism, generations: int) -> Organism:
    """The most of the `own` cells that can be left out, with the world the same after so many generations.

    All the sets run at once. A place holds one number, whose bit s says whether it lives in the world that
    lacks set s. That set has `own[i]` if s has bit i, so bit 0 is the whole organism's.
    """
    sets = 1 << len(own)
    everywhere = (1 << sets) - 1
    worlds = dict.fromkeys(fixed, everywhere)
    for index, cell in enumerate(own):
        run = 1 << index
        worlds[cell] = int(("0" * run + "1" * run) * (sets // (2 * run)), 2)
    for _ in range(generations):
        worlds = _stepped(worlds)
    same = everywhere
    for lives in worlds.values():
        same &= lives if lives & 1 else ~lives
    spared = (number for number, bit in enumerate(reversed(f"{same:b}")) if bit == "1")
    most = max(spared, key=int.bit_count)
    return frozenset(cell for index, cell in enumerate(own) if most >> index & 1)


def _stepped(worlds: dict[Point, int]) -> dict[Point, int]:
    """Conway's rule in every bit, with the neighbors counted in binary."""
    counts: dict[Point, tuple[int, int, int]] = defaultdict(lambda: (0, 0, 0))
    for cell, lives in worlds.items():
        for near in cells_around(cell):
            ones, twos, more = counts[near]
            carry = ones & lives
            counts[near] = ones ^ lives, twos ^ carry, more | twos & carry
    return {
        cell: lives
        for cell, (ones, twos, more) in counts.items()
        if (lives := twos & ~more & (ones | worlds.get(cell, 0)))
    }
