"""Carrying a cell from one place to another, by mouse or by keys."""

from contextlib import suppress

from game.base.errors import InputError
from game.board.cursor import Cursor
from game.life.geometry import Point
from game.modes.challenge.contest import Placement


class Hand:
    """The cell moves with the cursor, and is in the box all the while, so the ghost keeps up with it."""

    def __init__(self, placement: Placement, cursor: Cursor, by_mouse: bool = False) -> None:
        """Takes hold of the cell at the cursor. Raises InputError if that is not one of the player's."""
        self._placement, self._cursor = placement, cursor
        placement.mode.lifted(placement.position, cursor.cell)
        self._origin = cursor.cell
        self._moved = False
        # Until the mouse leaves the cell, its press is the start of a click that takes the cell away.
        self.dragging = not by_mouse

    def carry_to(self, cell: Point) -> None:
        """Where there is no room for it, it stays behind."""
        if cell != self._cursor.cell:
            self.dragging = True
            with suppress(InputError):
                self._placement.shift(self._cursor.cell, cell, joined=self._moved)
                self._cursor.cell, self._moved = cell, True

    def carry(self, dx: int, dy: int) -> None:
        """To the next free place that way, over any cells between."""
        x, y = self._cursor.cell
        while (x, y) in self._placement.cells:
            x, y = x + dx, y + dy
        self.carry_to((x, y))

    def put_back(self) -> None:
        if self._moved:
            self._placement.put_back()
            self._cursor.cell = self._origin
