"""Every way to get a game onto paper or into a picture file."""

import sys
from functools import partial

from game.base.errors import WorkError
from game.export.kinds import WORKSHEET
from game.export.pdf.paper import Paper
from game.scenes.export.delivery import chosen_paper, export_game
from game.scenes.game.stage import Stage
from game.ui.menu_scene import MenuScene
from game.ui.transitions import Pop, Transition
from game.ui.widgets.menu import Choice, Heading, Item, Row, cycled

FILE_MANAGERS = {"win32": "explorer", "darwin": "open"}


class ExportMenu(MenuScene):
    name = "export"

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.worksheet = False
        context, key = stage.context, stage.context.keymap.label
        png, gif = partial(self._export, ".png"), partial(self._export, ".gif")
        rows: list[Row] = [
            Item("Print", partial(self._page, True), "Save a PDF, and send it to the printer", "P"),
            Item("Save a PDF", partial(self._page, False), "Black on white, to print later", "D"),
            Choice("Paper", lambda: chosen_paper(context).value, self._turn_paper, "The size of the page"),
            Choice("Form", self._form, self._turn_form, "A worksheet adds an empty grid to fill in"),
            Heading(),
            Item("Save a PNG", png, "A picture in the palette's colors", "N", key("export_png")),
            Item("Save a GIF", gif, "An animation of one period, if there is one", "G", key("export_gif")),
            Heading(),
            Item("Open the folder", self._open_folder, "Where all of these files go", "O"),
        ]
        super().__init__(
            context, "Print or export the selection" if stage.selection else "Print or export", rows
        )

    def _form(self) -> str:
        return "Worksheet" if self.worksheet else "This generation"

    def _turn_form(self, _: int) -> None:
        self.worksheet = not self.worksheet

    def _turn_paper(self, steps: int) -> None:
        names = [paper.value for paper in Paper]
        self.context.change_settings(paper=cycled(names, chosen_paper(self.context).value, steps))

    def _page(self, printing: bool) -> Transition:
        return self._export(WORKSHEET if self.worksheet else ".pdf", printing)

    def _export(self, ending: str, printing: bool = False) -> Transition:
        return Pop(export_game(self.stage, ending, printing))

    def _open_folder(self) -> None:
        folder = self.context.folders.pictures
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self.context.system.start([FILE_MANAGERS.get(sys.platform, "xdg-open"), str(folder)])
        except (OSError, WorkError):
            self.context.complain(f"The folder could not be opened from here. It is {folder}")
        else:
            self.context.notify(f"Opened {folder}")
