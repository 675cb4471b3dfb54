"""The Classroom's first screen: one large grid, on which the cells are entered."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.base.assets import asset_path
from game.board.cells import draw_grid
from game.board.cursor import Cursor
from game.board.view import Viewport
from game.commands import table as cmd
from game.life.cells import Cells
from game.life.geometry import Box
from game.modes.classroom import BOX, PLACES, Grid, Room, explain
from game.modes.lessons.course import Course
from game.modes.lessons.lesson_file import load_lessons
from game.scenes.classroom.captions import caption_metrics, draw_caption, fitting
from game.scenes.classroom.frame_picture import draw_neighborhood
from game.scenes.classroom.lesson_list import LessonList
from game.scenes.classroom.room_scene import BUTTON_COLUMNS, Aids, RoomScene, sentence_room
from game.scenes.classroom.side_by_side import CompareScene, PredictScene
from game.ui.canvas import Canvas, Pointer
from game.ui.context import Context
from game.ui.font import wrapped
from game.ui.frames import draw_button
from game.ui.hints import MOVE_CURSOR, Hints
from game.ui.metrics import Metrics
from game.ui.scene import Push
from game.ui.transitions import Bindings, Perform, Pop, Transition

INSTRUCTIONS = "Click cells to make them live, or empty again. Then press Done, or right-click."
# The card has at least so many plain columns, and at most so many of a caption.
CARD_COLUMNS = 18
CARD_CAPTION_COLUMNS = 16
GLIDER = Cells.from_picture(".*. ..* ***").points()
GLIDER_BOX = Box(-1, -1, 5, 5)
SKETCH = "Classroom"
TOOLS = cmd.EXAMPLES, cmd.COUNT_NEIGHBORS, cmd.PREDICT, cmd.CLEAR_GRID


class _Layout(NamedTuple):
    card: Rect
    view: Viewport
    buttons: Rect


def _layout(metrics: Metrics) -> _Layout:
    """The grid is as large as can be, and the card takes the width that is left."""
    column = metrics.column
    area = metrics.body.inflate(-2 * column, -6 * metrics.scale)
    area.height -= sentence_room(metrics).height
    shared = area.width - (BUTTON_COLUMNS + 2) * column
    side = min(area.height, shared - CARD_COLUMNS * column)
    widest = max(CARD_COLUMNS * column, CARD_CAPTION_COLUMNS * caption_metrics(metrics).column)
    width = min(shared - side, widest)
    left = area.left + (shared - side + width) // 2 + column
    view = Viewport.filling(Rect(left, area.centery - side // 2, side, side), BOX)
    card = view.area.move_to(width=width, right=view.area.left - column)
    return _Layout(
        card, view, view.area.move_to(width=BUTTON_COLUMNS * column, left=view.area.right + column)
    )


class EntryScene(RoomScene):
    name = "classroom"
    groups = ("entry", "moves", "exercise", "classroom", "worksheet", "cursor")

    def __init__(self, context: Context) -> None:
        grids = [frozenset(cells).intersection(PLACES) for cells in context.sketches.versions(SKETCH)]
        super().__init__(context, Room(grids), Aids(Cursor.within(BOX)))
        self._emptied = any(grids) and not grids[-1]
        # The lessons are read when they are first opened.
        self._course: Course | None = None
        # Whether a lesson was left in order to try its cells here.
        self._trying = False

    def bindings(self) -> Bindings:
        return {
            **super().bindings(),
            cmd.LESSONS: self.open_lessons,
            cmd.END_ENTRY: self.end_entry,
            cmd.CLEAR_GRID: self.clear_grid,
            cmd.PREDICT: lambda: Push(PredictScene(self.context, self.room, self.aids)),
        }

    def open_lessons(self) -> Transition:
        self._course = self._course or Course(load_lessons(asset_path("lessons")))
        resuming, self._trying = self._trying, False
        return Push(LessonList(self.context, self._course, self._try_out, resuming))

    def _try_out(self, grid: Grid | None) -> None:
        if grid is None:
            return
        if self.sheet.newest not in (grid, frozenset()):
            self.context.notify("Ctrl+Z brings back the cells that were here")
        self.begin(grid)
        self._trying = True

    def entered(self) -> None:
        if self._emptied:
            self.context.notify("Ctrl+Z brings back the cells that were here")

    def removed(self) -> None:
        self._keep_grids()

    def hand_in_sketches(self) -> None:
        grids, self.room.replaced = [*self.room.replaced, self.sheet.generations[0]], []
        self.context.sketches.add(SKETCH, [tuple(sorted(grid)) for grid in grids])

    def _keep_grids(self) -> None:
        self.hand_in_sketches()
        self.context.write_sketches()

    def leave_classroom(self) -> Transition:
        return Pop()

    def views(self) -> Sequence[Viewport]:
        return (_layout(self.context.metrics).view,)

    def pointer(self, event: Pointer) -> Transition | None:
        if event.kind == "press" and event.button == "right":
            return Perform(cmd.END_ENTRY)
        return super().pointer(event)

    def clear_grid(self) -> None:
        way_back = ". Ctrl+Z brings the cells back" if self.sheet.newest else ""
        self.begin(frozenset())
        self.context.notify(f"The grid is clear{way_back}")

    def report_undo(self, moved: bool, done: str, refused: str) -> None:
        super().report_undo(moved, done, refused)
        self.aids.pointing &= not moved

    def end_entry(self) -> Transition:
        self.aids.pointing = False
        if not self.sheet.example:
            self._keep_grids()
        return Push(CompareScene(self.context, self.room, self.aids))

    def revealed(self) -> None:
        self.begin(self.sheet.newest, self.sheet.example)

    def hints(self) -> Hints:
        return (cmd.LESSONS, MOVE_CURSOR, cmd.TOGGLE, cmd.END_ENTRY, *TOOLS, cmd.HELP, cmd.BACK)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        card, view, buttons = _layout(canvas.metrics)
        self.draw_counts(canvas, view)
        if self.aids.counting:
            draw_neighborhood(canvas, view, self.cursor.cell)
        self._draw_invitation(canvas, card)
        below = sentence_room(canvas.metrics)
        if self.aids.pointing and self.sheet.newest:
            draw_caption(canvas, explain(self.sheet.newest, self.cursor.cell), below, canvas.theme.hot)
        else:
            draw_caption(canvas, INSTRUCTIONS, below)
        self.draw_buttons(canvas, buttons, cmd.END_ENTRY, (*TOOLS, cmd.UNDO_MOVE, cmd.PREVIEW_WORKSHEET))

    def _invitation(self) -> tuple[str, str]:
        """Where the class is in the lessons, and the words on the button."""
        course = self._course
        if not course or not course.begun:
            return "New to Life?", "Start"
        if course.finished:
            return "All done!", "Look again"
        number = course.number + 1
        return (f"To lesson {number}?", "Go back") if self._trying else (f"At lesson {number}.", "Go on")

    def _lesson_keys(self) -> str:
        if self.context.using_pad:
            return "Press RB."
        return f"Press {self.context.keymap.label(cmd.LESSONS)}, or F5\non a clicker."

    def _draw_invitation(self, canvas: Canvas, card: Rect) -> None:
        """The way to the lessons: a card that is all one button."""
        theme, click = canvas.theme, partial(Perform, cmd.LESSONS)
        canvas.plate(card, theme.panel, theme.hot, 2 * canvas.scale)
        canvas.zone(card, click)
        inside, line = (
            card.inflate(-2 * canvas.column, -2 * canvas.column),
            caption_metrics(canvas.metrics).line,
        )
        heading = inside.move_to(height=2 * canvas.line)
        canvas.label("Lessons", heading, theme.hot, "center", 2)
        button = inside.move_to(height=line + 4 * canvas.scale, bottom=inside.bottom)
        news, words = self._invitation()
        draw_button(fitting(canvas, words, button), button, words, click)
        text = f"{news}\n{self._lesson_keys()}"
        lettering = fitting(canvas, text, inside.move_to(height=3 * line))
        height = len(wrapped(text, inside.width // lettering.column)) * lettering.line
        about = inside.move_to(height=height, bottom=button.top - canvas.column // 2)
        lettering.paragraph(text, about, align="center")
        between = Rect(inside.left, heading.bottom, inside.width, about.top - heading.bottom)
        picture = Viewport.filling(between.inflate(0, -canvas.line), GLIDER_BOX)
        draw_grid(canvas, picture, (GLIDER, theme.good))
