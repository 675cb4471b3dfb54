"""A worksheet, with one generation beside an empty grid for the next, and the sheet with its answers."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from game.base.errors import InputError
from game.base.numbers import brief, counted
from game.base.text import safe_line
from game.export.pdf.page import Page
from game.export.pdf.paper import Paper
from game.export.pdf.sheets import MARGIN, print_cells
from game.export.subject import Subject, extent, frame_of, in_matrix, roomy
from game.life.cells import NO_CELLS, Cells
from game.life.geometry import Box, Point
from game.life.rules.lifelike import LIFE, Neighborhood, TotalisticRule
from game.life.rules.rule import Rule
from game.render import inks

# A pencil needs squares of about three millimeters.
LARGEST_WORKSHEET = 40
# The layout, in points.
_GUTTER = 40
_GRID_TOP = 120
_RULES_HEIGHT = 100


@dataclass(frozen=True)
class Worksheet:
    """Raises InputError for what cannot be worked with a pencil."""

    cells: Cells
    box: Box
    name: str = ""
    generation: int = 0
    rule: Rule = LIFE
    wraps: bool = False

    def __post_init__(self) -> None:
        _check(self.box, self.rule)

    @classmethod
    def of(cls, subject: Subject) -> "Worksheet":
        """Closes in on the pattern if the matrix is too large to fill in."""
        world, box = subject.moment.world, frame_of(subject)
        if world.environment.in_force:
            raise InputError("A worksheet follows the rule alone, and this game has environmental factors.")
        if not subject.selection and max(box.width, box.height) > LARGEST_WORKSHEET:
            box = in_matrix(world, roomy(extent(world)))
        _check(box, world.rule)
        wraps = world.matrix.wraps and box == world.matrix.box
        return cls(world.cells(box), box, subject.name, world.generation, world.rule, wraps)

    def page(self, paper: Paper) -> Page:
        page = self._headed(paper, "Worksheet", "What comes next?")
        right = page.width - MARGIN
        for label, start, end in (("Name", right - 380, right - 140), ("Date", right - 128, right)):
            page.text(start, MARGIN + 16, label, 12)
            page.lines([(start + 30, MARGIN + 17, end, MARGIN + 17)], 0.6)
        self._print_grids(page, NO_CELLS, "", ": fill it in")
        _print_sentences(page, _rules(self.rule, self.wraps))
        return page

    def answer_page(self, paper: Paper, after: Cells, counts: Mapping[Point, int]) -> Page:
        """`after` is the next generation, and `counts` has the cells that have any neighbors."""
        page = self._headed(paper, "Answers", "Answers: what comes next?")
        now, then = self.cells.points(), after.points()
        left, right, side = self._print_grids(page, after, ", with each cell's neighbors", ": the answer")

        def write(grid_left: float, cell: Point, character: str, gray: float) -> None:
            x, y, size = cell[0] - self.box.left + 0.5, cell[1] - self.box.top + 0.5, 0.75 * side
            page.text(grid_left + x * side - size / 4, _GRID_TOP + y * side + size / 3, character, size, gray)

        for cell in sorted({*now, *counts}):
            write(left, cell, str(counts.get(cell, 0)), 1 if cell in now else 0 if cell in then else 0.45)
        for cell in sorted(now ^ then):
            write(right, cell, *(("+", 1) if cell in then else ("×", 0.45)))
        sentences = (
            f"Generation {brief(self.generation + 1)} has {counted(len(then), 'live cell')}.",
            f"• Stayed alive: {len(now & then)}.",
            f"• Born, and marked with a +: {len(then - now)}.",
            f"• Died, and marked with a ×: {len(now - then)}. Their squares should be left empty.",
        )
        _print_sentences(page, sentences)
        return page

    def _headed(self, paper: Paper, kind: str, heading: str) -> Page:
        page = Page(paper.size[::-1], f"{kind}: {self.name}" if self.name else kind)
        page.text(MARGIN, MARGIN + 16, heading, 24)
        page.text(MARGIN, MARGIN + 36, safe_line(self.name, 56), 12, 0.3)
        return page

    def _print_grids(self, page: Page, after: Cells, *notes: str) -> tuple[float, float, float]:
        """With a note over each. Gives the left edges of both, and the side of a cell."""
        box, middle = self.box, page.width / 2
        half, height = middle - MARGIN - _GUTTER / 2, page.height - MARGIN - _RULES_HEIGHT - _GRID_TOP
        side = min(half / box.width, height / box.height)
        lefts = middle - _GUTTER / 2 - box.width * side, middle + _GUTTER / 2
        for later, (left, cells, note) in enumerate(zip(lefts, (self.cells, after), notes, strict=True)):
            page.text(left, _GRID_TOP - 8, f"Generation {brief(self.generation + later)}{note}", 14)
            print_cells(page, left, _GRID_TOP, side, (cells.window(box) != 0) * np.uint8(inks.WHITE))
        page.text(middle - 8, _GRID_TOP + box.height * side / 2 + 8, "→", 32)
        return *lefts, side


def _check(box: Box, rule: Rule) -> None:
    if max(box.width, box.height) > LARGEST_WORKSHEET:
        raise InputError(
            f"A worksheet holds at most {LARGEST_WORKSHEET}x{LARGEST_WORKSHEET} cells, "
            f"and this is {brief(box.width)}x{brief(box.height)}. Select a part of it in the editor."
        )
    if rule.states > 2:
        raise InputError(f"A worksheet needs a rule with two states, and {rule.notation} has {rule.states}.")


def _print_sentences(page: Page, sentences: Sequence[str]) -> None:
    lines = [line for text in sentences for line in textwrap.wrap(text, int((page.width - 2 * MARGIN) / 6))]
    for row, line in enumerate(lines):
        page.text(MARGIN, page.height - MARGIN - _RULES_HEIGHT + 28 + 17 * row, line, 12)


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
