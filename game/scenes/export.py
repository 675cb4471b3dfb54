"""The pictures and pages of a game, and the menu that offers them."""

from functools import cached_property, partial

from pygame import Rect

from game.base.errors import GameError
from game.base.jobs import Job
from game.base.numbers import brief, counted
from game.commands import table as cmd
from game.export.kinds import WORKSHEET, make_picture
from game.export.pdf.worksheet import Worksheet
from game.export.subject import Subject
from game.life.geometry import Box
from game.render.cube import Angle
from game.scenes.filing import chosen_paper, file_picture, folder_row, paper_row, print_file
from game.scenes.worksheet import Preview, WorksheetScene, draw_with_preview
from game.sim.simulation import Simulation
from game.storage.paths import file_stem
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.dialogs import ProgressDialog
from game.ui.hints import CHANGE, MOVE_IN_MENU, Hint, Hints
from game.ui.menu import Choice, Heading, Item, Menu, MenuScene, Row, RowClick, cycled
from game.ui.scene import Push
from game.ui.transitions import Action, Bindings, Perform, Pop, Transition

# 0 leaves it to the pattern.
GIF_SPEEDS = (0, 1, 2, 3, 4, 5, 8, 10, 12, 15, 20, 25, 30, 40, 50)
GIF_CELL_SIZES = (0, 1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24, 32, 48, 64)
GIF_HELP = "An animation of one period, if there is one"


def export_game(
    context: Context,
    sim: Simulation,
    selection: Box | None,
    ending: str,
    printing: bool = False,
    angle: Angle | None = None,
) -> Transition:
    """The selection if there is one, else the game. The ending is one that `make_picture` takes."""
    subject, paper = (
        Subject.of(sim, context.palette, selection, context.settings.icons),
        chosen_paper(context),
    )
    subject = subject._replace(angle=angle or subject.angle)
    if ending == ".gif":
        cell_size = 0 if sim.world.matrix.depth else context.settings.gif_cell_size
        subject = subject._replace(speed=context.settings.gif_speed, cell_size=cell_size)
    stem = f"{file_stem(subject.name or 'life')} gen {brief(sim.generation).replace(',', '')}"
    then = partial(print_file, context) if printing else None
    tip = _gif_tip(context) if ending == ".gif" else ""
    return file_picture(
        context, stem + ending, lambda task: make_picture(subject, ending, task, paper), then, tip
    )


def _gif_tip(context: Context) -> str:
    """Its key asks nothing, so this is where a player learns that there is a choice."""
    menu, settings = (context.keymap.label(command) for command in (cmd.EXPORT_MENU, cmd.GIF_SETTINGS))
    return f" (for speed and cell size: {menu}, then {settings})"


def _gif_speed(context: Context) -> str:
    speed = context.settings.gif_speed
    return f"{counted(speed, 'generation')} a second" if speed else "Automatic"


def _gif_cell_size(context: Context) -> str:
    size = context.settings.gif_cell_size
    return counted(size, "pixel") if size else "Automatic"


class GifMenu(MenuScene):
    name = "gif"
    enter_starts = True

    def __init__(self, context: Context, save: Action) -> None:
        def turn_speed(steps: int) -> None:
            context.change_settings(gif_speed=cycled(GIF_SPEEDS, context.settings.gif_speed, steps))

        def turn_size(steps: int) -> None:
            context.change_settings(
                gif_cell_size=cycled(GIF_CELL_SIZES, context.settings.gif_cell_size, steps)
            )

        kept = "It holds for later GIFs too"
        rows: list[Row] = [
            Item("Save a GIF", lambda: Pop(save()), GIF_HELP, "G"),
            Choice("Speed", partial(_gif_speed, context), turn_speed, kept),
            Choice("Cell size", partial(_gif_cell_size, context), turn_size, kept),
        ]
        super().__init__(context, "GIF speed and cell size", rows)
        self.menu.mark(1)

    def hints(self) -> Hints:
        return (MOVE_IN_MENU, CHANGE, Hint(cmd.CHOOSE, "Save"), cmd.BACK)


