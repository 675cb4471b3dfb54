"""A look at a chapter of the field guide on paper, from which it is printed or saved."""

from functools import partial

from game.base.jobs import Task
from game.base.numbers import counted
from game.commands import table as cmd
from game.export.pdf.album import PLATES_A_PAGE, Plate, album_page
from game.export.pdf.document import pdf_of
from game.export.pdf.page import Page
from game.export.pdf.paper import Paper
from game.export.subject import Picture
from game.life.cells import NO_CELLS
from game.modes.guide.book import Entry
from game.modes.guide.chapters import Chapter, when_and_where
from game.modes.guide.specimens import description, specimen
from game.scenes.filing import Sequel, chosen_paper, file_picture, folder_row, paper_row, print_file
from game.scenes.worksheet import PagePreview, draw_with_preview
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.hints import Hint, Hints
from game.ui.menu import Choice, Heading, Item, MenuScene, Row
from game.ui.transitions import Bindings, Transition

# A long hunt finds thousands of kinds. They are all saved, but one key should not empty the paper tray.
MOST_PRINTED = 10


class GuidePrinting(MenuScene):
    name = "guide_printing"
    groups = ("menu", "printing")
    see_through = False

    def __init__(self, context: Context, chapter: Chapter) -> None:
        self.chapter, self.pages = chapter, -(-len(chapter.entries) // PLATES_A_PAGE)
        self.preview = PagePreview(self._page)
        self._printed = min(self.pages, MOST_PRINTED)
        rows: list[Row] = [
            Choice(
                "Page", lambda: f"{self.preview.number + 1} of {self.pages}", self._turn, "Leaf through it"
            ),
            paper_row(context),
            Heading(),
            Item(f"Print {counted(self._printed, 'page')}", self._print, "Save a PDF, and print it", "P"),
            Item(
                f"Save {counted(self.pages, 'page')}", partial(self._file, self.pages, None), "As a PDF", "S"
            ),
            folder_row(context),
        ]
        super().__init__(context, "Print the field guide", rows)

    def bindings(self) -> Bindings:
        return {
            **super().bindings(),
            cmd.PAGE_UP: lambda: self._turn(-1),
            cmd.PAGE_DOWN: self._turn,
            cmd.PRINT_SHEET: self._print,
        }

    def _turn(self, steps: int = 1) -> None:
        self.preview.number = (self.preview.number + steps) % self.pages

    def _page(self, number: int, paper: Paper) -> Page:
        chapter = self.chapter
        plates = list(map(_plate, chapter.entries[number * PLATES_A_PAGE :][:PLATES_A_PAGE]))
        footing = f"Page {number + 1} of {self.pages}"
        return album_page(f"Field guide: {chapter.title}", chapter.summary, plates, footing, paper)

    def _file(self, count: int, then: Sequel) -> Transition:
        paper = chosen_paper(self.context)

        def make(task: Task) -> Picture:
            pages = []
            for number in range(count):
                task.check()
                task.progress = number / count
                pages.append(self._page(number, paper))
            return Picture(pdf_of(*pages), f"{paper.value}, {counted(count, 'page')}")

        return file_picture(self.context, "field guide.pdf", make, then)

    def _print(self) -> Transition:
        return self._file(self._printed, partial(print_file, self.context))

    def hints(self) -> Hints:
        *moving, back = super().hints()
        return *moving, Hint(cmd.PAGE_DOWN, "Next page"), Hint(cmd.PRINT_SHEET), cmd.HELP, back

    def draw(self, canvas: Canvas) -> None:
        draw_with_preview(canvas, self, self.preview, self._turn, self.chapter.title)


def _plate(entry: Entry) -> Plate:
    tier, words, _ = entry.rarity
    notes = [description(entry.apgcode, entry.rule), *([f"{'★' * tier} {tier.label}", words] if tier else [])]
    notes.append(when_and_where(entry.sighting) if entry.sighting else "Not found yet")
    object_type, name = specimen(entry.apgcode, entry.rule), entry.name + " ♥" * bool(entry.played)
    cells = object_type.phases[0] if object_type else NO_CELLS
    return Plate(cells, name, notes, entry.sighting is None, entry.rule.hexagonal)
