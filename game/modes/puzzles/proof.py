"""Proves a level: its solution wins, doing nothing loses, luck seldom helps, and par cannot be beaten."""

import math
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations, combinations_with_replacement, islice, product
from typing import NamedTuple

import numpy as np

from game.base.jobs import Task
from game.life.cells import States
from game.life.geometry import Point
from game.modes.puzzles.attempt import Attempt
from game.modes.puzzles.level import Level
from game.modes.puzzles.pieces import Layout, Piece, Placed
from game.modes.puzzles.puzzle import Change, Puzzle
from game.modes.puzzles.trial import margin_of, winners

GUESSES = 1000
# After chapter 1, a level that more guesses than this win is a lottery.
MOST_LUCK = 0.05
# A guess that finds no room for a piece in this many tries goes without it.
TRIES_A_PIECE = 30
# The solver gives up beyond this many layouts, or this many cells stepped: some seconds, or some minutes.
MOST_LAYOUTS = 600_000
USUAL_WORK, THOROUGH_WORK = 6 * 10**9, 200 * 10**9
# Boards are run in batches of about this many cells, which fit the processor's cache.
BATCH_CELLS = 700_000


class Proof(NamedTuple):
    level: Level
    # Why the solution loses, if it does.
    failure: str
    idle_wins: bool
    luck: float
    # None if there are too many layouts to count through.
    par_is_best: bool | None
    # A win with fewer pieces than par, or any win if the level gives none.
    better: Layout

    @property
    def solution_wins(self) -> bool:
        return bool(self.level.solution) and not self.failure

    @property
    def faults(self) -> list[str]:
        found = {
            "it has no solution line": not self.level.solution,
            f"its solution loses {self.failure}": self.level.solution and self.failure,
            "doing nothing wins": self.idle_wins,
            f"luck wins {self.luck:.1%} of the time": self.level.chapter > 1 and self.luck >= MOST_LUCK,
            f"it can be won with: {', '.join(map(str, self.better))}": self.better,
        }
        return [fault for fault, present in found.items() if present]


def prove(level: Level, task: Task, most_work: int = USUAL_WORK) -> Proof:
    solver = Solver(Puzzle(level), task)
    idle_wins = solver.puzzle.outcome((), task).won
    better, counted = solver.best(level.par - 1 if level.solution else level.par, most_work)
    return Proof(
        level,
        failure=next(_failures(level, solver.puzzle.outcome(level.solution, task)), ""),
        idle_wins=idle_wins,
        luck=solver.luck(),
        par_is_best=False if better or idle_wins else counted or None,
        better=better,
    )


def _failures(level: Level, tried: Attempt) -> Iterator[str]:
    for number, (_, failure) in enumerate(tried.runs, 1):
        if failure:
            case = f"case {number}, " * (len(level.cases) > 1)
            yield f"in {case}generation {failure.generation} ({failure.words.removesuffix('.')})"


class Solver:
    def __init__(self, puzzle: Puzzle, task: Task) -> None:
        self.puzzle, self.level, self._task = puzzle, puzzle.level, task
        # For each piece, the poses that fit somewhere, with all the places where they do.
        self._spots: dict[Piece, list[tuple[Placed, list[Point]]]] = {
            piece: [(pose, spots) for pose in piece.poses if (spots := puzzle.spots(pose))]
            for piece in self.level.tray
        }
        # Once glibc has freed a block this large, it stops giving the batches' memory back between steps.
        np.empty(40 * BATCH_CELLS, np.uint8)
        self._area = self.level.box.grown(margin_of(self.level)).area

    def luck(self) -> float:
        """The share of seeded random legal layouts that win. Each has from par to a trayful of pieces."""
        chance = random.Random(self.level.name)
        tray = [piece for piece in Counter(self.level.tray).elements() if self._spots[piece]]
        counts = (chance.randint(min(self.level.par, len(tray)), len(tray)) for _ in range(GUESSES))
        guesses = [self._guess(chance, chance.sample(tray, count)) for count in counts]
        return sum(1 for _ in self._winning(guesses)) / GUESSES

    def _guess(self, chance: random.Random, pieces: Iterable[Piece]) -> Layout:
        self._task.check()
        layout, covered = [], set[Point]()
        for piece in pieces:
            choices = (chance.choice(self._spots[piece]) for _ in range(TRIES_A_PIECE))
            tries = (pose.at(chance.choice(spots)) for pose, spots in choices)
            if placed := next((placed for placed in tries if covered.isdisjoint(placed.cells)), None):
                layout.append(placed)
                covered |= placed.cells
        return self.puzzle.after((), Change(put=tuple(layout)))

    def best(self, most: int, most_work: int) -> tuple[Layout, bool]:
        """A smallest win of up to `most` pieces, if there is one, and whether every layout was counted."""
        layouts = 0
        for count in range(1, most + 1):
            layouts += self.layouts(count)
            if layouts > MOST_LAYOUTS or layouts * self._area * self.level.generations > most_work:
                return (), False
            if win := next(self.wins(count), None):
                return win, True
        return (), True

    def _handfuls(self, count: int) -> Iterator[Counter[Piece]]:
        """Every way to take that many pieces from the tray."""
        tray = Counter(self.level.tray)
        return (taken for taken in map(Counter, combinations_with_replacement(tray, count)) if taken <= tray)

    def layouts(self, count: int) -> int:
        """How many there are of that many pieces, counting those whose pieces overlap."""
        places = {piece: sum(len(spots) for _, spots in poses) for piece, poses in self._spots.items()}
        return sum(
            math.prod(math.comb(places[piece], taken) for piece, taken in handful.items())
            for handful in self._handfuls(count)
        )

    def wins(self, count: int) -> Iterator[Layout]:
        """Every legal layout of that many pieces that wins."""
        for handful in self._handfuls(count):
            ways = (
                combinations([pose.at(cell) for pose, spots in self._spots[piece] for cell in spots], taken)
                for piece, taken in handful.items()
            )
            layouts = (tuple(chain(*parts)) for parts in product(*ways))
            yield from (won for won in self._winning(layouts) if self.puzzle.allows((), Change(put=won)))

    def _winning(self, layouts: Iterable[Layout]) -> Iterator[Layout]:
        remaining, indices = iter(layouts), _FlatCells(self.level.box.width)
        while batch := list(islice(remaining, max(1, BATCH_CELLS // self._area))):
            self._task.check()
            yield from (batch[index] for index in winners(self.level, self._boards(batch, indices)))

    def _boards(self, batch: Sequence[Layout], indices: "_FlatCells") -> States:
        """As `Level.board` gives them, but all written at once."""
        boards = np.repeat(self.level.given[None], len(batch), axis=0)
        cells = [indices[placed] for layout in batch for placed in layout]
        owners = np.repeat(np.repeat(np.arange(len(batch)), list(map(len, batch))), list(map(len, cells)))
        places = owners * self.level.box.area + np.fromiter(chain(*cells), int)
        # Only a cut lies on a given cell.
        boards.put(places, (boards.take(places) == 0) * self.level.rule.drawing_state)
        return boards


class _FlatCells(dict[Placed, list[int]]):
    """The cells of each piece, as indices into a board's rows laid end to end."""

    def __init__(self, width: int) -> None:
        self._width = width

    def __missing__(self, placed: Placed) -> list[int]:
        return self.setdefault(placed, [y * self._width + x for x, y in placed.cells])
