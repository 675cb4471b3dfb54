"""A scene with a cursor on the board and a mouse that draws strokes. What is drawn is up to a subclass."""

from collections.abc import Sequence

from game.base.numbers import brief
from game.life.blocks import way_into
from game.life.geometry import Box, Point, line
from game.scenes.editor.magnifier import draw_magnifier
from game.scenes.editor.marks import draw_cursor
from game.scenes.editor.numbers import Number, NumbersDialog
from game.scenes.editor.strip import Button, Strip
from game.scenes.game import viewing
from game.scenes.game.scene import GameScene
from game.scenes.game.stage import Stage
from game.ui.canvas import Canvas
from game.ui.pointer import Pointer
from game.ui.transitions import Push, Transition
from game.ui.viewport import Viewport

# In pixels a cell: from the first size up there are grid lines, and under the second there is a magnifier.
GRID_CELL = 6
MAGNIFIED_CELL = 3
LONG_MOVE = 10
# Zoomed out farther, a stroke would change cells that cannot be seen.
FARTHEST_DRAWING_ZOOM = 3


class CursorScene(GameScene):
    """It freezes the game, and handles the contexts "roaming" and "cursor", all but `toggle`."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.sim.interrupt()
        self._strip = stage.overlay(Strip)
        self._cursor = self.view.middle
        # The pixel that the mouse is on, until a key moves the cursor.
        self._hover: Point | None = None
        self._stroking = self._joined = False
        # Where the stroke has got to, which may be outside the matrix, and the view that it was in.
        self._last, self._last_view = self._cursor, self.view.key

    @property
    def cursor(self) -> Point:
        return self.inside(self._cursor)

    @cursor.setter
    def cursor(self, cell: Point) -> None:
        self._cursor = self.inside(cell)

    @property
    def by_mouse(self) -> bool:
        """Whether the mouse has been used since a key last moved the cursor."""
        return self._hover is not None

    def inside(self, cell: Point) -> Point:
        """The nearest cell of the matrix."""
        dx, dy = way_into(self.sim.world.matrix, Box(*cell, 1, 1))
        return cell[0] + dx, cell[1] + dy

    def move(self, dx: int, dy: int) -> None:
        self.cursor, self._hover = (self.cursor[0] + dx, self.cursor[1] + dy), None
        self.stage.camera.reveal(self.cursor)

    @property
    def stride(self) -> int:
        """The cells in a long move. Zoomed out, it is as many pixels."""
        return LONG_MOVE << self.view.zoom

    def leap(self, dx: int, dy: int) -> None:
        self.move(dx * self.stride, dy * self.stride)

    def go_to_cell(self) -> Transition:
        x, y = self.cursor
        numbers = Number("X", x, "Cells right of the middle."), Number("Y", y, "Cells below the middle.")
        return Push(NumbersDialog(self.context, "Go to", numbers, self._go))

    def _go(self, x: int, y: int) -> None:
        target = self.inside((x, y))
        if target != (x, y):
            self.context.notify("That is outside the matrix, so the cursor is at its edge")
        if not self.view.box.holds(*target):
            self.stage.camera.pan(*self.view.offset_to(Box(*target, 1, 1)))
        self.move(target[0] - self.cursor[0], target[1] - self.cursor[1])

    def begin_stroke(self, cell: Point) -> None:
        """The button has gone down on this cell. `stroke` follows at once."""

    def stroke(self, cells: list[Point], joined: bool) -> None:
        """The mouse has crossed these cells of the matrix. `joined` is false for the first of a stroke."""

    def pointer(self, event: Pointer) -> Transition | None:
        self._hover = event.position if self.view.area.collidepoint(event.position) else None
        return super().pointer(event)

    def board_pointer(self, event: Pointer) -> Transition | None:
        cell = self.view.cell_at(event.position)
        if event.kind == "press" and event.button == "left" and self.view.area.collidepoint(event.position):
            self.cursor = self._last = cell
            self._stroking, self._joined = self.view.zoom <= FARTHEST_DRAWING_ZOOM, False
            if self._stroking:
                self._draw_to(cell)
            else:
                self.context.notify("Too far out to draw by mouse: zoom in with the wheel or ]")
        elif event.kind == "move" and event.button == "left" and self._stroking:
            # A key or the wheel can move the view in mid-stroke, and the leap is no part of the drawing.
            if self.view.zoom <= FARTHEST_DRAWING_ZOOM:
                self._last = self._last if self._last_view == self.view.key else cell
                self._draw_to(cell)
        elif event.kind == "release":
            self._stroking = False
        return None

    def _draw_to(self, end: Point) -> None:
        cells = [cell for cell in line(self._last, end) if cell == self.inside(cell)]
        self.cursor, self._last, self._last_view = end, end, self.view.key
        if cells:
            joined, self._joined = self._joined, True
            if not joined:
                self.begin_stroke(cells[0])
            self.stroke(cells, joined)

    def revealed(self) -> None:
        self._stroking = False

    @property
    def place_words(self) -> str:
        """Where the cursor is, for the status line."""
        return ",".join(brief(number, 9).replace(",", "") for number in self.cursor)

    @property
    def shows_grid(self) -> bool:
        return self.stage.grid != (self.view.size >= GRID_CELL)

    @property
    def focus(self) -> Point:
        cell = self.view.rect_of(Box(*self.cursor, 1, 1))
        return cell.center if self.view.area.collidepoint(cell.center) else self.view.area.center

    def zoom_in(self) -> None:
        """Stays on the cursor's own cell, of which a pixel may hold a great many."""
        seen = self.view.box.holds(*self.cursor)
        before = self.focus
        viewing.zoom_in(self)
        if seen:
            x, y = self.view.corner_of((self.cursor[0] >> self.view.zoom, self.cursor[1] >> self.view.zoom))
            self.stage.camera.pan(x + self.view.size // 2 - before[0], y + self.view.size // 2 - before[1])

    def frame_key(self) -> object:
        return super().frame_key(), self.context.blink

    def draw_world(self, canvas: Canvas) -> None:
        super().draw_world(canvas)
        with canvas.clipped(self.view.area):
            self.draw_marks(canvas, self.view)
            draw_cursor(canvas, self.view, self.cursor, self.context.blink)
            if self.view.size < MAGNIFIED_CELL:
                aim = self.view.cell_at(self._hover) if self._hover else self.cursor
                draw_magnifier(canvas, self.stage, aim, self.draw_marks)

    def draw_strip(self, canvas: Canvas, buttons: Sequence[Button]) -> None:
        cursor = None if self.by_mouse else self.view.rect_of(Box(*self.cursor, 1, 1))
        self._strip.show(canvas, buttons, cursor)

    def draw_marks(self, canvas: Canvas, view: Viewport) -> None:
        """Draws over the cells and under the cursor, on the board and again in the magnifier."""

    def state(self) -> dict[str, object]:
        return {"cursor": list(self.cursor)}
