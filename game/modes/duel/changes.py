"""What a move does, cell by cell: for the preview before it, and for the animation after."""

from typing import NamedTuple

from game.life.geometry import Point, cells_around
from game.modes.duel.rules import Field, Position, Side


class Turn(NamedTuple):
    """A legal move and its generation."""

    cell: Point
    mover: Side
    before: Field
    # With the move made, and then a generation later.
    touched: Field
    after: Field
    # The next generation as it would be without the move.
    anyway: Field

    @classmethod
    def of(cls, position: Position, cell: Point) -> "Turn":
        field, mover, _ = position
        touched = field.touched(cell, mover)
        return cls(cell, mover, field, touched, touched.advanced(), field.advanced())

    @property
    def adds(self) -> bool:
        return self.before.owner(self.cell) is None

    def gained(self, side: Side) -> frozenset[Point]:
        """The side's cells in the next generation that it owes to this move."""
        return self.after[side] - self.anyway[side]

    def lost(self, side: Side) -> frozenset[Point]:
        """Those that it would have had but for this move."""
        return self.anyway[side] - self.after[side]

    def change(self, side: Side) -> int:
        """In the side's count."""
        return len(self.after[side]) - len(self.anyway[side])

    @property
    def profit(self) -> int:
        """How much the move adds to the mover's lead."""
        return self.change(self.mover) - self.change(self.mover.other)

    @property
    def captures(self) -> dict[Point, Point]:
        """The births that were won by two parents against one, each with the parent that was outvoted."""
        return {
            cell: parent
            for side in Side
            for cell in self.after[side] - self.touched.alive
            for parent in cells_around(cell) & self.touched[side.other]
        }
