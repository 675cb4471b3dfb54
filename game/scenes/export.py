"""Printing and exporting: the menu, and the work of making a picture, filing it and saying where it is."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.base.errors import GameError, WorkError
from game.base.jobs import Task
from game.base.numbers import brief
from game.commands import table as cmd
from game.export.kinds import WORKSHEET, make_picture
from game.export.pdf.document import pdf_of
from game.export.pdf.page import Page
from game.export.pdf.paper import Paper, paper_named
from game.export.subject import Picture, Subject
from game.life.geometry import Box
from game.render.cube import Angle
from game.sim.simulation import Simulation
from game.storage.files import write_atomically
from game.storage.paths import file_stem, unused_path
from game.ui.context import Context
from game.ui.dialogs import ProgressDialog
from game.ui.menu import Choice, Heading, Item, MenuScene, Row, cycled
from game.ui.scene import Push
from game.ui.transitions import Pop, Transition

FILE_MANAGERS = {"win32": "explorer", "darwin": "open"}


def chosen_paper(context: Context) -> Paper:
    return paper_named(context.settings.paper)


def export_game(
    context: Context,
    sim: Simulation,
    selection: Box | None,
    ending: str,
    printing: bool = False,
    angle: Angle | None = None,
) -> Transition:
    """The selection if there is one, else the game. The ending is one that `make_picture` takes."""
    subject, paper = Subject.of(sim, context.palette, selection), chosen_paper(context)
    subject = subject._replace(angle=angle or subject.angle)
    stem = f"{file_stem(subject.name or 'life')} gen {brief(sim.generation).replace(',', '')}"
    return _deliver(context, stem + ending, lambda task: make_picture(subject, ending, task, paper), printing)


def deliver_page(context: Context, name: str, page: Page, printing: bool, advice: str = "") -> Transition:
    """`advice` comes before the news of where a page was saved."""
    picture = Picture(pdf_of(page), chosen_paper(context).value)
    return _deliver(context, name, lambda _: picture, printing, advice)


def _deliver(context: Context, name: str, make: Callable[[Task], Picture], printing: bool, advice: str = "") -> Transition:
    def make_and_file(task: Task) -> tuple[Path, str]:
        picture = make(task)
        task.check()
        path = unused_path(context.folders.pictures / name)
        write_atomically(path, picture.data)
        return path, f"Saved{f' ({picture.note})' if picture.note else ''} as {path}"

    def filed(result: tuple[Path, str]) -> Transition | None:
        path, whereabouts = result
        if printing:
            return _print(context, path, whereabouts)
        context.notify(f"{advice} {whereabouts}".lstrip())
        context.sound("choose")
        return None

    return Push(ProgressDialog(context, f"Making the {Path(name).suffix[1:].upper()}", make_and_file, filed))


def _print(context: Context, path: Path, whereabouts: str) -> Transition:
    def sent(outcome: str) -> None:
        context.notify(f"{outcome} {whereabouts}")

    def refused(error: GameError) -> None:
        context.complain(f"{error} {whereabouts}")

    return Push(
        ProgressDialog(context, "Calling the printer", lambda _: context.system.print(path), sent, refused)
    )


def paper_row(context: Context) -> Choice:
    def turn(steps: int) -> None:
        context.change_settings(paper=cycled(list(Paper), chosen_paper(context), steps).value)

    return Choice("Paper", lambda: chosen_paper(context).value, turn, "The size of the page")


def folder_row(context: Context) -> Item:
    def open_folder() -> None:
        folder = context.folders.pictures
        try:
            folder.mkdir(parents=True, exist_ok=True)
            context.system.start([FILE_MANAGERS.get(sys.platform, "xdg-open"), str(folder)])
        except (OSError, WorkError):
            context.complain(f"The folder could not be opened from here. It is {folder}")
        else:
            context.notify(f"Opened {folder}")

    return Item("Open the folder", open_folder, "Where all of these files go", "O")


class ExportMenu(MenuScene):
    name = "export"

    def __init__(self, context: Context, sim: Simulation, selection: Box | None) -> None:
        self.sim, self.selection = sim, selection
        self.worksheet = False
        key = context.keymap.label
        png, gif = partial(self._export, ".png"), partial(self._export, ".gif")
        rows: list[Row] = [
            Item("Print", partial(self._page, True), "Save a PDF, and send it to the printer", "P"),
            Item("Save a PDF", partial(self._page, False), "Black on white, to print later", "D"),
            paper_row(context),
            Choice("Form", self._form, self._turn_form, "A worksheet adds an empty grid to fill in"),
            Heading(),
            Item("Save a PNG", png, "A picture in the palette's colors", "N", key(cmd.EXPORT_PNG)),
            Item("Save a GIF", gif, "An animation of one period, if there is one", "G", key(cmd.EXPORT_GIF)),
            Heading(),
            folder_row(context),
        ]
        super().__init__(context, "Print or export the selection" if selection else "Print or export", rows)

    def _form(self) -> str:
        return "Worksheet" if self.worksheet else "This generation"

    def _turn_form(self, _: int) -> None:
        self.worksheet = not self.worksheet

    def _page(self, printing: bool) -> Transition:
        return self._export(WORKSHEET if self.worksheet else ".pdf", printing)

    def _export(self, ending: str, printing: bool = False) -> Transition:
        return Pop(export_game(self.context, self.sim, self.selection, ending, printing))
