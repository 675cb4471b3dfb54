"""What an editor draws over the cells: the cursor, a selection, and see-through cells."""

import numpy as np
import pygame
from pygame import Rect

from game.life.cells import States
from game.life.geometry import Box, Point
from game.render.color import RGB
from game.ui.canvas import SMALLEST_PARTED_CELL, Canvas
from game.ui.viewport import Viewport

# In font pixels. Around a smaller cell the cursor grows arms.
SMALL_CELL = 10
ARM = 12
GAP = 6
# In pixels. A ring around a smaller cell would hide its neighbors.
SMALLEST_RINGED_CELL = 3


def draw_cursor(canvas: Canvas, view: Viewport, cell: Point, lit: bool) -> None:
    """Light on dark, so it shows on any cells. Out of view, it is a mark on the edge that it lies beyond."""
    scale, theme = canvas.scale, canvas.theme
    color = theme.hot if lit else theme.text
    x, y = view.corner_of((cell[0] >> view.zoom, cell[1] >> view.zoom))
    area = view.area
    if not (area.left - view.size < x < area.right and area.top - view.size < y < area.bottom):
        mark = Rect(0, 0, 8 * scale, 8 * scale)
        mark.center = min(max(x, area.left), area.right), min(max(y, area.top), area.bottom)
        canvas.fill(mark.clamp(area), color)
        canvas.outline(mark.clamp(area), theme.ground)
        return
    cell_rect = Rect(x, y, view.size, view.size)
    if view.size < SMALL_CELL * scale:
        # The arms stand off, so that they hide none of the cell's neighbors.
        sight = cell_rect.inflate(2 * (view.size + GAP * scale), 2 * (view.size + GAP * scale))
        across, down = Rect(0, 0, ARM * scale, scale), Rect(0, 0, scale, ARM * scale)
        for arm in (
            across.move_to(midright=sight.midleft),
            across.move_to(midleft=sight.midright),
            down.move_to(midbottom=sight.midtop),
            down.move_to(midtop=sight.midbottom),
        ):
            canvas.fill(arm.inflate(2 * scale, 2 * scale), theme.ground)
            canvas.fill(arm, color)
    if view.size < SMALLEST_RINGED_CELL:
        return
    edge = scale * (1 + lit) if view.size >= SMALL_CELL * scale else max(1, scale - (not lit))
    ring = cell_rect.inflate(2 * edge, 2 * edge)
    canvas.outline(ring.inflate(2, 2), theme.ground, 1)
    canvas.outline(ring, color, edge)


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
    if view.size >= SMALLEST_PARTED_CELL:
        pixels = pygame.surfarray.pixels2d(veil)
        pixels[view.size - 1 :: view.size] = pixels[:, view.size - 1 :: view.size] = 0
        del pixels  # The surface is locked while they live.
    veil.set_colorkey(0)
    veil.set_alpha(round(255 * opacity))
    canvas.surface.blit(veil, view.corner_of((squares.left, squares.top)))


def draw_dots(canvas: Canvas, view: Viewport, cells: Box, marks: States, color: RGB) -> None:
    """A small square in the middle of each cell of a window that is not 0."""
    # The last pixel of a larger cell is the line that parts it from the next.
    side = view.size - (view.size >= SMALLEST_PARTED_CELL)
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
