"""Makes a picture on a worker, files it, says where it is, and hands it to the printer."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from game.base.errors import GameError, WorkError
from game.base.jobs import Task
from game.export.pdf.document import pdf_of
from game.export.pdf.page import Page
from game.export.pdf.paper import Paper, paper_named
from game.export.subject import Picture
from game.storage.files import write_atomically
from game.storage.paths import unused_path
from game.ui.context import Context
from game.ui.dialogs import ProgressDialog
from game.ui.menu import Choice, Item, cycled
from game.ui.scene import Push
from game.ui.transitions import Transition

FILE_MANAGERS = {"win32": "explorer", "darwin": "open"}


class Filed(NamedTuple):
    path: Path
    # A sentence for the player.
    whereabouts: str


Sequel = Callable[[Filed], Transition] | None


def chosen_paper(context: Context) -> Paper:
    return paper_named(context.settings.paper)


def file_picture(
    context: Context, name: str, make: Callable[[Task], Picture], then: Sequel, tip: str = ""
) -> Transition:
    """Without a sequel, it says where the file is, and adds the tip."""

    def make_and_file(task: Task) -> Filed:
        picture = make(task)
        task.check()
        path = unused_path(context.folders.pictures / name)
        write_atomically(path, picture.data)
        return Filed(path, f"Saved{f' ({picture.note})' if picture.note else ''} as {path}")

    def announce(filed: Filed) -> None:
        context.notify(filed.whereabouts + tip)
        context.sound("choose")

    words = f"Making the {Path(name).suffix[1:].upper()}"
    return Push(ProgressDialog(context, words, make_and_file, then or announce))


def file_page(context: Context, name: str, page: Page, then: Sequel) -> Transition:
    paper = chosen_paper(context)
    return file_picture(context, name, lambda _: Picture(pdf_of(page), paper.value), then)


def print_file(context: Context, filed: Filed) -> Transition:
    def send(_: Task) -> str:
        return context.system.print(filed.path)

    def sent(outcome: str) -> None:
        context.notify(f"{outcome} {filed.whereabouts}")

    def refused(error: GameError) -> None:
        context.complain(f"{error} {filed.whereabouts}")

    return Push(ProgressDialog(context, "Calling the printer", send, sent, refused))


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
