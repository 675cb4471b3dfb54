"""What is drawn over cells: frames, see-through cells, dots, signs and digits."""

from collections.abc import Iterable
from typing import Literal

import numpy as np
import pygame

from game.board.view import Viewport
from game.life.cells import States
from game.life.geometry import Box, Point
from game.render.color import RGB, mix, opposite
from game.render.glyphs import GLYPH_HEIGHT
from game.render.style import Lines
from game.ui.canvas import Canvas

# Each meaning has a shape as well as a color, so that nobody needs to tell red from green.
Sign = Literal["cross", "plus", "tick", "ring"]
STROKES = {
    "cross": (((-1, -1), (1, 1)), ((-1, 1), (1, -1))),
    "plus": (((-1, 0), (1, 0)), ((0, -1), (0, 1))),
    "tick": (((-1, 0), (-0.3, 0.8)), ((-0.3, 0.8), (1, -0.8))),
}


# What is about to be placed stands out from cells of any color: it is pale, and those in its box are dimmed.
PALENESS = 0.75
PREVIEW = 0.9
DIMMED = 0.62
FAINT = 0.12


def pale(color: RGB, background: RGB) -> RGB:
    return mix(color, opposite(background), PALENESS)


def draw_signs(canvas: Canvas, view: Viewport, cells: Iterable[Point], sign: Sign, color: RGB) -> None:
    reach, thickness = view.size * 0.27, max(2, view.size // 8)
    for face in map(view.face_of, cells):
        if sign == "ring":
            canvas.outline(face.inflate(-2, -2), color, thickness)
        for stroke in STROKES.get(sign, ()):
            start, end = ((face.centerx + dx * reach, face.centery + dy * reach) for dx, dy in stroke)
            pygame.draw.line(canvas.surface, color, start, end, thickness)


def draw_digit(canvas: Canvas, view: Viewport, cell: Point, digit: int, color: RGB) -> None:
    """As large as the cell allows, whatever the size of other text."""
    scale = max(1, view.size // GLYPH_HEIGHT)
    picture = canvas.font.render(str(digit), color, scale)
    canvas.surface.blit(picture, picture.get_rect(center=view.face_of(cell).center).move(0, scale))


def draw_frame(canvas: Canvas, view: Viewport, box: Box, color: RGB, opacity: float) -> None:
    rect = view.rect_of(box)
    if rect:
        canvas.tint(rect, color, opacity)
        canvas.outline(rect.inflate(2 * canvas.scale, 2 * canvas.scale), color)


def draw_veil(
    canvas: Canvas, view: Viewport, squares: Box, marks: States, color: RGB, opacity: float
) -> None:
    """One color wherever a window of squares is not 0."""
    veil = pygame.transform.scale_by(_stencil(marks, color), view.size)
    if view.size >= Lines().smallest_cell:
        pixels = pygame.surfarray.pixels2d(veil)
        pixels[view.size - 1 :: view.size] = pixels[:, view.size - 1 :: view.size] = 0
        del pixels  # The surface is locked while they live.
    veil.set_colorkey(0)
    veil.set_alpha(round(255 * opacity))
    canvas.surface.blit(veil, view.corner_of((squares.left, squares.top)))


def draw_dots(canvas: Canvas, view: Viewport, cells: Box, marks: States, color: RGB) -> None:
    """A small square in the middle of each cell of a window that is not 0."""
    # The last pixel of a larger cell is the line that parts it from the next.
    side = view.size - (view.size >= Lines().smallest_cell)
    dot, rim = np.zeros((view.size, view.size), np.uint8), side // 3
    dot[rim : side - rim, rim : side - rim] = 1
    dots = _stencil(np.kron(marks, dot), color)
    dots.set_colorkey(0)
    canvas.surface.blit(dots, view.corner_of((cells.left, cells.top)))


def _stencil(marks: States, color: RGB) -> pygame.Surface:
    flags = (marks != 0).tobytes()
    picture = pygame.image.frombytes(flags, (marks.shape[1], marks.shape[0]), "P")
    picture.set_palette([tuple(255 - part for part in color), color])
    return picture
