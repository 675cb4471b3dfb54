"""The Classroom's first screen: one large grid, on which the cells are entered."""

from collections.abc import Sequence

from pygame import Rect

from game.board.cursor import Cursor
from game.board.view import Viewport
from game.commands import table as cmd
from game.modes.classroom import BOX, PLACES, Room, explain
from game.scenes.classroom.room_scene import BUTTON_COLUMNS, Aids, RoomScene
from game.scenes.classroom.side_by_side import CompareScene, PredictScene
from game.ui.canvas import Canvas, Pointer
from game.ui.context import Context
from game.ui.hints import MOVE_CURSOR, Hints
from game.ui.scene import Push
from game.ui.transitions import Bindings, Perform, Pop, Transition

INSTRUCTIONS = "Click cells to make them live, or empty again.\n\nThen press Done, or right-click."
WORDS_COLUMNS = 18
SKETCH = "Classroom"
TOOLS = cmd.LESSONS, cmd.COUNT_NEIGHBORS, cmd.PREDICT, cmd.CLEAR_GRID


class EntryScene(RoomScene):
    name = "classroom"
    groups = ("entry", "moves", "exercise", "classroom", "cursor")

    def __init__(self, context: Context) -> None:
        grids = [frozenset(cells).intersection(PLACES) for cells in context.sketches.versions(SKETCH)]
        super().__init__(context, Room(grids), Aids(Cursor.within(BOX)))
        self._emptied = any(grids) and not grids[-1]

    def bindings(self) -> Bindings:
        return {
            **super().bindings(),
            cmd.END_ENTRY: self.end_entry,
            cmd.CLEAR_GRID: self.clear_grid,
            cmd.PREDICT: lambda: Push(PredictScene(self.context, self.room, self.aids)),
        }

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
        metrics = self.context.metrics
        area = metrics.body.inflate(-2 * metrics.column, -4 * metrics.scale)
        beside = (WORDS_COLUMNS + BUTTON_COLUMNS + 2) * metrics.column
        side = min(area.height, area.width - beside)
        left = area.left + (area.width - beside - side) // 2 + (WORDS_COLUMNS + 1) * metrics.column
        return (Viewport.filling(Rect(left, area.centery - side // 2, side, side), BOX),)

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
        if not self.sheet.lesson:
            self._keep_grids()
        return Push(CompareScene(self.context, self.room, self.aids))

    def revealed(self) -> None:
        self.begin(self.sheet.newest, self.sheet.lesson)

    def hints(self) -> Hints:
        return (MOVE_CURSOR, cmd.TOGGLE, cmd.END_ENTRY, *TOOLS, cmd.HELP, cmd.BACK)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        (view,) = self.views()
        self.draw_counts(canvas, view)
        if self.aids.counting:
            self.draw_neighborhood(canvas, view)
        words = view.area.move_to(width=WORDS_COLUMNS * canvas.column, right=view.area.left - canvas.column)
        words.top = canvas.paragraph(INSTRUCTIONS, words).bottom + canvas.line
        if self.aids.pointing and self.sheet.newest:
            canvas.paragraph(explain(self.sheet.newest, self.cursor.cell), words, canvas.theme.hot)
        buttons = view.area.move_to(
            width=BUTTON_COLUMNS * canvas.column, left=view.area.right + canvas.column
        )
        self.draw_buttons(canvas, buttons, cmd.END_ENTRY, (*TOOLS, cmd.UNDO_MOVE, cmd.WORKSHEET))
