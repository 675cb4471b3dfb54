"""The editor's selection, and what a command acts on when there is none."""

from game.base.errors import InputError
from game.board.cursor import Cursor
from game.life.geometry import Box, Point
from game.scenes.game.game import Game
from game.sim.editing import cells_in, extent
from game.ui.transitions import Transition


class Selection:
    """Its box is the game's, since exports use it too."""

    def __init__(self, game: Game, cursor: Cursor) -> None:
        self._game, self._cursor = game, cursor
        # The corner that it was last spanned from, and the cursor and the box as they then were.
        self._spanned: tuple[Point, Point, Box] | None = None

    @property
    def box(self) -> Box | None:
        return self._game.selection

    def set(self, box: Box | None) -> None:
        self._game.selection = box and self._game.sim.world.matrix.clip(box)
        self._cursor.anchor = None

    @property
    def corner(self) -> Point:
        """Where Shift and a direction select from: the old corner while they go on, or else the cursor."""
        if self._spanned and self._spanned[1:] == (self._cursor.cell, self.box):
            return self._spanned[0]
        return self._cursor.cell

    def span_from(self, corner: Point) -> None:
        box = self._game.selection = Box.spanning(corner, self._cursor.cell)
        self._spanned = corner, self._cursor.cell, box

    def required(self) -> Box:
        if self.box is None:
            raise InputError("Select a block first: hold Shift, and move the cursor or drag.")
        return self.box

    def or_all_cells(self) -> Box:
        if box := self.box or extent(self._game.sim.world):
            return box
        raise InputError("There are no cells yet. Draw some first.")

    def or_matrix(self) -> Box:
        return self.box or self._game.sim.world.matrix.box or self.required()

    def words(self, otherwise: str = "everything") -> str:
        return "the selection" if self.box else otherwise

    def select_all(self) -> None:
        world = self._game.sim.world
        cells = extent(world)
        box = cells if cells and cells != self.box else world.matrix.box or cells
        if box is None:
            raise InputError("There are no cells to select.")
        self.set(box)
        self._game.context.notify("Selected all cells" if box == cells else "Selected the whole matrix")

    def shrink(self) -> Transition | None:
        game, box, world = self._game, self.required(), self._game.sim.world

        def done(bounds: Box | None) -> None:
            self.set(bounds or box)
            game.context.notify("Shrunk to its cells" if bounds else "There are no cells in the selection")

        return game.work("Looking", box, lambda task: cells_in(world, box).bounds, done)
