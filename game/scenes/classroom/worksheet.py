"""A look at the worksheet and at its answers, from which either is printed or saved."""

from functools import lru_cache, partial

import pygame
from pygame import Rect

from game.commands import table as cmd
from game.export.pdf.page import Page
from game.export.pdf.paper import Paper
from game.export.pdf.raster import raster
from game.export.pdf.worksheet import LARGEST_WORKSHEET, Worksheet
from game.life.cells import Cells
from game.life.geometry import Box, Point
from game.modes.classroom import BOX, Grid, neighbor_counts, next_grid
from game.scenes.export import chosen_paper, deliver_page, folder_row, paper_row
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.frames import draw_page, draw_panel, text_line
from game.ui.hints import MOVE_IN_MENU, Hint, Hints
from game.ui.menu import Choice, Heading, Item, MenuScene, Row
from game.ui.transitions import Bindings, Transition

MENU_COLUMNS = 25
GRAYS = [(gray, gray, gray) for gray in range(256)]


def save_worksheet(context: Context, grid: Grid) -> Transition:
    """With no screen of its own, since replays go on from Ctrl+P in the scene that they were in."""
    page = Worksheet(Cells.from_points(grid), BOX).page(chosen_paper(context))
    advice = f"Press {context.keymap.label(cmd.PREVIEW_WORKSHEET)} to see it with its answers, and print it."
    return deliver_page(context, "worksheet.pdf", page, printing=False, advice=advice)


class WorksheetScene(MenuScene):
    name = "worksheet"
    see_through = False

    def __init__(self, context: Context, grid: Grid, box: Box, name: str = "", generation: int = 0) -> None:
        cells = Cells.from_points(grid)
        if cells.bounds and max(box.width, box.height) > LARGEST_WORKSHEET:
            box = cells.bounds.grown(1).overlap(box) or box
        self.grid, self.sheet = grid, Worksheet(cells, box, name, generation)
        # The worksheet comes first, since the class may be watching.
        self.answers = False
        self._picture = lru_cache(maxsize=4)(self._drawn)
        rows: list[Row] = [
            Choice("Page", self._page_name, self._turn_page, "One page for the class, and one with its answers"),
            paper_row(context),
            Heading(),
            Item("Print this page", partial(self._deliver, True), "Save a PDF, and send it to the printer", "P"),
            Item("Save as a PDF", partial(self._deliver, False), "To print later, or in many copies", "S"),
            folder_row(context),
        ]
        super().__init__(context, "Worksheet", rows)

    def bindings(self) -> Bindings:
        return {
            **super().bindings(),
            cmd.PAGE_UP: lambda: self._turn_page(-1),
            cmd.PAGE_DOWN: lambda: self._turn_page(1),
        }

    def unbound_key(self, key: str) -> Transition | None:
        printing = key in self.context.keymap.keys(cmd.WORKSHEET)
        return self._deliver(printing) if printing else super().unbound_key(key)

    def _page_name(self) -> str:
        return "Answers" if self.answers else "Worksheet"

    def _turn_page(self, _: int) -> None:
        self.answers = not self.answers

    def _page(self, answers: bool, paper: Paper) -> Page:
        if not answers:
            return self.sheet.page(paper)
        after = Cells.from_points(next_grid(self.grid, self.sheet.box))
        return self.sheet.answer_page(paper, after, neighbor_counts(self.grid, self.sheet.box))

    def _deliver(self, printing: bool) -> Transition:
        name = "worksheet answers.pdf" if self.answers else "worksheet.pdf"
        return deliver_page(self.context, name, self._page(self.answers, chosen_paper(self.context)), printing)

    def _drawn(self, answers: bool, paper: Paper, room: Point) -> pygame.Surface:
        grays = raster(self._page(answers, paper))
        picture = pygame.image.frombuffer(grays.data, grays.shape[::-1], "P")
        picture.set_palette(GRAYS)
        return pygame.transform.smoothscale(picture.convert(32), picture.get_rect().fit(Rect((0, 0), room)).size)

    def state(self) -> dict[str, object]:
        return {"answers": self.answers}

    def hints(self) -> Hints:
        turning = Hint(cmd.PAGE_DOWN, "Worksheet" if self.answers else "Answers")
        return MOVE_IN_MENU, super().hints()[1], turning, cmd.HELP, cmd.BACK

    def draw(self, canvas: Canvas) -> None:
        area = draw_page(canvas, "Worksheet and answers", f"Page {1 + self.answers} of 2")
        area.inflate_ip(0, -canvas.line // 2)
        room = area.move_to(width=area.width - (MENU_COLUMNS + 1) * canvas.column)
        picture = self._picture(self.answers, chosen_paper(self.context), room.size)
        place = canvas.surface.blit(picture, picture.get_rect(center=room.center))
        canvas.outline(canvas.grown(place, 1), canvas.theme.frame)
        canvas.zone(place, partial(self._turn_page, 1))
        panel = place.move_to(width=MENU_COLUMNS * canvas.column, right=area.right)
        inside = draw_panel(canvas, panel)
        self.menu.draw(canvas, inside.inflate(canvas.column, 0), self.click_row, canvas.line * 5 // 4)
        canvas.paragraph(self.menu.row.help, text_line(canvas, inside, -3, 3), canvas.theme.dim, "center")
