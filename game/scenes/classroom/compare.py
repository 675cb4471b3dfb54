"""The current generation on the left, and the next on the right."""

from game.board.cells import draw_grid
from game.board.marks import draw_signs
from game.commands import table as cmd
from game.modes.classroom import Grid, explain
from game.scenes.classroom.predict import PredictScene
from game.scenes.classroom.room_scene import RoomScene
from game.ui.canvas import Canvas
from game.ui.scene import Push
from game.ui.transitions import Bindings, Pop, Transition
from game.ui.widgets.frames import draw_page
from game.ui.widgets.hints import Hints

POINT = "Point at a cell to see why it lives or dies."


class CompareScene(RoomScene):
    name = "compare"
    groups = ("compare", "exercise", "classroom", "cursor")

    def bindings(self) -> Bindings:
        return {
            **super().bindings(),
            cmd.GO: self.go,
            cmd.GO_BACK: self.go_back,
            cmd.MARK_CHANGES: self.mark_changes,
            cmd.CHANGE_CELLS: self.change_cells,
            cmd.PREDICT: lambda: Push(PredictScene(self.context, self.room, self.aids)),
        }

    def toggle(self) -> None:
        """Cells are only pointed at here."""
        self.aids.pointing = True

    @property
    def shown(self) -> Grid:
        return self.sheet.generations[max(0, self.sheet.generation - 1)]

    def go(self) -> None:
        self.room.advance()
        self.context.sound("move")

    def go_back(self) -> None:
        if self.sheet.generation:
            self.room.advance(-1)
        else:
            self.context.notify("This is the start")

    def mark_changes(self) -> None:
        self.aids.marking = not self.aids.marking
        self.context.sound("toggle")

    def change_cells(self) -> Transition:
        self.begin(self.shown, self.sheet.lesson)
        return Pop()

    def back(self) -> Transition:
        """Back to the cells as they were entered."""
        self.rewind()
        return Pop()

    def hints(self) -> Hints:
        return (
            cmd.GO,
            cmd.COUNT_NEIGHBORS,
            cmd.MARK_CHANGES,
            cmd.PREDICT,
            cmd.LESSONS,
            cmd.CHANGE_CELLS,
            cmd.LEAVE_CLASSROOM,
            cmd.HELP,
            cmd.BACK,
        )

    def _sentence(self) -> str:
        if self.aids.pointing:
            return explain(self.shown, self.cursor.cell)
        if self.sheet.lesson:
            return self.sheet.lesson.words
        if not self.sheet.generation:
            return "Press Go to see the next generation."
        if self.sheet.newest == self.shown or not self.sheet.newest:
            return "Nothing changes any more." if self.sheet.newest else "No cell is left alive."
        return POINT

    def draw(self, canvas: Canvas) -> None:
        theme, (left, right) = canvas.theme, self.views()
        before, after = self.shown, self.sheet.newest if self.sheet.generation else frozenset()
        born, dying = (after - before, before - after) if self.sheet.generation else (after, after)
        draw_page(
            canvas,
            self.room.mode.title(self.sheet),
            f"× {len(dying)} die   + {len(born)} born" if self.sheet.generation else "",
        )
        if not self.aids.marking:
            born = dying = frozenset()
        draw_grid(canvas, left, (before, theme.text), (dying, theme.bad))
        draw_signs(canvas, left, () if self.aids.counting else dying, "cross", theme.ground)
        self.draw_counts(canvas, left)
        draw_grid(canvas, right, (after, theme.text), (born, theme.good))
        draw_signs(canvas, right, born, "plus", theme.ground)
        now = max(0, self.sheet.generation - 1)
        captions = (
            f"Now: generation {now}",
            f"Next: generation {now + 1}" if self.sheet.generation else "Next: press Go",
        )
        buttons = self.draw_pair(
            canvas, captions, self._sentence(), theme.hot if self.aids.pointing else None
        )
        self.draw_buttons(
            canvas,
            buttons,
            cmd.GO,
            (cmd.GO_BACK, cmd.COUNT_NEIGHBORS, cmd.MARK_CHANGES, cmd.PREDICT, cmd.LESSONS, cmd.CHANGE_CELLS),
        )
