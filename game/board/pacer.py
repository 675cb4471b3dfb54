"""The pacer: level meters for the rows and columns that change, and brackets on the part being computed."""

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect

from game.board.view import Viewport
from game.render.color import RGB, mix, ramp
from game.sim.simulation import Activity
from game.ui.canvas import Canvas
from game.ui.sprites import sprite

# The lamps of one bar. All are lit for the busiest bar, if at least so many of its cells changed.
LAMPS, FULL_BAR = 7, 12
# In font pixels: a lamp with its gap, the least width of a bar, and a bracket's arm.
LAMP_PITCH, NARROWEST_BAR, BRACKET = 2, 5, 10
# How much of its color a lamp has while it is out.
UNLIT = 0.13
# Of 255, for a meter that finds no room beside the matrix and lies on its cells.
OPACITY_ON_CELLS = 215


def draw_pacer(canvas: Canvas, view: Viewport, rect: Rect, activity: Activity, background: RGB) -> None:
    """The activity is that of the squares which fill the rectangle."""
    area, gap = view.area, 2 * canvas.scale
    if activity.box:
        _draw_brackets(canvas, view.rect_of(activity.box), background)
    below = _meter(canvas, activity.columns, view.size)
    if rect.bottom + gap + below.height <= area.bottom:
        canvas.surface.blit(below, (rect.left, rect.bottom + gap))
    else:
        below = pygame.transform.flip(below, False, True)
        _lay_on_cells(canvas, below, below.get_rect(left=rect.left, bottom=min(rect.bottom, area.bottom)))
    beside = pygame.transform.rotate(_meter(canvas, activity.rows, view.size), -90)
    if rect.right + gap + beside.width <= area.right:
        canvas.surface.blit(pygame.transform.flip(beside, True, False), (rect.right + gap, rect.top))
    else:
        _lay_on_cells(canvas, beside, beside.get_rect(top=rect.top, right=min(rect.right, area.right)))


def levels(changes: NDArray[np.integer], to_a_bar: int) -> NDArray[np.uint8]:
    """The lamps that are lit in each bar. The least change lights one."""
    sums = np.add.reduceat(changes, range(0, len(changes), to_a_bar), dtype=np.int64)
    # A soup is busy all over. Squaring spreads its bars out, so that they dance and do not make a wall.
    return np.asarray(np.ceil(LAMPS * (sums / max(FULL_BAR, sums.max())) ** 2), np.uint8)


def _meter(canvas: Canvas, changes: NDArray[np.integer], size: int) -> pygame.Surface:
    """Bars that hang from the top, for squares of `size` pixels. Small squares share a bar."""
    theme, to_a_bar = canvas.theme, -(-NARROWEST_BAR * canvas.scale // size)
    width, pitch = to_a_bar * size, LAMP_PITCH * canvas.scale + 1
    lit = levels(changes, to_a_bar).repeat(width)[: len(changes) * size]
    lamps = np.arange(1, LAMPS + 1, dtype=np.uint8).repeat(pitch)[:, None]
    shades = lamps + np.uint8(LAMPS) * (lamps > lit)
    shades[pitch - 1 :: pitch] = shades[:, np.arange(len(lit)) % width >= width - canvas.scale] = 0
    colors = ramp((theme.good, theme.hot, theme.bad), LAMPS)
    return sprite(shades, [*colors, *(mix(theme.ground, color, UNLIT) for color in colors)])


def _lay_on_cells(canvas: Canvas, meter: pygame.Surface, place: Rect) -> None:
    plate = pygame.Surface(place.size, 0, canvas.surface)
    plate.fill(canvas.theme.ground)
    plate.blit(meter)
    plate.set_alpha(OPACITY_ON_CELLS)
    canvas.surface.blit(plate, place)


def _draw_brackets(canvas: Canvas, rect: Rect, background: RGB) -> None:
    """As in a viewfinder: a faint outline with strong corners."""
    color, arm = canvas.theme.hot, min(BRACKET * canvas.scale, min(rect.size) // 3 + 1)
    canvas.outline(rect, mix(background, color, 0.3), 1)
    for corner in ("topleft", "topright", "bottomleft", "bottomright"):
        with canvas.clipped(Rect(0, 0, arm, arm).move_to(**{corner: getattr(rect, corner)})):
            canvas.outline(rect, color, canvas.scale + 1)
