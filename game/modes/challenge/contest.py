"""One game of the Challenge: its terms, and the cells placed so far."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from game.base.errors import InputError
from game.base.numbers import counted
from game.base.text import safe_line
from game.life.geometry import Point
from game.modes.challenge.medals import Goals, goals
from game.modes.challenge.organism import BOX, COUNTS, SIDE, Organism

NUMBER = r"([-+]?\d{1,20})"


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


class Placement:
    """Every refusal is an InputError that says what to do instead."""

    def __init__(self, contest: Contest) -> None:
        self.contest = contest
        # The player's own cells, in the order that they were placed.
        self.placed: list[Point] = []
        # What the box has held before, to refill it with; and those of them that `clear` has taken out.
        self.earlier: list[tuple[Point, ...]] = []
        self.cleared: list[tuple[Point, ...]] = []
        # The organism that was last let live.
        self.tried: Organism | None = None

    @property
    def organism(self) -> Organism:
        return self.contest.fixed | frozenset(self.placed)

    @property
    def left(self) -> int:
        return self.contest.cells - len(self.contest.fixed) - len(self.placed)

    def add(self, cell: Point) -> None:
        x, y = cell
        if not BOX.holds(x, y):
            raise InputError(f"{x} {y} is outside the box: x and y go from 1 to {SIDE}.")
        if cell in self.organism:
            raise InputError(f"There is already a cell at {x} {y}. Choose another place.")
        if not self.left:
            raise InputError("All your cells are placed. Take one away to move it.")
        self.placed.append(cell)

    def clear(self) -> None:
        if cells := tuple(self.placed):
            self.earlier.append(cells)
            self.cleared.append(cells)
            self.placed = []

    def fill(self, cells: Sequence[Point]) -> None:
        """With those of the cells that can be placed."""
        for cell in cells:
            with suppress(InputError):
                self.add(cell)

    def toggle(self, cell: Point) -> None:
        if cell in self.contest.fixed:
            raise InputError("That cell is fixed for today.")
        if cell in self.placed:
            self.placed.remove(cell)
        else:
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
