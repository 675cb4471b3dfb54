"""A mode is a game's rules with no screen. Players, solvers and tests all make the same moves."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Generic, TypeVar

from game.base.errors import InputError
from game.base.jobs import Task
from game.life.geometry import Box, Point

Position = TypeVar("Position")
Move = TypeVar("Move")
Outcome = TypeVar("Outcome")


class Mode(ABC, Generic[Position, Move, Outcome]):
    """Positions and moves are immutable values, so any method may run on a worker."""

    # Whether a game that is left becomes the one that "continue" opens.
    kept = False

    @abstractmethod
    def start(self) -> Position: ...

    @abstractmethod
    def after(self, position: Position, move: Move) -> Position:
        """What the move leads to. If it is not legal, raises an InputError that says why."""

    @abstractmethod
    def outcome(self, position: Position, task: Task) -> Outcome | None:
        """None while there is nothing to judge. It may take long."""

    def candidates(self, position: Position) -> Iterable[Move]:
        """The moves that are worth trying, legal or not. A mode with too many to list gives none."""
        return ()

    def legal_moves(self, position: Position) -> Iterator[Move]:
        for move in self.candidates(position):
            with suppress(InputError):
                self.after(position, move)
                yield move

    def undo_point(self, position: Position) -> Position:
        """What undo brings back of a position. A move that leaves this as it is makes no undo step."""
        return position


class GridMode(Mode[Position, Move, Outcome]):
    """A mode that is played by clicking the cells of a small grid. `GridScene` can show any of them."""

    box: Box
    # One line for the top of the help screen, which otherwise gives Conway's rule.
    rules_summary = ""

    @abstractmethod
    def cells(self, position: Position) -> frozenset[Point]:
        """The live cells."""

    @abstractmethod
    def click(self, position: Position, cell: Point) -> Move:
        """The move that a click on the cell stands for."""

    @abstractmethod
    def title(self, position: Position) -> str: ...

    @abstractmethod
    def summary(self, position: Position) -> str:
        """A few words on how the game stands."""

    def candidates(self, position: Position) -> Iterable[Move]:
        rows, columns = range(self.box.top, self.box.bottom), range(self.box.left, self.box.right)
        return (self.click(position, (x, y)) for y in rows for x in columns)


class Session(Generic[Position, Move, Outcome]):
    """A grid mode being played: its present position, with undo and redo."""

    def __init__(self, mode: GridMode[Position, Move, Outcome], earlier: Iterable[Position] = ()) -> None:
        """It goes on from the last of the `earlier` positions, and undo leads back to the others."""
        self.mode = mode
        *self._done, self.position = list(earlier) or [mode.start()]
        self._undone: list[Position] = []

    @property
    def cells(self) -> frozenset[Point]:
        return self.mode.cells(self.position)

    def play(self, move: Move) -> None:
        before = self.mode.undo_point(self.position)
        self.position = self.mode.after(self.position, move)
        if self.mode.undo_point(self.position) != before:
            self._done.append(before)
            self._undone.clear()

    def click(self, cell: Point) -> None:
        self.play(self.mode.click(self.position, cell))

    def undo(self) -> bool:
        return self._go_back(self._done, self._undone)

    def redo(self) -> bool:
        return self._go_back(self._undone, self._done)

    def _go_back(self, source: list[Position], target: list[Position]) -> bool:
        if not source:
            return False
        target.append(self.mode.undo_point(self.position))
        self.position = source.pop()
        return True
