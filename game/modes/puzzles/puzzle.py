"""A level as a game: which pieces may go where."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from game.base.errors import InputError
from game.base.jobs import Task
from game.life.geometry import Point
from game.modes.mode import GridMode
from game.modes.puzzles.attempt import Attempt, attempt
from game.modes.puzzles.level import Area, Level, cells_of
from game.modes.puzzles.pieces import Layout, Piece, Placed


class Change(NamedTuple):
    """One gesture: some pieces go back to the tray, and then some are placed."""

    take: Layout = ()
    put: Layout = ()


class Puzzle(GridMode[Layout, Change, Attempt]):
    def __init__(self, level: Level) -> None:
        self.level = level
        self.box = level.box
        self.rules_summary = level.rule.summary

    def start(self) -> Layout:
        return ()

    def after(self, position: Layout, move: Change) -> Layout:
        layout = tuple(placed for placed in position if placed not in move.take)
        covered = {cell for placed in layout for cell in placed.cells}
        for placed in move.put:
            self._check(placed, layout, covered)
            layout, covered = (*layout, placed), covered | placed.cells
        return layout

    def _check(self, placed: Placed, layout: Layout, covered: set[Point]) -> None:
        piece, cells, room = placed.piece, placed.cells, self.level.room_for(placed.piece)
        if not self.left(layout, piece):
            raise InputError(f"The tray has no {piece.name} left.")
        if not self.box.covers(placed.box):
            raise InputError(f"The {piece.name} does not fit on the board there.")
        if cells & covered or (not piece.cuts and any(self.level.given[y, x] for x, y in cells)):
            raise InputError(f"Something is in the {piece.name}'s way.")
        if not all(room[y, x] for x, y in cells):
            where = "a cell that is already there" if piece.cuts else "the lit squares"
            raise InputError(f"The {piece.name} has to go on {where}.")

    def allows(self, layout: Layout, move: Change) -> bool:
        try:
            self.after(layout, move)
        except InputError:
            return False
        return True

    def as_far_as_legal(self, layout: Layout, pieces: Iterable[Placed]) -> Layout:
        """The layout with each of the pieces that can be added."""
        for placed in pieces:
            with suppress(InputError):
                layout = self.after(layout, Change(put=(placed,)))
        return layout

    def left(self, layout: Layout, piece: Piece) -> int:
        return self.level.tray.get(piece, 0) - sum(placed.piece is piece for placed in layout)

    def spots(self, pose: Placed, layout: Layout = ()) -> list[Point]:
        """Every cell that the middle of a piece in this pose can be on."""
        room: Area = self.level.room_for(pose.piece).copy()
        for x, y in (cell for placed in layout for cell in placed.cells):
            room[y, x] = False
        reach = max(max(abs(x), abs(y)) for x, y in pose.shape)
        padded, fits = np.pad(room, reach), np.ones_like(room)
        for x, y in pose.shape:
            fits &= padded[self.box.moved(x, y).slices_in(self.box.grown(reach))]
        return cells_of(fits)

    def candidates(self, position: Layout) -> Iterator[Change]:
        yield from (Change(take=(placed,)) for placed in position)
        for pose in (pose for piece in self.level.tray if self.left(position, piece) for pose in piece.poses):
            yield from (Change(put=(pose.at(cell),)) for cell in self.spots(pose, position))

    def outcome(self, position: Layout, task: Task) -> Attempt:
        return attempt(self.level, position, task)

    def cells(self, position: Layout) -> frozenset[Point]:
        return frozenset(cells_of(self.level.board(position)))

    def piece_at(self, layout: Layout, cell: Point) -> Placed | None:
        """The one that has the cell, or else the smallest whose box holds it."""
        around = [placed for placed in layout if placed.box.holds(*cell)]
        return min(around, key=lambda placed: (cell not in placed.cells, placed.box.area), default=None)

    def click(self, position: Layout, cell: Point) -> Change:
        if placed := self.piece_at(position, cell):
            return Change(take=(placed,))
        return Change(put=(Placed(next(iter(self.level.tray)), *cell),))

    def title(self, position: Layout) -> str:
        return self.level.name

    def summary(self, position: Layout) -> str:
        return f"Pieces {len(position)}   Par {self.level.par}"
