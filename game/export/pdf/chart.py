"""One generation on one page, with its grid, name, rule and counts."""

import textwrap

from game.base.errors import InputError
from game.base.jobs import Task
from game.base.numbers import brief
from game.base.text import safe_line
from game.export.framing import extent, frame_of, in_matrix, roomy, scale_note, zoom_to_fit
from game.export.pdf.font import printable
from game.export.pdf.grid import MARGIN, print_cells
from game.export.pdf.page import Page
from game.export.pdf.paper import Paper
from game.export.pdf.worksheet import LARGEST_WORKSHEET, check_worksheet, worksheet_pdf
from game.export.subject import Picture, Subject

# Finer dots than these would not show on paper.
MOST_SQUARES = 1000
_LARGEST_CELL = 36
_HEADING = 62
_FOOTING = 18


def chart_pdf(subject: Subject, paper: Paper, task: Task) -> Picture:
    box = frame_of(subject)
    zoom = zoom_to_fit(box, MOST_SQUARES)
    squares = box.in_squares(zoom)
    picture = subject.inks(squares, zoom)
    task.check()

    page = Page(*paper.size[:: -1 if squares.width > 1.15 * squares.height else 1])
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
    return Picture(page.finish(subject.title), ", ".join(filter(None, (paper.value, scale_note(zoom)))))


def worksheet_of(subject: Subject, paper: Paper) -> Picture:
    """Closes in on the pattern if the matrix is too large to fill in. Raises InputError if that is too."""
    world, box = subject.moment.world, frame_of(subject)
    if world.environment.in_force:
        raise InputError("A worksheet follows the rule alone, and this game has environmental factors.")
    if not subject.selection and max(box.width, box.height) > LARGEST_WORKSHEET:
        box = in_matrix(world, roomy(extent(world)))
    check_worksheet(box, world.rule)
    data = worksheet_pdf(
        world.cells(box),
        box,
        paper,
        name=subject.name,
        generation=world.generation,
        rule=world.rule,
        wraps=world.matrix.wraps and box == world.matrix.box,
    )
    return Picture(data, paper.value)
