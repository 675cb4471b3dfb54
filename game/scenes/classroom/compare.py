"""The current generation on the left, and the next on the right."""

from collections.abc import Sequence

from game.modes.classroom.grid import Grid, explain
from game.scenes.classroom.predict import PredictScene
from game.scenes.classroom.room_scene import RoomScene
from game.ui.canvas import Canvas
from game.ui.transitions import Pop, Push, Transition
from game.ui.widgets.frames import draw_page
from game.ui.widgets.hints import Hint

POINT = "Point at a cell to see why it lives or dies."


class CompareScene(RoomScene):
    name = "compare"
    contexts = ("compare", "exercise", "classroom", "cursor")

    @property
    def shown(self) -> Grid:
        return self.room.generations[max(0, self.room.generation - 1)]

    def go(self) -> None:
        self.room.advance()
        self.context.sound("move")

    def go_back(self) -> None:
        if self.room.generation:
            self.room.generations.pop()
        else:
            self.context.notify("This is the start")

    def mark_changes(self) -> None:
        self.room.marking = not self.room.marking
        self.context.sound("toggle")

    def predict(self) -> Transition:
        return Push(PredictScene(self.context, self.room))

    def change_cells(self) -> Transition:
        self.room.begin(self.shown, self.room.lesson)
        return Pop()

    def back(self) -> Transition:
        """Back to the cells as they were entered."""
        self.room.rewind()
        return Pop()

    def hints(self) -> Sequence[str | Hint]:
        return (
            "go",
            "count_neighbors",
            "mark_changes",
            "predict",
            "lessons",
            "change_cells",
            "leave_classroom",
            "help",
            "back",
        )

    def _sentence(self) -> str:
        room = self.room
        if room.pointing:
            return explain(self.shown, room.cursor)
        if room.lesson:
            return room.lesson.words
        if not room.generation:
            return "Press Go to see the next generation."
        if room.newest == self.shown or not room.newest:
            return "Nothing changes any more." if room.newest else "No cell is left alive."
        return POINT

    def draw(self, canvas: Canvas) -> None:
        room, theme, (left, right) = self.room, canvas.theme, self.grids()
        before, after = self.shown, room.newest if room.generation else frozenset()
        born, dying = (after - before, before - after) if room.generation else (after, after)
        draw_page(canvas, self.title, f"× {len(dying)} die   + {len(born)} born" if room.generation else "")
        left.draw(canvas, before)
        right.draw(canvas, after)
        if room.marking:
            left.paint(canvas, dying, theme.bad)
            left.mark(canvas, frozenset() if room.counting else dying, "cross", theme.ground)
            right.paint(canvas, born, theme.good)
            right.mark(canvas, born, "plus", theme.ground)
        if room.counting:
            left.write_counts(canvas, before)
        now = max(0, room.generation - 1)
        captions = (
            f"Now: generation {now}",
            f"Next: generation {now + 1}" if room.generation else "Next: press Go",
        )
        buttons = self.draw_pair(canvas, captions, self._sentence(), theme.hot if room.pointing else None)
        self.draw_buttons(
            canvas,
            buttons,
            "go",
            ("go_back", "count_neighbors", "mark_changes", "predict", "lessons", "change_cells"),
        )
