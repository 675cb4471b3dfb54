"""A close look at the cells around the cursor, for views whose cells are too small to aim at."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.board.board import Board
from game.board.cells import draw_cells
from game.board.marks import draw_frame
from game.board.view import Viewport
from game.life.geometry import Box, Point
from game.render.style import Lines
from game.ui.canvas import Canvas

CELLS = 15
CELL = 7


def draw_magnifier(
    canvas: Canvas, board: Board, aim: Point, draw_marks: Callable[[Canvas, Viewport], None]
) -> None:
    """In the top right corner, or the bottom one when that would hide the aim."""
    sim, theme, size = board.sim, canvas.theme, CELL * canvas.scale
    room = board.view.area.inflate(-2 * canvas.column, -2 * canvas.column)
    rect = Rect(0, 0, CELLS * size, CELLS * size).move_to(topright=room.topright)
    if rect.inflate(4 * canvas.line, 4 * canvas.line).colliderect(board.view.rect_of(Box(*aim, 1, 1))):
        rect.bottom = room.bottom
    box, lens = Box(*aim, 1, 1).grown(CELLS // 2), Viewport(rect)
    lens.frame(box, size)
    canvas.fill(rect.inflate(6 * canvas.scale, 6 * canvas.scale), theme.ground)
    canvas.outline(rect.inflate(4 * canvas.scale, 4 * canvas.scale), theme.frame)
    with canvas.clipped(rect):
        canvas.fill(rect, theme.panel)
        if seen := sim.world.matrix.clip(box):
            style = board.style._replace(lines=Lines(board.style.shade(0.15)))
            # Not the simulation's own layers, which would move the colored box away from the view.
            draw_cells(canvas, lens, partial(sim.history.now.layers, coloring=sim.coloring), style, seen)
        draw_marks(canvas, lens)
        draw_frame(canvas, lens, Box(*aim, 1, 1), theme.hot, 0)
