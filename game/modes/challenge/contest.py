"""The Challenge: place so many cells in a box, and score every generation until they settle."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from enum import Enum
from functools import reduce
from typing import NamedTuple

from game.base.errors import InputError
from game.base.jobs import Task
from game.base.numbers import counted
from game.base.text import safe_line
from game.engines.options import DEFAULT_OPTIONS, EngineOptions
from game.judge.judge import judge
from game.judge.verdict import Fate, Verdict
from game.life.geometry import Point
from game.modes.challenge.organism import BOX, COUNTS, PAR, SIDE, Organism, pattern_of
from game.modes.mode import GridMode, Session

NUMBER = r"([-+]?\d{1,20})"
# How long to show an organism that has no last generation.
ENDLESS_SHOWING = 3000
NO_MEDAL = "No medal can be won with so few cells: it takes three to make a new one."


class Medal(Enum):
    BRONZE = "bronze"
    SILVER = "silver"
    GOLD = "gold"
    DIAMOND = "diamond"
    PAR = "par"


Goals = dict[Medal, int]

USUAL_GOALS = (50, 300, 1000, 5000)
# Few cells cannot live that long, so their medals come sooner. One or two always die at once.
SMALL_GOALS = {1: (), 2: (), 3: (1,), 4: (2, 4, 9), 5: (10, 50, 150, 1000), 6: (30, 150, 500, 1000)}


def goals(count: int, with_par: bool = True) -> Goals:
    """The lifespan that each medal takes, from the lowest up."""
    found = dict(zip(Medal, SMALL_GOALS.get(count, USUAL_GOALS), strict=False))
    return found | ({Medal.PAR: PAR[count]} if with_par and count in PAR else {})


def earned(goals: Goals, lifespan: int) -> Medal | None:
    return next((medal for medal in reversed(goals) if lifespan >= goals[medal]), None)


def next_goal(goals: Goals, lifespan: int) -> Medal | None:
    return next((medal for medal in goals if lifespan < goals[medal]), None)


class Contest(NamedTuple):
    """So many cells. A daily contest has its day, and some of the cells are fixed."""

    cells: int
    fixed: Organism = frozenset()
    day: date | None = None

    @property
    def title(self) -> str:
        return f"Daily {self.day.isoformat()}" if self.day else counted(self.cells, "cell")

    @property
    def goals(self) -> Goals:
        return goals(self.cells, with_par=self.day is None)


# The player's own cells, in the order that they were placed.
Placed = tuple[Point, ...]


class Place(NamedTuple):
    cell: Point


class Remove(NamedTuple):
    cells: Placed


class Shift(NamedTuple):
    cell: Point
    to: Point


class Lay(NamedTuple):
    """These cells in place of all the player's own."""

    cells: Placed


Move = Place | Remove | Shift | Lay


class Challenge(GridMode[Placed, Move, Verdict]):
    box = BOX

    def __init__(self, contest: Contest, options: EngineOptions = DEFAULT_OPTIONS) -> None:
        self.contest = contest
        self._options = options

    def start(self) -> Placed:
        return ()

    def cells(self, position: Placed) -> Organism:
        return self.contest.fixed | frozenset(position)

    def left(self, position: Placed) -> int:
        """How many cells are still to be placed."""
        return self.contest.cells - len(self.cells(position))

    def click(self, position: Placed, cell: Point) -> Place | Remove:
        return Remove((cell,)) if cell in self.cells(position) else Place(cell)

    def after(self, position: Placed, move: Move) -> Placed:
        if isinstance(move, Lay):
            return reduce(self.after, map(Place, move.cells), self.start())
        if isinstance(move, Shift):
            return self.after(self.lifted(position, move.cell), Place(move.to))
        if isinstance(move, Remove):
            if self.contest.fixed.intersection(move.cells):
                raise InputError("That cell is fixed for today.")
            return tuple(cell for cell in position if cell not in move.cells)
        x, y = move.cell
        if not BOX.holds(x, y):
            raise InputError(f"{x} {y} is outside the box: x and y go from 1 to {SIDE}.")
        if move.cell in self.cells(position):
            raise InputError(f"There is already a cell at {x} {y}. Choose another place.")
        if not self.left(position):
            raise InputError("All your cells are placed. Take one away to move it.")
        return *position, move.cell

    def lifted(self, position: Placed, cell: Point) -> Placed:
        """Without that cell, which must be one of the player's."""
        if cell not in self.cells(position):
            raise InputError("There is no cell here to drag.")
        return self.after(position, Remove((cell,)))

    def outcome(self, position: Placed, task: Task) -> Verdict | None:
        if self.left(position):
            return None
        return judge(pattern_of(self.cells(position)), task, options=self._options)

    def title(self, position: Placed) -> str:
        return f"The Challenge: {self.contest.title}"

    def summary(self, position: Placed) -> str:
        return f"{self.left(position)} to place" if self.left(position) else "Ready!"


