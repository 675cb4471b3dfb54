"""Cells on paper, and the chart: one generation with its facts."""

import textwrap

import numpy as np

from game.base.jobs import Task
from game.base.numbers import brief
from game.base.text import safe_line
from game.export.pdf.document import pdf_of
from game.export.pdf.page import Page, Rectangle, printable
from game.export.pdf.paper import Paper
from game.export.subject import Picture, Subject, frame_of, scale_note, zoom_to_fit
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
# Finer dots than these would not show on paper.
MOST_SQUARES = 1000
# A chart's layout, in points.
_LARGEST_CELL = 36
_HEADING = 62
_FOOTING = 18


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
    states[colored] = np.linspace(0, 150, len(colored))
    grays[[inks.WALL, inks.SPRING]] = (140, 80)
    return grays


def chart_pdf(subject: Subject, paper: Paper, task: Task) -> Picture:
    box = frame_of(subject)
    zoom = zoom_to_fit(box, MOST_SQUARES)
    squares = box.in_squares(zoom)
    picture = subject.inks(squares, zoom)
    task.check()

    page = Page(paper.size[:: -1 if squares.width > 1.15 * squares.height else 1], subject.title)
    width, height = page.width - 2 * MARGIN, page.height - 2 * MARGIN - _HEADING - _FOOTING
    title = printable(subject.title)
    size = max(12, min(24, 2 * width // max(len(title), 1)))
    page.text(MARGIN, MARGIN + 16, safe_line(title, int(2 * width / size)), size)
    for row, line in enumerate(textwrap.wrap(subject.caption, int(width / 6), max_lines=2, placeholder="…")):
        page.text(MARGIN, MARGIN + 38 + 14 * row, line, 12)

    side = min(_LARGEST_CELL, width / squares.width, height / squares.height)
    left, top = MARGIN + (width - side * squares.width) / 2, MARGIN + _HEADING
    print_cells(page, left, top, side, picture, subject.style.legend)
    shown = f"{brief(box.width)}x{brief(box.height)} cells{' selected' if subject.selection else ''}"
    footing = " · ".join(filter(None, (shown, scale_note(zoom), "VGALIFE")))
    page.text(MARGIN, page.height - MARGIN, footing, 10, 0.3)
    task.check()
    return Picture(pdf_of(page), ", ".join(filter(None, (paper.value, scale_note(zoom)))))
