"""Makes a picture on a worker, files it, perhaps prints it, and tells the player where it went."""

from collections.abc import Callable
from pathlib import Path

from game.base.errors import GameError
from game.base.jobs import Task
from game.base.numbers import brief
from game.export.kinds import make_picture
from game.export.pdf.paper import Paper, paper_named
from game.export.pdf.worksheet import worksheet_pdf
from game.export.subject import Picture, Subject
from game.life.cells import Cells
from game.life.geometry import Box
from game.render.lens import Angle
from game.scenes.game.stage import Stage
from game.storage.files import write_atomically
from game.storage.names import file_stem, unused_path
from game.ui.context import Context
from game.ui.transitions import Push, Transition
from game.ui.working import Working


def chosen_paper(context: Context) -> Paper:
    return paper_named(context.settings.paper)


def export_game(stage: Stage, ending: str, printing: bool = False, angle: Angle | None = None) -> Transition:
    """The selection if there is one, else the game. The ending is one that `make_picture` takes."""
    context = stage.context
    subject, paper = Subject.of(stage.sim, context.palette, stage.selection), chosen_paper(context)
    subject = subject._replace(angle=angle or subject.angle)
    stem = f"{file_stem(subject.name or 'life')} gen {brief(stage.sim.generation).replace(',', '')}"
    return _deliver(context, stem + ending, lambda task: make_picture(subject, ending, task, paper), printing)


def print_worksheet(context: Context, cells: Cells, box: Box, generation: int = 0) -> Transition:
    """For the Classroom: these cells under Conway's rule, beside an empty grid."""
    paper = chosen_paper(context)

    def make(_: Task) -> Picture:
        return Picture(worksheet_pdf(cells, box, paper, generation=generation), paper.value)

    return _deliver(context, "worksheet.pdf", make, printing=True)


def _deliver(context: Context, name: str, make: Callable[[Task], Picture], printing: bool) -> Transition:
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
        context.notify(whereabouts)
        context.sound("choose")
        return None

    return Push(Working(context, f"Making the {Path(name).suffix[1:].upper()}", make_and_file, filed))


def _print(context: Context, path: Path, whereabouts: str) -> Transition:
    def sent(outcome: str) -> None:
        context.notify(f"{outcome} {whereabouts}")

    def refused(error: GameError) -> None:
        context.complain(f"{error} {whereabouts}")

    return Push(Working(context, "Calling the printer", lambda _: context.system.print(path), sent, refused))