class ExportRows(Menu):
    """The way to the GIF's settings lies in a gap. As a row, it would move those that replays count on."""

    def draw(self, canvas: Canvas, area: Rect, click: RowClick, pitch: int = 0) -> None:
        super().draw(canvas, area, click, pitch)
        height, theme = pitch or canvas.line, canvas.theme
        gap = area.move_to(top=area.top + (len(self.rows) - 2) * height, height=height)
        if canvas.zone(gap, partial(Perform, cmd.GIF_SETTINGS)):
            canvas.outline(gap, theme.hot)
        words = gap.inflate(-2 * canvas.column, 0)
        canvas.label("  Its speed and cell size…", words, theme.accent)
        canvas.label("S", words, theme.hot, "right")


class ExportMenu(MenuScene):
    name = "export"
    groups = ("menu", "worksheet", "gif")

    def __init__(self, context: Context, sim: Simulation, selection: Box | None) -> None:
        self.sim, self.selection = sim, selection
        self.worksheet = False
        self._subject = Subject.of(sim, context.palette, selection)
        key = context.keymap.label
        png, gif = partial(self._export, ".png"), partial(self._export, ".gif")
        rows: list[Row] = [
            Item("Print", partial(self._page, True), "Save a PDF, and send it to the printer", "P"),
            Item("Save a PDF", partial(self._page, False), "Black on white, to print later", "D"),
            paper_row(context),
            Choice("Form", self._form, self._turn_form, "A worksheet adds an empty grid to fill in"),
            Heading(),
            Item("Save a PNG", png, "A picture in the palette's colors", "N", key(cmd.EXPORT_PNG)),
            Item("Save a GIF", gif, GIF_HELP, "G", key(cmd.EXPORT_GIF)),
            Heading(),
            folder_row(context),
        ]
        super().__init__(context, "Print or export the selection" if selection else "Print or export", rows)
        self.menu = ExportRows(rows)

    def bindings(self) -> Bindings:
        return {
            **super().bindings(),
            cmd.PREVIEW_WORKSHEET: self._open_worksheet,
            cmd.GIF_SETTINGS: lambda: Push(GifMenu(self.context, partial(self._export, ".gif"))),
        }

    def _form(self) -> str:
        return "Worksheet" if self.worksheet else "This generation"

    def _turn_form(self, _: int) -> None:
        self.worksheet = not self.worksheet

    def _page(self, printing: bool) -> Transition:
        return self._export(WORKSHEET if self.worksheet else ".pdf", printing)

    def _export(self, ending: str, printing: bool = False) -> Transition:
        return Pop(export_game(self.context, self.sim, self.selection, ending, printing))

    @cached_property
    def _preview(self) -> Job[Preview]:
        """On a worker, since it takes time to find the pattern in a large world."""
        return Job(lambda _: Preview(Worksheet.of(self._subject)))

    def _open_worksheet(self) -> Transition:
        def show(preview: Preview) -> Transition:
            return Push(WorksheetScene(self.context, preview.sheet))

        job = self._preview
        return Push(ProgressDialog(self.context, "Making the worksheet", lambda _: job.result(), show))

    def _shown(self) -> Preview | None:
        """Once that form is chosen. If the game makes no worksheet, printing says why."""
        try:
            return self._preview.result() if self.worksheet and self.context.finished(self._preview) else None
        except GameError:
            return None

    def frame_key(self) -> object:
        return self._shown()

    def hints(self) -> Hints:
        *moving, back = super().hints()
        return *moving, Hint(cmd.PREVIEW_WORKSHEET, "Worksheet with answers"), back

    def draw(self, canvas: Canvas) -> None:
        if preview := self._shown():
            draw_with_preview(canvas, self, preview, partial(Perform, cmd.PREVIEW_WORKSHEET))
        else:
            super().draw(canvas)
