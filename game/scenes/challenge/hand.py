"""Carrying a cell from one place to another, by mouse or by keys."""

from contextlib import suppress

from game.base.errors import InputError
from game.board.cursor import Cursor
from game.life.geometry import Point
from game.modes.challenge.contest import Placement


class Hand:
    """The cell moves with the cursor, and is in the box all the while, so the ghost keeps up with it."""

    def __init__(
        self, placement: Placement, cursor: Cursor, by_mouse: bool = False, removes: bool = False
    ) -> None:
        """Takes hold of the cell at the cursor. Raises InputError if that is not one of the player's."""
        self._placement, self._cursor = placement, cursor
        placement.mode.lifted(placement.position, cursor.cell)
        self._origin = cursor.cell
        self.moved = False
        self._by_mouse = by_mouse
        # Whether letting go would make it a click that takes the cell away.
        self.removes = removes

    @property
    def shows(self) -> bool:
        """A plain click holds its cell too, but should not look as if it did."""
        return self.moved or not self._by_mouse

    def carry_to(self, cell: Point) -> None:
        """Where there is no room for it, it stays behind."""
        if cell != self._cursor.cell:
            self.removes = False
            with suppress(InputError):
                self._placement.shift(self._cursor.cell, cell, joined=self.moved)
                self._cursor.cell, self.moved = cell, True

    def carry(self, dx: int, dy: int) -> None:
        """To the next free place that way, over any cells between."""
        x, y = self._cursor.cell
        while (x, y) in self._placement.cells:
            x, y = x + dx, y + dy
        self.carry_to((x, y))

    def put_back(self) -> None:
        if self.moved:
            self._placement.put_back()
            self._cursor.cell = self._origin
