"""What the Classroom's three screens share."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from pygame import Rect

from game.board.cells import draw_digit
from game.board.cursor import Cursor, draw_cursor
from game.board.view import Viewport
from game.commands import table as cmd
from game.commands.command import Command
from game.export.pdf.worksheet import Worksheet
from game.life.cells import Cells
from game.modes.classroom import BOX, EXAMPLES, PLACES, SIDE, Example, GoTo, Grid, Room, Sheet, neighbors
from game.render.color import RGB
from game.scenes.classroom.captions import caption_metrics, draw_caption
from game.scenes.classroom.frame_picture import draw_neighborhood
from game.scenes.classroom.print_offer import offer_to_print
from game.scenes.grid import GridScene
from game.scenes.worksheet import WorksheetScene
from game.ui.canvas import Canvas, Pointer
from game.ui.context import Context
from game.ui.frames import draw_button
from game.ui.hints import plain_label
from game.ui.menu import Item, MenuScene
from game.ui.metrics import Metrics
from game.ui.scene import Push
from game.ui.transitions import Bindings, Perform, Pop, Transition

# Go is green and Exit is red in every palette.
GO_GREEN = (0, 150, 0)
EXIT_RED = (190, 0, 0)
BUTTON_COLUMNS = 11
# The room for a sentence below the grids is in whole lines.
LONGEST_SENTENCE = 96


def sentence_room(metrics: Metrics) -> Rect:
    large = caption_metrics(metrics)
    room = metrics.body.inflate(-large.column, 0)
    lines = max(2, -(-LONGEST_SENTENCE * large.column // room.width))
    return room.move_to(height=lines * large.line, bottom=room.bottom)


@dataclass
class Aids:
    """What the pupil has switched on and pointed at. It carries over from screen to screen."""

    cursor: Cursor
    # Whether the cursor is on a cell that the pupil has pointed at.
    pointing: bool = False
    counting: bool = False
    marking: bool = True


class RoomScene(GridScene[Room]):
    def __init__(self, context: Context, room: Room, aids: Aids) -> None:
        super().__init__(context, room, aids.cursor)
        self.room, self.aids = room, aids

    def bindings(self) -> Bindings:
        return {
            **super().bindings(),
            cmd.COUNT_NEIGHBORS: self.count_neighbors,
            cmd.WORKSHEET: lambda: offer_to_print(self, self.worksheet()),
            cmd.PREVIEW_WORKSHEET: lambda: Push(WorksheetScene(self.context, self.worksheet())),
            cmd.EXAMPLES: self.examples,
            cmd.LEAVE_CLASSROOM: self.leave_classroom,
        }

    @property
    def sheet(self) -> Sheet:
        return self.room.position

    def views(self) -> Sequence[Viewport]:
        """Two side by side, with room for buttons between them and for a sentence below."""
        metrics = self.context.metrics
        area = metrics.body.inflate(-metrics.column, 0)
        area.top += caption_metrics(metrics).line + metrics.scale
        area.height = sentence_room(metrics).top - area.top - 2 * metrics.scale
        width = (area.width - (BUTTON_COLUMNS + 2) * metrics.column) // 2
        side = min(width, area.height)
        left = Rect(area.left + width - side, area.centery - side // 2, side, side)
        return Viewport.filling(left, BOX), Viewport.filling(left.move_to(left=area.right - width), BOX)

    @property
    def shown(self) -> Grid:
        """The generation whose cells are counted and explained."""
        return self.sheet.newest

    def toggle(self) -> Transition | None:
        self.aids.pointing = True
        return super().toggle()

    def begin(self, grid: Grid, example: Example | None = None) -> None:
        self.room.begin(grid, example)
        self.aids.pointing = False

    def rewind(self) -> None:
        self.room.play(GoTo(0))

    def move(self, dx: int, dy: int) -> None:
        super().move(dx, dy)
        self.aids.pointing = True

    def pointer(self, event: Pointer) -> Transition | None:
        self.aids.pointing = self.cell_under(event.position) is not None
        return super().pointer(event)

    def count_neighbors(self) -> None:
        self.aids.counting = not self.aids.counting
        self.context.sound("toggle")

    def worksheet(self) -> Worksheet:
        return Worksheet(Cells.from_points(self.shown), BOX)

    def examples(self) -> Transition:
        rows = [
            Item(f"{number} {example.title}", partial(self._show, example), example.words[0], str(number))
            for number, example in enumerate(EXAMPLES, 1)
        ]
        return Push(MenuScene(self.context, "Examples", rows))

    def _show(self, example: Example) -> Transition:
        if self.sheet.generations[0] and not self.sheet.example:
            self.context.notify("The example takes the place of your cells. Esc and Ctrl+Z bring them back")
        self.begin(example.grid, example)
        return Pop(Perform(cmd.END_ENTRY))

    def leave_classroom(self) -> Transition:
        """Through every screen beneath, and with the cells as they were entered."""
        self.rewind()
        return Pop(Perform(cmd.LEAVE_CLASSROOM))

    def state(self) -> dict[str, object]:
        sheet = self.sheet
        return {"generation": sheet.generation, "population": len(sheet.newest), "matrix": f"{SIDE}x{SIDE}"}

    def draw_counts(self, canvas: Canvas, view: Viewport) -> None:
        """Each cell's number of neighbors, leaving out the empty cells that have none."""
        grid, theme = self.shown, canvas.theme
        for cell in PLACES if self.aids.counting else ():
            count = neighbors(grid, cell)
            if count or cell in grid:
                color = theme.ground if cell in grid else theme.good if count == 3 else theme.dim
                draw_digit(canvas, view, cell, count, color)

    def draw_buttons(
        self, canvas: Canvas, area: Rect, main: Command, others: Sequence[Command], words: str = ""
    ) -> None:
        """From the top: the green button, the small ones, and the red one."""
        gap = area.height // 40
        small = min(3 * canvas.line // 2, (area.height * 3 // 5) // max(1, len(others)) - gap)
        large = min(3 * canvas.line, (area.height - len(others) * (small + gap) - gap) // 2)

        lit = {cmd.COUNT_NEIGHBORS: self.aids.counting, cmd.MARK_CHANGES: self.aids.marking}

        def button(
            command: Command, top: int, height: int, color: RGB | None = None, label: str = ""
        ) -> None:
            label = label or plain_label(command.label)
            size = 2 if color and 2 * len(label) * canvas.column < area.width else 1

            rect = Rect(area.left, top, area.width, height)
            draw_button(canvas, rect, label, partial(Perform, command), lit.get(command, False), color, size)

        button(main, area.top, large, GO_GREEN, words)
        first = area.centery - (len(others) * (small + gap) - gap) // 2
        for index, command in enumerate(others):
            button(command, first + index * (small + gap), small)
        button(cmd.LEAVE_CLASSROOM, area.bottom - large, large, EXIT_RED)

    def draw_pair(
        self, canvas: Canvas, captions: tuple[str, str], sentence: str, color: RGB | None = None
    ) -> Rect:
        """All but the cells of a two-grid screen. Gives the room for buttons."""
        left, right = self.views()
        window, line = canvas.metrics.window, caption_metrics(canvas.metrics).line
        for view, caption in zip((left, right), captions, strict=True):
            above = Rect(0, 0, window.width // 2, line).move_to(midbottom=view.area.midtop)
            draw_caption(canvas, caption, above.clamp(window), canvas.theme.accent)
            if self.aids.pointing:
                if view is left:
                    draw_neighborhood(canvas, view, self.cursor.cell)
                draw_cursor(canvas, view, self.cursor.cell, lit=True)
        draw_caption(canvas, sentence, sentence_room(canvas.metrics), color)
        return left.area.move_to(width=BUTTON_COLUMNS * canvas.column, centerx=window.centerx)