class Placement(Session[Placed, Move, Verdict]):
    """One contest's box, which also remembers what it held before."""

    mode: Challenge

    def __init__(self, contest: Contest, options: EngineOptions = DEFAULT_OPTIONS) -> None:
        super().__init__(Challenge(contest, options))
        self.contest = contest
        # What the box has held before, to refill it with; and those of them that this visit has taken out.
        self.earlier: list[Placed] = []
        self.cleared: list[Placed] = []
        # Each organism that has been run, the first one first, with its verdict once that has been seen.
        self.tries: dict[Organism, Verdict | None] = {}
        # The one that was last run or recalled.
        self.tried: Organism | None = None
        # What the box held before each shift and recall, since a cell was last placed or taken away.
        self.rearranged: list[Placed] = []

    @property
    def left(self) -> int:
        return self.mode.left(self.position)

    def play(self, move: Move) -> None:
        super().play(move)
        if isinstance(move, Place | Remove):
            self.rearranged.clear()

    def add(self, cell: Point) -> None:
        self.play(Place(cell))

    def shift(self, cell: Point, to: Point, joined: bool = False) -> None:
        """`joined` makes it one with the shift before, for `put_back`."""
        before = self.position
        self.play(Shift(cell, to))
        if not joined:
            self.rearranged.append(before)

    def put_back(self) -> None:
        """Undoes the last shift or recall."""
        self.play(Lay(self.rearranged.pop()))

    def launch(self) -> None:
        if self.left:
            raise InputError(f"Place {counted(self.left, 'more cell')} first.")
        self.tried = self.cells
        self.tries.setdefault(self.cells, None)

    @property
    def untried(self) -> bool:
        """Whether the box holds cells of the player's that have not had their run."""
        return bool(self.position) and self.cells not in self.tries

    def recall(self, organism: Organism) -> None:
        """Lays out one of the tries."""
        if self.untried:
            self.rearranged.append(self.position)
            self._set_aside()
        self.play(Lay(tuple(sorted(organism - self.contest.fixed))))
        self.tried = organism

    def try_beside(self, steps: int) -> Organism:
        """The try before or after the one in the box. Changed cells lead back to the try that they were."""
        if self.tried is None:
            raise InputError("No tries yet. Each run is kept here to go back to.")
        tries = list(self.tries)
        return tries[(tries.index(self.tried) + steps * (self.cells == self.tried)) % len(tries)]

    def clear(self) -> None:
        if cells := self.position:
            self._set_aside()
            self.play(Remove(cells))

    def _set_aside(self) -> None:
        self.earlier.append(self.position)
        self.cleared.append(self.position)

    def fill(self, cells: Sequence[Point]) -> None:
        """With those of the cells that can be placed."""
        for cell in cells:
            with suppress(InputError):
                self.add(cell)


def parse_cell_count(text: str) -> int:
    found = re.fullmatch(rf"{NUMBER}\.?(?: ?cells?)?", _clean(text), re.IGNORECASE)
    if not found:
        raise InputError(f'"{safe_line(text, 30)}" is not a whole number. Type one from 1 to {COUNTS[-1]}.')
    if int(found[1]) not in COUNTS:
        raise InputError(f"{found[1]} will not do: the number of cells must be from 1 to {COUNTS[-1]}.")
    return int(found[1])


def parse_cell(text: str) -> Point:
    """Takes `8 7`, `8,7`, `(8, 7)` and `x=8 y=7`."""
    pair = rf"[(\[]? ?(?:x ?[=:]? ?)?{NUMBER}(?: ?[,;] ?| )(?:y ?[=:]? ?)?{NUMBER} ?[)\]]?[,;.]?"
    if not (found := re.fullmatch(pair, _clean(text), re.IGNORECASE)):
        raise InputError(
            f'"{safe_line(text, 30)}" is not a place. Type two whole numbers from 1 to {SIDE}, such as 8 7.'
        )
    return int(found[1]), int(found[2])


def _clean(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).replace("\ufeff", "").split())


def last_shown(verdict: Verdict) -> int:
    return ENDLESS_SHOWING if verdict.lifespan is None else verdict.lifespan


def score_text(verdict: Verdict) -> str:
    if verdict.lifespan is None:
        return "∞" if verdict.fate is Fate.GROWS else "?"
    return f"{verdict.lifespan:,}"


def medal_for(contest: Contest, verdict: Verdict) -> Medal | None:
    return None if verdict.lifespan is None else earned(contest.goals, verdict.lifespan)


def prize(contest: Contest, verdict: Verdict) -> str:
    if verdict.fate is Fate.GROWS:
        return "Growth trophy!"
    medal = medal_for(contest, verdict)
    if medal is Medal.PAR:
        return "You made par!" if verdict.lifespan == PAR[contest.cells] else "You beat par!"
    return f"{medal.value.capitalize()} medal!" if medal else "No medal this time."


def advice(contest: Contest, verdict: Verdict) -> str:
    """What to try for next, if anything."""
    if verdict.lifespan is None:
        return verdict.reason
    if not contest.goals:
        return "It takes three cells to make a new one."
    if verdict.fate is Fate.DIES and verdict.lifespan <= 2 and contest.cells > 3:
        return "Keep your cells close together: scattered ones die in two generations."
    if medal := next_goal(contest.goals, verdict.lifespan):
        return f"{medal.value.capitalize()} takes {counted(contest.goals[medal], 'generation')}."
    return ""
