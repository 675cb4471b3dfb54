"""Draws the cells of a stage, with the matrix's edge, the grid and the pacer."""

import numpy as np
from numpy.typing import NDArray
from pygame import Rect

from game.life.geometry import Box
from game.render import inks
from game.render.color import mix
from game.scenes.game.stage import Stage
from game.ui.canvas import SMALLEST_PARTED_CELL, Canvas

SMALLEST_GRID_CELL = 3
BOLD_LINE_EVERY = 10


def draw_board(canvas: Canvas, stage: Stage, grid: bool) -> None:
    view, theme, matrix = stage.view, canvas.theme, stage.sim.world.matrix
    inside = matrix.clip(view.box)
    with canvas.clipped(view.area):
        if inside != view.box:
            canvas.fill(view.area, mix(theme.ground, theme.panel, 0.4))
        if inside is None:
            return
        squares = inside.in_squares(view.zoom)
        corner = view.corner_of((squares.left, squares.top))
        rect = canvas.cells(stage.sim.picture(squares, view.zoom), stage.colors, corner, view.size)
        if grid and view.size >= SMALLEST_GRID_CELL:
            _draw_grid(canvas, stage, rect, squares)
        elif view.size >= SMALLEST_PARTED_CELL:
            canvas.lattice(rect, view.size, stage.colors[inks.DEAD])
        if inside != view.box:
            canvas.outline(rect.inflate(2, 2), theme.good if matrix.wraps else theme.frame, 1)
        if stage.sim.look.pacer:
            _draw_pacer(canvas, stage, rect, squares)


def _draw_grid(canvas: Canvas, stage: Stage, rect: Rect, squares: Box) -> None:
    size, ground, ink = stage.view.size, stage.colors[inks.DEAD], stage.colors[inks.WHITE]
    canvas.lattice(rect, size, mix(ground, ink, 0.12))
    bold = BOLD_LINE_EVERY
    offset = squares.left % bold * size, squares.top % bold * size
    tens = Rect(rect.left - offset[0], rect.top - offset[1], rect.width + offset[0], rect.height + offset[1])
    with canvas.clipped(rect):
        canvas.lattice(tens, size * bold, mix(ground, ink, 0.24))


def _draw_pacer(canvas: Canvas, stage: Stage, rect: Rect, squares: Box) -> None:
    """Marks on the edges at the rows and columns that changed, and an outline of what is being computed."""
    view, color = stage.view, canvas.theme.hot
    activity = stage.sim.activity(squares, view.zoom)
    edge, length = rect.clip(view.area), 4 * canvas.scale
    for start, count in _runs(activity.columns):
        for top in (edge.top, edge.bottom - length):
            canvas.fill(Rect(rect.left + start * view.size, top, count * view.size, length), color)
    for start, count in _runs(activity.rows):
        for left in (edge.left, edge.right - length):
            canvas.fill(Rect(left, rect.top + start * view.size, length, count * view.size), color)
    if activity.box:
        canvas.outline(view.rect_of(activity.box).clip(rect), mix(stage.colors[inks.DEAD], color, 0.6), 1)


def _runs(marks: NDArray[np.bool_]) -> list[tuple[int, int]]:
    """The start and length of each run of marks."""
    edges = np.flatnonzero(np.diff(marks, prepend=False, append=False)).tolist()
    return [(start, end - start) for start, end in zip(edges[::2], edges[1::2], strict=True)]
