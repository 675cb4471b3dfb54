"""Draws cells and their grid on a page."""

import numpy as np

from game.export.pdf.page import Page, Rectangle
from game.life.cells import States
from game.life.rules.rule import Legend, Tint
from game.render import inks
from game.render.style import Inks

MARGIN = 42
# In points. Any finer, grid lines would gray the page.
SMALLEST_RULED_CELL = 2.4
_LINES_PER_HEAVY_LINE = 5
_IMAGE_SIDE = 2000
_TINT_GRAYS: dict[object, int] = {Tint.FAINT_BLUE: 220, Tint.FAINT_RED: 170, Tint.GRAY: 120}


def print_cells(page: Page, left: float, top: float, side: float, picture: Inks, legend: Legend = ()) -> None:
    """Draws a [y, x] array of inks in squares of `side` points, inside a border."""
    rows, columns = picture.shape
    place = (left, top, columns * side, rows * side)
    grays = _grays(legend)[picture]
    if side < SMALLEST_RULED_CELL:
        # Viewers blur an image that they have to stretch far.
        repeats = max(1, _IMAGE_SIDE // max(rows, columns))
        page.image(place, grays.repeat(repeats, axis=0).repeat(repeats, axis=1))
    else:
        _draw_grid(page, place, side)
        gap = side / 10
        for gray in np.unique(grays[grays < 255]).tolist():
            places = np.argwhere(grays == gray) * side + (top + gap, left + gap)
            page.fill(((x, y, side - 2 * gap, side - 2 * gap) for y, x in places.tolist()), gray / 255)
    page.outline(place, 1)


def _draw_grid(page: Page, place: Rectangle, side: float) -> None:
    left, top, width, height = place
    weight = min(0.5, side / 24)
    for every, heaviness, gray in ((1, 1, 0.65), (_LINES_PER_HEAVY_LINE, 1.6, 0.4)):
        xs = (left + column * side for column in range(every, round(width / side), every))
        ys = (top + row * side for row in range(every, round(height / side), every))
        page.lines(((x, top, x, top + height) for x in xs), weight * heaviness, gray)
        page.lines(((left, y, left + width, y) for y in ys), weight * heaviness, gray)


def _grays(legend: Legend) -> States:
    """Each ink's gray: live cells are black, and what only decorates the screen is left white."""
    grays = np.zeros(inks.FIRST_STATE + len(legend), np.uint8)
    grays[[inks.DEAD, *inks.TRAIL]] = 255
    grays[inks.ZONE] = (232, 204, 218, 190, 239, 211, 225, 197)
    grays[inks.DENSITY] = np.linspace(160, 0, len(inks.DENSITY))
    states, colors = grays[inks.FIRST_STATE :], [state.color for state in legend]
    states[:] = [_TINT_GRAYS.get(color, 0) for color in colors]
    fading = [state for state, color in enumerate(colors) if color is Tint.FADING]
    states[fading] = np.linspace(120, 220, len(fading))
    # Colors that differ on screen may be equally light, so these go by their order.
    colored = [state for state, color in enumerate(colors) if not isinstance(color, Tint)]
    states[colored] = np.linspace(0, 200, len(colored))
    grays[[inks.WALL, inks.SPRING]] = (140, 80)
    return grays
