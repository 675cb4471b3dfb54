"""The two printed pages: one generation with its facts, and a worksheet with an empty grid for the next."""

import textwrap

import numpy as np

from game.base.errors import InputError
from game.base.jobs import Task
from game.base.numbers import brief
from game.base.text import safe_line
from game.export.pdf.page import Page, Rectangle, printable
from game.export.pdf.paper import Paper
from game.export.subject import Picture, Subject, extent, frame_of, in_matrix, roomy, scale_note, zoom_to_fit
from game.life.cells import Cells, States
from game.life.geometry import Box
from game.life.rules.lifelike import LIFE, Neighborhood, TotalisticRule
from game.life.rules.rule import Legend, Rule, Tint
from game.render import inks
from game.render.style import Inks

MARGIN = 42
# In points. Any finer, grid lines would gray the page.
SMALLEST_RULED_CELL = 2.4
_LINES_PER_HEAVY_LINE = 5
_IMAGE_SIDE = 2000
_TINT_GRAYS: dict[object, int] = {Tint.FAINT_BLUE: 220, Tint.FAINT_RED: 170, Tint.GRAY: 120}
# A pencil needs squares of about three millimeters.
LARGEST_WORKSHEET = 40
# A worksheet's layout, in points.
_GUTTER = 40
_GRID_TOP = 120
_RULES_HEIGHT = 100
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


def check_worksheet(box: Box, rule: Rule) -> None:
    if max(box.width, box.height) > LARGEST_WORKSHEET:
        raise InputError(
            f"A worksheet holds at most {LARGEST_WORKSHEET}x{LARGEST_WORKSHEET} cells, "
            f"and this is {brief(box.width)}x{brief(box.height)}. Select a part of it in the editor."
        )
    if rule.states > 2:
        raise InputError(f"A worksheet needs a rule with two states, and {rule.notation} has {rule.states}.")


def worksheet_pdf(
    cells: Cells,
    box: Box,
    paper: Paper,
    *,
    name: str = "",
    generation: int = 0,
    rule: Rule = LIFE,
    wraps: bool = False,
) -> bytes:
    """Raises InputError for what cannot be worked with a pencil."""
    check_worksheet(box, rule)
    page = Page(*paper.size[::-1])
    right = page.width - MARGIN
    page.text(MARGIN, MARGIN + 16, "What comes next?", 24)
    page.text(MARGIN, MARGIN + 36, safe_line(name, 56), 12, 0.3)
    for label, start, end in (("Name", right - 380, right - 140), ("Date", right - 128, right)):
        page.text(start, MARGIN + 16, label, 12)
        page.lines([(start + 30, MARGIN + 17, end, MARGIN + 17)], 0.6)

    half = (right - MARGIN - _GUTTER) / 2
    rules_top = page.height - MARGIN - _RULES_HEIGHT
    side = min(half / box.width, (rules_top - _GRID_TOP) / box.height)
    given = (cells.window(box) != 0) * np.uint8(inks.WHITE)
    middle = page.width / 2
    for left, picture, label in (
        (middle - _GUTTER / 2 - box.width * side, given, f"Generation {brief(generation)}"),
        (middle + _GUTTER / 2, np.zeros_like(given), f"Generation {brief(generation + 1)}: fill it in"),
    ):
        page.text(left, _GRID_TOP - 8, label, 14)
        print_cells(page, left, _GRID_TOP, side, picture)
    page.text(middle - 8, _GRID_TOP + box.height * side / 2 + 8, "→", 32)

    sentences = _rules(rule, wraps)
    lines = [line for text in sentences for line in textwrap.wrap(text, int((right - MARGIN) / 6))]
    for row, line in enumerate(lines):
        page.text(MARGIN, rules_top + 28 + 17 * row, line, 12)
    return page.finish(f"Worksheet: {name}" if name else "Worksheet")


def _rules(rule: Rule, wraps: bool) -> list[str]:
    edges = "The grid's opposite edges are joined." if wraps else "Count the cells outside the grid as dead."
    closing = f"All cells change at once, so count in the left grid only. {edges}"
    if not isinstance(rule, TotalisticRule) or rule.neighborhood is not Neighborhood.MOORE:
        return [f"A filled square is a live cell. The rule is {safe_line(rule.notation, 120)}.", closing]
    return [
        f"A filled square is a live cell. Its neighbors are the 8 cells around it. Rule {rule.notation}:",
        f"• A live cell with {_either(rule.survival)} stays alive. Any other live cell dies."
        if rule.survival
        else "• Every live cell dies.",
        f"• A dead cell with {_either(rule.birth)} is born. Any other dead cell stays dead."
        if rule.birth
        else "• Every dead cell stays dead.",
        closing,
    ]


def _either(counts: frozenset[int]) -> str:
    *others, last = map(str, sorted(counts))
    amount = f"{', '.join(others)} or {last}" if others else f"exactly {last}"
    return f"{amount} live neighbor{'' if counts == {1} else 's'}"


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
