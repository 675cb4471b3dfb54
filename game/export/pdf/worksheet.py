"""The Classroom's worksheet: a given generation beside an empty grid for the next."""

import textwrap

import numpy as np

from game.base.errors import InputError
from game.base.numbers import brief
from game.base.text import safe_line
from game.export.pdf.grid import MARGIN, print_cells
from game.export.pdf.page import Page
from game.export.pdf.paper import Paper
from game.life.cells import Cells
from game.life.geometry import Box
from game.life.rules.lifelike import LIFE, Neighborhood, TotalisticRule
from game.life.rules.rule import Rule
from game.render import inks

# A pencil needs squares of about three millimeters.
LARGEST_WORKSHEET = 40
_GUTTER = 40
_GRID_TOP = 120
_RULES_HEIGHT = 100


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
