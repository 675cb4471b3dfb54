"""Small pictures of cells, for menus and lists."""

import numpy as np
from pygame import Rect

from game.life.cells import Cells
from game.life.geometry import Box
from game.render import inks
from game.ui.canvas import Canvas
from game.ui.context import Context


def draw_thumbnail(canvas: Canvas, context: Context, cells: Cells, rect: Rect, ink: int = inks.GREEN) -> None:
    """All of the cells in one ink, as large as they fit."""
    if cells.bounds is None or not rect:
        canvas.fill(rect, context.palette.colors(0)[inks.DEAD])
    else:
        draw_box_of_cells(canvas, context, cells, cells.bounds.grown(1), rect, ink)


def draw_box_of_cells(canvas: Canvas, context: Context, cells: Cells, box: Box, rect: Rect, ink: int) -> None:
    """The cells of that box in one ink, zoomed out if the rectangle has less than a pixel for each."""
    zoom = box.zoom_to_fit(*rect.size)
    alive = cells.window(box.in_squares(zoom), zoom) != 0
    canvas.picture(alive * np.uint8(ink), context.palette.colors(0), rect)
