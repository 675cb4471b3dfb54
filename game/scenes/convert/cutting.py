"""Shows the cells that a smaller matrix would cut off, and asks. The matrix can be moved over them."""

from collections.abc import Callable, Sequence

import numpy as np
from pygame import Rect

from game.base.numbers import brief, counted
from game.life.geometry import Point
from game.render.color import mix
from game.scenes.game.stage import Stage
from game.scenes.game.status import matrix_words
from game.sim.refitting import Refit
from game.ui.canvas import Canvas
from game.ui.dialogs import Confirm
from game.ui.pointer import Pointer
from game.ui.transitions import Transition
from game.ui.viewport import Viewport
from game.ui.widgets.frames import draw_button, draw_page
from game.ui.widgets.hints import Hint

LARGEST_CELL = 12
# Zoomed out, an arrow key moves the frame by this many pixels.
STRIDE = 4
# In font pixels.
SMALL_FRAME = 16


class CutQuestion(Confirm):
    name = "cut"
    contexts = ("framing", "question")
    see_through = False

    def __init__(self, stage: Stage, refit: Refit, on_yes: Callable[[Refit], Transition | None]) -> None:
        super().__init__(stage.context, "", lambda: on_yes(self.refit))
        self.refit = refit
        self.view = Viewport(self.context.metrics.body)
        self.resized()

    def resized(self) -> None:
        metrics, frame = self.context.metrics, self.refit.frame
        area = metrics.body.inflate(-metrics.line, -metrics.line)
        area.height -= 2 * metrics.line
        self.view.area = area
        self.view.frame(
            frame.union(self.refit.pattern.extent or frame).grown(2), LARGEST_CELL * metrics.scale
        )

    def frame(self, dx: int, dy: int) -> None:
        stride = STRIDE << self.view.zoom if self.view.zoom else 1
        self._frame_at((self.refit.middle[0] + dx * stride, self.refit.middle[1] + dy * stride))

    def _frame_at(self, middle: Point) -> None:
        self.refit = Refit.around(self.refit.pattern, self.refit.matrix, middle)
        self.view.reveal(middle)

    def pointer(self, event: Pointer) -> Transition | None:
        if event.button == "left" and event.kind != "release" and self.view.area.collidepoint(event.position):
            self._frame_at(self.view.cell_at(event.position))
        return None

    def hints(self) -> Sequence[str | Hint]:
        return ("yes", "no", Hint("frame_right", "Move the frame, or drag it", "←↑↓→"), "answer", "back")

    def draw(self, canvas: Canvas) -> None:
        refit, theme, body = self.refit, canvas.theme, canvas.metrics.body
        draw_page(canvas, f"Convert to {matrix_words(refit.matrix)}", "The frame is the new matrix")
        self._draw_cells(canvas)
        row = Rect(
            canvas.column, body.bottom - 2 * canvas.line, body.width - 2 * canvas.column, 2 * canvas.line
        )
        button = Rect(0, 0, 7 * canvas.column, canvas.line + 6 * canvas.scale).move_to(midright=row.midright)
        draw_button(canvas, button.move(-8 * canvas.column, 0), "Yes", self.yes, self.yes_marked)
        draw_button(canvas, button, "No", self.no, not self.yes_marked)
        row.width -= 16 * canvas.column
        counts = f"{brief(refit.lost, 11)} of {brief(refit.pattern.cells.population, 11)} cells"
        if refit.lost_ground:
            counts = (
                f"{counted(refit.lost, 'cell', 7)} and some painted ground"
                if refit.lost
                else "Some painted ground"
            )
        canvas.label(
            f"{counts} would be cut off. Convert? (Y/N)", row, theme.bad if refit.losses else theme.text
        )

    def _draw_cells(self, canvas: Canvas) -> None:
        view, theme, frame = self.view, canvas.theme, self.refit.frame
        squares = view.squares
        pattern = self.refit.pattern
        marks = (pattern.cells.window(squares, view.zoom) != 0).astype(np.uint8)
        marks[(marks == 0) & (pattern.environment.ground.window(squares, view.zoom) != 0)] = 4
        if kept := frame.in_squares(view.zoom).overlap(squares):
            marks[kept.slices_in(squares)] += 2
        colors = [mix(theme.ground, theme.bad, 0.16), theme.bad, theme.ground, theme.text]
        # Painted ground, outside the frame and inside it.
        colors += [mix(theme.ground, color, 0.4) for color in (theme.bad, theme.bad, theme.text)]
        with canvas.clipped(view.area):
            canvas.cells(marks, colors, view.corner_of((squares.left, squares.top)), view.size)
            rect = view.rect_of(frame).inflate(2 * canvas.scale, 2 * canvas.scale)
            if max(rect.size) < SMALL_FRAME * canvas.scale:
                _draw_sights(canvas, rect, view.area)
            canvas.outline(rect, theme.hot)


def _draw_sights(canvas: Canvas, frame: Rect, area: Rect) -> None:
    """Lines from the edges of the picture to a frame that is too small to be found in it."""
    x, y, thickness = frame.centerx, frame.centery, canvas.scale
    for line in (
        Rect(area.left, y, frame.left - area.left, thickness),
        Rect(frame.right, y, area.right - frame.right, thickness),
        Rect(x, area.top, thickness, frame.top - area.top),
        Rect(x, frame.bottom, thickness, area.bottom - frame.bottom),
    ):
        canvas.fill(line, canvas.theme.hot)
