"""The Duel's rules. A move is a cell: an empty one gets a cell of the mover's, and a live one is removed."""

from __future__ import annotations

import random
from collections.abc import Set
from enum import IntEnum
from typing import NamedTuple

from game.base.errors import InputError
from game.base.jobs import Task
from game.life.geometry import Point, cells_around
from game.modes.duel.boards import BOX, packed, stepped, unpacked
from game.modes.mode import GridMode

MOST_MOVES = 60
# 30% of a half of the board.
STARTING_CELLS = 29


class Side(IntEnum):
    ROUND = 0
    SQUARE = 1

    @property
    def other(self) -> Side:
        return Side(1 - self)

    @property
    def sign(self) -> str:
        return "●■"[self]


class Field(NamedTuple):
    """The live cells. A `Side` indexes it."""

    rounds: frozenset[Point]
    squares: frozenset[Point]

    @property
    def alive(self) -> frozenset[Point]:
        return self.rounds | self.squares

    @property
    def counts(self) -> tuple[int, int]:
        return len(self.rounds), len(self.squares)

    def lead(self, side: Side) -> int:
        return len(self[side]) - len(self[side.other])

    def owner(self, cell: Point) -> Side | None:
        return next((side for side in Side if cell in self[side]), None)

    def touched(self, cell: Point, mover: Side) -> Field:
        """Just after a move, before its generation passes."""
        owner = self.owner(cell)
        changed = mover if owner is None else owner
        return Field(*(self[side] ^ {cell} if side is changed else self[side] for side in Side))

    def without(self, cells: Set[Point]) -> Field:
        return Field(self.rounds - cells, self.squares - cells)

    def advanced(self, generations: int = 1) -> Field:
        board = packed(*self)
        for _ in range(generations):
            board = stepped(board)
        return Field(*unpacked(board))


class Position(NamedTuple):
    field: Field
    mover: Side
    moves: tuple[Point, ...] = ()

    @property
    def moves_left(self) -> int:
        return MOST_MOVES - len(self.moves)

    @property
    def result(self) -> Result | None:
        if self.moves_left and all(self.field):
            return None
        return Result(next((side for side in Side if self.field.lead(side) > 0), None), not all(self.field))


class Result(NamedTuple):
    # None for a draw.
    winner: Side | None
    # Whether a side has died out. If not, the moves ran out and the cells were counted.
    wiped_out: bool


class Duel(GridMode[Position, Point, Result]):
    box = BOX
    rules_summary = "Add a cell beside life, or remove any. A newborn joins most of its 3 parents."

    def __init__(self, seed: int, first: Side = Side.ROUND) -> None:
        self.seed, self.first = seed, first

    def start(self) -> Position:
        """The left half at random, and the same turned half round for the other side."""
        # Stored duels hold only the seed, and `random()` alone is promised to stay the same in every Python.
        chance = random.Random(self.seed)
        half = [(x, y) for y in range(BOX.height) for x in range(BOX.width // 2)]
        rounds = frozenset(sorted(half, key=lambda _: chance.random())[:STARTING_CELLS])
        squares = frozenset((BOX.width - 1 - x, BOX.height - 1 - y) for x, y in rounds)
        return Position(Field(rounds, squares), self.first)

    def after(self, position: Position, move: Point) -> Position:
        if refusal := self.refusal(position, move):
            raise InputError(refusal)
        field, mover, moves = position
        return Position(field.touched(move, mover).advanced(), mover.other, (*moves, move))

    def refusal(self, position: Position, move: Point) -> str:
        """Why the move is not legal. Empty if it is."""
        if position.result:
            return "The duel is over."
        if not BOX.holds(*move):
            return "That cell is not on the board."
        if position.field.alive.isdisjoint({move, *cells_around(move)}):
            return "A new cell must touch a live one."
        return ""

    def outcome(self, position: Position, task: Task) -> Result | None:
        return position.result

    def cells(self, position: Position) -> frozenset[Point]:
        return position.field.alive

    def click(self, position: Position, cell: Point) -> Point:
        return cell

    def title(self, position: Position) -> str:
        return "Duel"

    def summary(self, position: Position) -> str:
        if position.result:
            return f"Over after move {len(position.moves)}"
        return f"Move {len(position.moves) + 1} of {MOST_MOVES}"
