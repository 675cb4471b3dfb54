"""What the Classroom's three screens share."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.commands.table import COMMANDS
from game.life.cells import Cells
from game.life.geometry import Point
from game.modes.classroom.grid import BOX, SIDE, Grid
from game.modes.classroom.lessons import LESSONS, Lesson
from game.modes.classroom.room import Room
from game.render.color import RGB
from game.scenes.classroom.grid_view import GridView
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.menu_scene import MenuScene
from game.ui.pointer import Pointer
from game.ui.scene import Scene
from game.ui.transitions import Perform, Pop, Push, Transition
from game.ui.widgets.frames import draw_button
from game.ui.widgets.hints import plain_label
from game.ui.widgets.menu import Item

# Go is green and Exit is red in every palette.
GO_GREEN = (0, 150, 0)
EXIT_RED = (190, 0, 0)
BUTTON_COLUMNS = 11


class RoomScene(Scene):
    """A subclass gives its `grids`, and what a click on a cell does."""

    def __init__(self, context: Context, room: Room) -> None:
        super().__init__(context)
        self.room = room

    def grids(self) -> Sequence[GridView]:
        """Two side by side, with room for buttons between them and for a sentence below."""
        metrics = self.context.metrics
        area = metrics.body.inflate(-metrics.column, -3 * metrics.line).move(0, -metrics.line // 2)
        width = (area.width - (BUTTON_COLUMNS + 2) * metrics.column) // 2
        side = min(width, area.height)
        left = Rect(area.left + width - side, area.centery - side // 2, side, side)
        return GridView.filling(left), GridView.filling(left.move_to(left=area.right - width))

    @property
    def shown(self) -> Grid:
        """The generation whose cells are counted and explained."""
        return self.room.newest

    def clicked(self, cell: Point, view: int) -> None:
        """A left click on a cell of that grid."""

    def toggle(self) -> None:
        self.room.pointing = True
        self.clicked(self.room.cursor, len(self.grids()) - 1)

    def move(self, dx: int, dy: int) -> None:
        x, y = self.room.cursor
        self.room.cursor = min(max(x + dx, 0), SIDE - 1), min(max(y + dy, 0), SIDE - 1)
        self.room.pointing = True

    def pointer(self, event: Pointer) -> Transition | None:
        self.room.pointing = False
        for index, view in enumerate(self.grids()):
            if cell := view.cell_at(event.position):
                self.room.cursor, self.room.pointing = cell, True
                if event.kind == "press" and event.button == "left":
                    self.clicked(cell, index)
        return None

    def count_neighbors(self) -> None:
        self.room.counting = not self.room.counting
        self.context.sound("toggle")

    def worksheet(self) -> Transition:
        from game.scenes.export.delivery import print_worksheet

        return print_worksheet(self.context, Cells.from_points(self.shown), BOX)

    def lessons(self) -> Transition:
        rows = [
            Item(f"{number} {lesson.title}", partial(self._teach, lesson), lesson.words, str(number))
            for number, lesson in enumerate(LESSONS, 1)
        ]
        return Push(MenuScene(self.context, "Lessons", rows))

    def _teach(self, lesson: Lesson) -> Transition:
        if self.room.generations[0] and not self.room.lesson:
            self.context.notify("The lesson takes the place of your cells. Esc and Ctrl+Z bring them back")
        self.room.begin(lesson.grid, lesson)
        return Pop(Perform("end_entry"))

    def leave_classroom(self) -> Transition:
        """Through every screen beneath, and with the cells as they were entered."""
        self.room.rewind()
        return Pop(Perform("leave_classroom"))

    def frame_key(self) -> object:
        return None

    def state(self) -> dict[str, object]:
        room = self.room
        return {"generation": room.generation, "population": len(room.newest), "matrix": f"{SIDE}x{SIDE}"}

    def draw_buttons(
        self, canvas: Canvas, area: Rect, main: str, others: Sequence[str], words: str = ""
    ) -> None:
        """From the top: the green button, the small ones, and the red one."""
        gap = area.height // 40
        small = min(3 * canvas.line // 2, (area.height * 3 // 5) // max(1, len(others)) - gap)
        large = min(3 * canvas.line, (area.height - len(others) * (small + gap) - gap) // 2)

        def button(command: str, top: int, height: int, color: RGB | None = None, label: str = "") -> None:
            label = label or plain_label(COMMANDS[command].label)
            size = 2 if color and 2 * len(label) * canvas.column < area.width else 1
            lit = {"count_neighbors": self.room.counting, "mark_changes": self.room.marking}.get(
                command, False
            )
            rect = Rect(area.left, top, area.width, height)
            draw_button(canvas, rect, label, partial(Perform, command), lit, color, size)

        button(main, area.top, large, GO_GREEN, words)
        first = area.centery - (len(others) * (small + gap) - gap) // 2
        for index, command in enumerate(others):
            button(command, first + index * (small + gap), small)
        button("leave_classroom", area.bottom - large, large, EXIT_RED)

    def draw_pair(
        self, canvas: Canvas, captions: tuple[str, str], sentence: str, color: RGB | None = None
    ) -> Rect:
        """All but the cells of a two-grid screen. Gives the room for buttons."""
        left, right = self.grids()
        for view, caption in zip((left, right), captions, strict=True):
            above = Rect(
                view.rect.left, view.rect.top - canvas.line - canvas.scale, view.rect.width, canvas.line
            )
            canvas.label(caption, above, canvas.theme.accent, "center")
            if self.room.pointing:
                view.point_at(canvas, self.room.cursor, with_neighbors=view is left)
        below = Rect(canvas.column, left.rect.bottom + 2 * canvas.scale, 0, 2 * canvas.line)
        canvas.paragraph(
            sentence, below.move_to(width=canvas.metrics.width - 2 * canvas.column), color, "center"
        )
        between = Rect(0, left.rect.top, BUTTON_COLUMNS * canvas.column, left.rect.height)
        return between.move_to(centerx=canvas.metrics.window.centerx)

    @property
    def title(self) -> str:
        return f"Classroom: {self.room.lesson.title}" if self.room.lesson else "Classroom"
