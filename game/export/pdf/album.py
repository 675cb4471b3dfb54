"""An album: pages of small pictures, each with a name and a few lines, as the field guide is printed."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.base.text import safe_line
from game.export.pdf.grid import Grid, print_cells
from game.export.pdf.page import Page
from game.export.pdf.paper import Paper
from game.export.pdf.sheets import MARGIN
from game.life.cells import Cells
from game.life.geometry import Box
from game.life.rules.rule import DEAD, State, Tint
from game.render import inks

ACROSS, DOWN = 4, 5
PLATES_A_PAGE = ACROSS * DOWN
# The layout, in points.
_HEADING, _FOOTING = 52, 14
_NAME_SIZE, _NOTE_SIZE = 10, 8
_WORDS_HEIGHT = 64
_LARGEST_CELL = 10
_FAINT = 0.45
_LEGEND, _GRAY_INK = (DEAD, State("gray", Tint.FAINT_RED)), inks.FIRST_STATE + 1


class Plate(NamedTuple):
    cells: Cells
    name: str
    # Up to four short lines.
    notes: Sequence[str]
    # It is printed faintly, as a place to be filled.
    missing: bool = False
    hexagonal: bool = False


def album_page(title: str, caption: str, plates: Sequence[Plate], footing: str, paper: Paper) -> Page:
    page = Page(paper.size, title)
    width, height = page.width - 2 * MARGIN, page.height - 2 * MARGIN - _HEADING - _FOOTING
    page.text(MARGIN, MARGIN + 16, safe_line(title, int(width / 10)), 20)
    page.text(MARGIN, MARGIN + 36, safe_line(caption, int(width / 5)), 10)
    page.text(MARGIN, page.height - MARGIN, f"{footing} · VGALIFE", 10, 0.3)
    for index, plate in enumerate(plates):
        row, column = divmod(index, ACROSS)
        left, top = MARGIN + column * width / ACROSS, MARGIN + _HEADING + row * height / DOWN
        _print_plate(page, plate, left, top, width / ACROSS - 8, height / DOWN)
    return page


def _print_plate(page: Page, plate: Plate, left: float, top: float, width: float, height: float) -> None:
    box, room = (plate.cells.bounds or Box(0, 0, 1, 1)).grown(1), height - _WORDS_HEIGHT - 6
    grid = Grid(box.width, box.height, plate.hexagonal).fitted(width, room, _LARGEST_CELL)
    grid = grid._replace(left=left, top=top + room - grid.height)
    # Cells that fade are as gray as a silhouette.
    shades = inks.DEAD, _GRAY_INK if plate.missing else inks.WHITE, _GRAY_INK
    print_cells(page, grid, np.array(shades, np.uint8)[plate.cells.window(box).clip(0, 2)], _LEGEND)
    baseline, gray = top + room + 3, _FAINT * plate.missing
    for line in textwrap.wrap(plate.name, int(2 * width / _NAME_SIZE), max_lines=2, placeholder="…"):
        page.text(left, baseline := baseline + _NAME_SIZE, line, _NAME_SIZE, gray)
    for note in plate.notes:
        line = safe_line(note, int(2 * width / _NOTE_SIZE))
        page.text(left, baseline := baseline + _NOTE_SIZE + 1, line, _NOTE_SIZE, max(gray, 0.2))
