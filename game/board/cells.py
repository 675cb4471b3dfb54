"""Draws cells. Every screen that shows any comes through `draw_cells`."""

from collections.abc import Iterable

import numpy as np
from pygame import Rect

from game.board.view import Viewport
from game.life.cells import Cells, States
from game.life.geometry import Box, Point
from game.life.layers import Layers, Source
from game.render import inks
from game.render.color import RGB, mix
from game.render.palette import Palette
from game.render.style import Lines, Style
from game.ui.canvas import Canvas

# In font pixels.
LARGEST_FITTED_CELL = 16
BOLD_LINE_EVERY = 10


def draw_cells(
    canvas: Canvas, view: Viewport, source: Source, style: Style, within: Box | None = None
) -> Rect:
    """All that the view sees, or only the cells within a box. Gives the pixels that they cover."""
    squares = within.in_squares(view.zoom).overlap(view.squares) if within else view.squares
    if squares is None:
        return Rect(view.area.topleft, (0, 0))
    picture, corner = style.inks_of(source(squares, view.zoom)), view.corner_of((squares.left, squares.top))
    with canvas.clipped(view.area):
        rect = canvas.bitmap(picture, style.colors, corner, view.size)
        if style.lines and view.size >= style.lines.smallest_cell:
            with canvas.clipped(rect):
                _draw_lines(canvas, view, squares, style.lines, style.background)
    return rect


def _draw_lines(canvas: Canvas, view: Viewport, squares: Box, lines: Lines, background: RGB) -> None:
    size = view.size
    rect = Rect(view.corner_of((squares.left, squares.top)), (squares.width * size, squares.height * size))
    if lines.margin:
        canvas.lattice(rect, size, background, lines.thickness, lines.margin)
    canvas.lattice(rect, size, lines.color or background, lines.thickness)
    if lines.bold:
        left, top = squares.left % BOLD_LINE_EVERY * size, squares.top % BOLD_LINE_EVERY * size
        tens = Rect(rect.left - left, rect.top - top, rect.width + left, rect.height + top)
        canvas.lattice(tens, size * BOLD_LINE_EVERY, lines.bold)


def draw_fitted(canvas: Canvas, rect: Rect, box: Box, source: Source, style: Style) -> None:
    """The cells of a box in the middle of a rectangle, zoomed in or out to fit."""
    view = Viewport(rect)
    view.frame(box, LARGEST_FITTED_CELL * canvas.scale)
    canvas.fill(rect, style.background)
    draw_cells(canvas, view, source, style, box)


def draw_thumbnail(
    canvas: Canvas, palette: Palette, cells: Cells, rect: Rect, ink: int = inks.GREEN, box: Box | None = None
) -> None:
    """In one ink: the cells of a box, or else all of them."""
    colors, box = palette.colors(), box or (cells.bounds and cells.bounds.grown(1))
    if box and rect:
        draw_fitted(
            canvas,
            rect,
            box,
            lambda *view: Layers(cells.window(*view).clip(0, 1)),
            Style((colors[inks.DEAD], colors[ink])),
        )
    else:
        canvas.fill(rect, colors[inks.DEAD])


def array_source(states: States) -> Source:
    """A [y, x] array with its corner at the origin. It cannot be zoomed out."""
    return lambda squares, zoom: Layers(states[squares.top : squares.bottom, squares.left : squares.right])


def draw_grid(
    canvas: Canvas,
    view: Viewport,
    *painted: tuple[Iterable[Point], RGB],
    ground: RGB | None = None,
    lines: Lines | None = None,
) -> None:
    """A small framed grid that fills the view, with some cells in each color. Later ones win."""
    theme = canvas.theme
    # A projector washes a faint hairline out.
    lines = lines or Lines(mix(theme.ground, theme.text, 0.4), thickness=canvas.scale, margin=1)

    def layers(squares: Box, zoom: int) -> Layers:
        states = np.zeros((squares.height, squares.width), np.uint8)
        for state, (points, _) in enumerate(painted, 1):
            states[Cells.from_points(points).window(squares) != 0] = state
        return Layers(states)

    draw_cells(canvas, view, layers, Style([ground or theme.ground, *(color for _, color in painted)], lines))
    canvas.outline(view.area.inflate(2 * canvas.scale, 2 * canvas.scale), theme.frame)
    canvas.in_use.append(view.area)
