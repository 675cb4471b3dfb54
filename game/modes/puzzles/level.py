"""A level: its board, its tray, and what has to happen."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.life.cells import States
from game.life.geometry import Box, Point
from game.life.rules.lifelike import LIFE
from game.life.rules.rule import Rule
from game.modes.puzzles.pieces import Layout, Piece, Placed

# Some of the board's cells, as [y, x].
Area = NDArray[np.bool_]
# A Life port catches a glider that lies wholly within this many cells of it.
PORT_REACH = 2
# Nobody counts neighbors farther ahead than this.
COUNTED_GENERATIONS = 6


class Wanted(NamedTuple):
    """How many signals a port must get."""

    signals: int
    or_more: bool = False

    def __str__(self) -> str:
        return f"{self.signals}{'+' * self.or_more}"


class Case(NamedTuple):
    """One run of a level: the signals that ports send, and those that ports must get. Both go by letter."""

    sent: Mapping[str, int]
    wanted: Mapping[str, Wanted]


@dataclass(frozen=True, eq=False)
class Level:
    """The board's top left cell is (0, 0). docs/level-format.md says what each field means."""

    id: str
    chapter: int
    number: int
    name: str
    goal: str
    tip: str
    hint: str
    lesson: str
    rule: Rule
    # The cells of the picture, without the fixed pieces.
    drawn: States
    fixed: Layout
    # Where each port is, and the glider that it would send in Life.
    ports: Mapping[str, Placed]
    free: Area
    tray: Mapping[Piece, int]
    generations: int
    beat: int
    alive: Area
    empty: Area
    keep: Area
    period: int
    # At least one, which may send and want nothing.
    cases: tuple[Case, ...]
    solution: Layout

    @property
    def box(self) -> Box:
        return Box(0, 0, self.drawn.shape[1], self.drawn.shape[0])

    @property
    def wired(self) -> bool:
        """Whether its signals are electrons. Otherwise they are gliders."""
        return self.rule != LIFE

    @property
    def counted(self) -> bool:
        """Whether it is solved by counting neighbors, so that the screen should show them."""
        return not self.wired and self.generations <= COUNTED_GENERATIONS

    @cached_property
    def clears_all(self) -> bool:
        """Whether no cell may be left anywhere but where the goal wants one."""
        return bool((self.empty | self.alive | self.keep).all())

    @property
    def busiest_case(self) -> Case:
        """The one to show, where there is room for only one."""
        return max(
            self.cases,
            key=lambda case: (
                sum(wanted.signals for wanted in case.wanted.values()),
                sum(case.sent.values()),
            ),
        )

    @property
    def par(self) -> int:
        return len(self.solution) or sum(self.tray.values())

    @cached_property
    def given(self) -> States:
        """All that is on the board before the player adds to it."""
        return _with_pieces(self.drawn, self.fixed)

    def board(self, layout: Layout) -> States:
        """Generation 0, before any port has sent."""
        return _with_pieces(self.given, layout)

    @cached_property
    def senders(self) -> list[str]:
        return sorted({letter for case in self.cases for letter in case.sent})

    @cached_property
    def receivers(self) -> list[str]:
        return sorted({letter for case in self.cases for letter in case.wanted})

    def port_box(self, letter: str) -> Box:
        return Box(*self.ports[letter].middle, 1, 1).grown(0 if self.wired else PORT_REACH)

    def room_for(self, piece: Piece) -> Area:
        """The cells that the piece may cover."""
        return self._room[piece.cuts]

    @cached_property
    def _room(self) -> tuple[Area, Area]:
        """For pieces that add cells, and for those that cut."""
        untouchable = self.keep.copy()
        for letter in self.ports:
            untouchable[self.port_box(letter).slices_in(self.box)] = True
        return self.free & (self.given == 0) & ~untouchable, (self.drawn != 0) & ~untouchable

    def stars(self, pieces: int) -> int:
        """For a win with that many."""
        return 3 if pieces <= self.par else 2 if pieces <= self.two_stars else 1

    @property
    def two_stars(self) -> int:
        return self.par + max(1, self.par // 4)


def _with_pieces(states: States, layout: Iterable[Placed]) -> States:
    board = states.copy()
    for placed in layout:
        for x, y in placed.cells:
            board[y, x] = placed.piece.state
    return board


def cells_of(area: Area | States) -> list[Point]:
    return [(x, y) for y, x in np.argwhere(area).tolist()]
