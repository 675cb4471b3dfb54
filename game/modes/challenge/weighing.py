"""Which of an organism's cells made no difference: those without which it lives exactly as long."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, reduce
from itertools import combinations
from operator import or_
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
TRACED_GENERATIONS = 32

# Many worlds at once: bit s of a place's number says whether it lives in world s.
Worlds = dict[Point, int]


class Weighing(NamedTuple):
    # With all of these gone at once the score is the same, and every cell that is left counts.
    idle: Organism
    # What becomes of it without each one of the player's cells that count.
    without: Mapping[Point, Verdict]
    # Whether the organism has a score to compare with.
    decided: bool = True

    @property
    def star(self) -> bool:
        return self.decided and not self.idle

    @property
    def sentence(self) -> str:
        if not self.decided:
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
        return Weighing(frozenset(), {}, decided=False)
    # Any cell scores one generation just by dying, which is no reason to say that it counts.
    if whole.lifespan == 1 and (gone := next(_traceless(organism, fixed, 1), None)):
        return Weighing(gone, {})

    def smaller(core: Organism) -> Iterator[Organism]:
        rests = (core - cells for cells in _suspects(core, fixed, whole.lifespan))
        return (rest for rest in rests if rest and same_score(verdict_on(rest), whole))

    # One suspect goes at a time, since of two that stand in for each other only one can be spared.
    core = organism
    while rest := next(smaller(core), None):
        core = rest
    return Weighing(organism - core, {cell: verdict_on(organism - {cell}) for cell in core - fixed})


def same_score(one: Verdict, other: Verdict) -> bool:
    return one.lifespan == other.lifespan and (one.lifespan is not None or one.fate is other.fate)


def _suspects(organism: Organism, fixed: Organism, lifespan: int | None) -> Iterator[Organism]:
    """Not every set is one: among thousands, some wholly other life would be as long by chance."""
    own = sorted(organism - fixed)
    generations = TRACED_GENERATIONS if lifespan is None else min(TRACED_GENERATIONS, lifespan)
    if generations:
        yield from _traceless(organism, fixed, generations)
    points = points_of(Cells.from_points(own))
    labels = clusters(points[:, 0], points[:, 1], REACH)
    clumps = [frozenset((x, y) for x, y in points[at].tolist()) for at in members(labels) if len(at)]
    for number in range(1, len(clumps) + 1):
        yield from (frozenset().union(*some) for some in combinations(clumps, number))
    yield from (frozenset({cell}) for cell in own)


def _traceless(organism: Organism, fixed: Organism, generations: int) -> Iterator[Organism]:
    """The sets of cells without which the world is the same after so many generations, largest first.

    All the sets run at once. World s lacks `own[i]` if s has bit i, so world 0 is the whole organism's.
    """
    own = sorted(organism - fixed)
    sets = 1 << len(own)
    everywhere = (1 << sets) - 1
    before = dict.fromkeys(organism & fixed, everywhere)
    for index, cell in enumerate(own):
        run = 1 << index
        before[cell] = int(("0" * run + "1" * run) * (sets // (2 * run)), 2)
    for _ in range(generations - 1):
        before = _stepped(before)
    now = _stepped(before)
    same = everywhere
    for lives in now.values():
        same &= lives if lives & 1 else ~lives
    if generations > 1:
        # A world that was still or blinking already has a shorter life, and there can be thousands of those.
        same &= _differing(before, _stepped(now))
    found = [number for number, bit in enumerate(reversed(f"{same:b}")) if number and bit == "1"]
    for number in sorted(found, key=int.bit_count, reverse=True):
        yield frozenset(cell for index, cell in enumerate(own) if number >> index & 1)


def _differing(one: Worlds, other: Worlds) -> int:
    return reduce(or_, (one.get(cell, 0) ^ other.get(cell, 0) for cell in one | other), 0)


def _stepped(worlds: Worlds) -> Worlds:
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
