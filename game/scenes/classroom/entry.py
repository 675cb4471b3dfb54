"""The Classroom's first screen: one large grid, on which the cells are entered."""

from collections.abc import Sequence

from pygame import Rect

from game.life.geometry import Point
from game.modes.classroom.grid import PLACES, explain
from game.modes.classroom.room import Room
from game.scenes.classroom.compare import CompareScene
from game.scenes.classroom.grid_view import GridView
from game.scenes.classroom.predict import PredictScene
from game.scenes.classroom.room_scene import BUTTON_COLUMNS, RoomScene
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.pointer import Pointer
from game.ui.transitions import Perform, Pop, Push, Transition
from game.ui.widgets.frames import draw_page
from game.ui.widgets.hints import Hint

INSTRUCTIONS = "Click cells to make them live, or empty again.\n\nThen press Done, or right-click."
WORDS_COLUMNS = 18
SKETCH = "Classroom"


class EntryScene(RoomScene):
    name = "classroom"
    contexts = ("entry", "exercise", "classroom", "cursor")

    def __init__(self, context: Context) -> None:
        grids = [frozenset(cells).intersection(PLACES) for cells in context.sketches.versions(SKETCH)]
        super().__init__(context, Room(grids))
        self._emptied = any(grids) and not grids[-1]

    def entered(self) -> None:
        if self._emptied:
            self.context.notify("Ctrl+Z brings back the cells that were here")

    def removed(self) -> None:
        self._keep_grids()

    def hand_in_sketches(self) -> None:
        grids, self.room.replaced = [*self.room.replaced, self.room.generations[0]], []
        self.context.sketches.add(SKETCH, [tuple(sorted(grid)) for grid in grids])

    def _keep_grids(self) -> None:
        self.hand_in_sketches()
        self.context.write_sketches()

    def leave_classroom(self) -> Transition:
        return Pop()

    def grids(self) -> Sequence[GridView]:
        metrics = self.context.metrics
        area = metrics.body.inflate(-2 * metrics.column, -4 * metrics.scale)
        beside = (WORDS_COLUMNS + BUTTON_COLUMNS + 2) * metrics.column
        side = min(area.height, area.width - beside)
        left = area.left + (area.width - beside - side) // 2 + (WORDS_COLUMNS + 1) * metrics.column
        return (GridView.filling(Rect(left, area.centery - side // 2, side, side)),)

    def clicked(self, cell: Point, view: int) -> None:
        self.room.toggle(cell)
        self.context.sound("toggle")

    def pointer(self, event: Pointer) -> Transition | None:
        if event.kind == "press" and event.button == "right":
            return Perform("end_entry")
        return super().pointer(event)

    def clear_grid(self) -> None:
        way_back = ". Ctrl+Z brings the cells back" if self.room.newest else ""
        self.room.begin(frozenset())
        self.context.notify(f"The grid is clear{way_back}")

    def undo_entry(self) -> None:
        self.context.notify("Undone" if self.room.undo() else "Nothing to undo")

    def redo_entry(self) -> None:
        self.context.notify("Redone" if self.room.redo() else "Nothing to redo")

    def end_entry(self) -> Transition:
        self.room.pointing = False
        if not self.room.lesson:
            self._keep_grids()
        return Push(CompareScene(self.context, self.room))

    def predict(self) -> Transition:
        return Push(PredictScene(self.context, self.room))

    def revealed(self) -> None:
        self.room.begin(self.room.newest, self.room.lesson)

    def hints(self) -> Sequence[str | Hint]:
        moving = Hint("move_right", "Move", "←↑↓→")
        return (
            moving,
            "toggle",
            "end_entry",
            "lessons",
            "count_neighbors",
            "predict",
            "clear_grid",
            "help",
            "back",
        )

    def draw(self, canvas: Canvas) -> None:
        draw_page(canvas, self.title, f"Live cells: {len(self.room.newest)}")
        (view,), room = self.grids(), self.room
        view.draw(canvas, room.newest)
        if room.counting:
            view.write_counts(canvas, room.newest)
        view.point_at(canvas, room.cursor, with_neighbors=room.counting)
        words = Rect(0, view.rect.top, WORDS_COLUMNS * canvas.column, view.rect.height)
        words.right = view.rect.left - canvas.column
        words.top = canvas.paragraph(INSTRUCTIONS, words).bottom + canvas.line
        if room.pointing and room.newest:
            canvas.paragraph(explain(room.newest, room.cursor), words, canvas.theme.hot)
        buttons = Rect(
            view.rect.right + canvas.column, view.rect.top, BUTTON_COLUMNS * canvas.column, view.rect.height
        )
        others = "lessons", "count_neighbors", "predict", "clear_grid", "undo_entry", "worksheet"
        self.draw_buttons(canvas, buttons, "end_entry", others)
