"""A look at a worksheet and at its answers, from which either is printed or saved."""

from collections.abc import Callable
from functools import lru_cache, partial

import pygame
from pygame import Rect

from game.commands import table as cmd
from game.export.pdf.page import Page
from game.export.pdf.paper import Paper
from game.export.pdf.raster import raster
from game.export.pdf.worksheet import Worksheet
from game.life.geometry import Point
from game.scenes.filing import Sequel, chosen_paper, file_page, folder_row, paper_row, print_file
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.frames import draw_page, draw_panel, text_line
from game.ui.hints import Hint, Hints
from game.ui.menu import Choice, Heading, Item, MenuScene, Row
from game.ui.transitions import Action, Bindings, Transition

MENU_COLUMNS = 29
MENU_LINES = 16
GRAYS = [(gray, gray, gray) for gray in range(256)]


class PagePreview:
    """One of some numbered pages, as the printer will give it."""

    def __init__(self, page: Callable[[int, Paper], Page], number: int = 0) -> None:
        self.page, self.number = page, number
        self._picture = lru_cache(maxsize=4)(self._drawn)

    def _drawn(self, number: int, paper: Paper, room: Point) -> pygame.Surface:
        grays = raster(self.page(number, paper))
        picture = pygame.image.frombuffer(grays.data, grays.shape[::-1], "P")
        picture.set_palette(GRAYS)
        size = picture.get_rect().fit(Rect((0, 0), room)).size
        return pygame.transform.smoothscale(picture.convert(32), size)

    def draw(self, canvas: Canvas, room: Rect, paper: Paper) -> Rect:
        picture = self._picture(self.number, paper, room.size)
        place = canvas.surface.blit(picture, picture.get_rect(center=room.center))
        canvas.outline(canvas.grown(place, 1), canvas.theme.frame)
        return place


class Preview(PagePreview):
    """A worksheet, and then its answers."""

    def __init__(self, sheet: Worksheet, answers: bool = False) -> None:
        super().__init__(lambda number, paper: (sheet.page, sheet.answer_page)[number](paper), answers)
        self.sheet = sheet

    @property
    def answers(self) -> bool:
        return bool(self.number)

    def file(self, context: Context, then: Sequel) -> Transition:
        name = "worksheet answers.pdf" if self.answers else "worksheet.pdf"
        return file_page(context, name, self.page(self.number, chosen_paper(context)), then)


def draw_with_preview(
    canvas: Canvas, scene: MenuScene, preview: PagePreview, click: Action, note: str = ""
) -> None:
    """The page on the left and the scene's menu on the right. `click` answers a click on the page."""
    area = draw_page(canvas, scene.title, note).inflate(0, -canvas.line // 2)
    room = area.move_to(width=area.width - (MENU_COLUMNS + 1) * canvas.column)
    canvas.zone(preview.draw(canvas, room, chosen_paper(scene.context)), click)
    inside = draw_panel(canvas, canvas.rect(MENU_COLUMNS, MENU_LINES, midright=area.midright))
    scene.menu.draw(canvas, inside.inflate(canvas.column, 0), scene.click_row, canvas.line * 9 // 8)
    canvas.paragraph(scene.menu.row.help, text_line(canvas, inside, -3, 3), canvas.theme.dim, "center")


class WorksheetScene(MenuScene):
    name = "worksheet"
    groups = ("menu", "printing")
    see_through = False

    def __init__(self, context: Context, sheet: Worksheet, answers: bool = False) -> None:
        """The answers wait to be asked for, as a class may be watching. Raises InputError if it has none."""
        sheet.check_answers()
        self.preview = Preview(sheet, answers)
        save = partial(self.preview.file, context, None)
        rows: list[Row] = [
            Choice("Page", self._page_name, self._turn_page, "One page for the class, one with the answers"),
            paper_row(context),
            Heading(),
            Item("Print this page", self._print, "Save a PDF, and send it to the printer", "P"),
            Item("Save this page", save, "As a PDF, to print later or in many copies", "S"),
            folder_row(context),
        ]
        super().__init__(context, "Worksheet and answers", rows)

    def bindings(self) -> Bindings:
        return {
            **super().bindings(),
            cmd.PAGE_UP: self._turn_page,
            cmd.PAGE_DOWN: self._turn_page,
            cmd.PRINT_SHEET: self._print,
        }

    def _page_name(self) -> str:
        return "Answers" if self.preview.answers else "Worksheet"

    def _turn_page(self, _: int = 1) -> None:
        self.preview.number = 1 - self.preview.number

    def _print(self) -> Transition:
        return self.preview.file(self.context, partial(print_file, self.context))

    def state(self) -> dict[str, object]:
        return {"answers": self.preview.answers}

    def hints(self) -> Hints:
        *moving, back = super().hints()
        turning = Hint(cmd.PAGE_DOWN, "Worksheet" if self.preview.answers else "Answers")
        return *moving, turning, cmd.PRINT_SHEET, cmd.HELP, back

    def draw(self, canvas: Canvas) -> None:
        draw_with_preview(
            canvas, self, self.preview, self._turn_page, f"Page {1 + self.preview.answers} of 2"
        )
