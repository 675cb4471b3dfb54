"""The exercise: the pupil fills in the next generation, and has it marked."""

from collections.abc import Sequence

from game.life.geometry import Point
from game.modes.classroom.grid import Grid, Marking, explain
from game.modes.classroom.room import Room
from game.scenes.classroom.room_scene import RoomScene
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.transitions import Pop, Transition
from game.ui.widgets.frames import draw_page
from game.ui.widgets.hints import Hint

TASK = "On the right, click every cell that will be alive next. Then press Check."


class PredictScene(RoomScene):
    name = "predict"
    contexts = ("predict", "classroom", "cursor")

    def __init__(self, context: Context, room: Room) -> None:
        super().__init__(context, room)
        self.answer: Grid = room.predictions.pop(self.shown, frozenset())
        self.marking: Marking | None = None

    def clicked(self, cell: Point, view: int) -> None:
        if view == 1:
            self.answer, self.marking = self.answer ^ {cell}, None
            self.context.sound("toggle")

    def back(self) -> Transition:
        if self.marking is None:
            self.room.predictions[self.shown] = self.answer
        return Pop()

    def check_answer(self) -> None:
        if self.marking is None:
            self.marking, self.room.pointing = Marking.of(self.shown, self.answer), False
            self.context.sound("medal" if self.marking.perfect else "error")
        else:
            self.room.advance()
            self.answer, self.marking = frozenset(), None

    def hints(self) -> Sequence[str | Hint]:
        checking = Hint("check_answer", "Next" if self.marking else "Check")
        return (Hint("move_right", "Move", "←↑↓→"), "toggle", checking, "count_neighbors", "help", "back")

    def state(self) -> dict[str, object]:
        marks = {name: len(cells) for name, cells in self.marking._asdict().items()} if self.marking else {}
        return {**super().state(), **marks}

    def _sentence(self) -> str:
        if self.marking is None:
            return TASK
        if self.room.pointing:
            return explain(self.shown, self.room.cursor)
        if self.marking.perfect:
            return "★ Every cell is right! Press Next to predict another generation. ★"
        return "Not quite. Point at a × or a □ to see why, or click it to put it right."

    def draw(self, canvas: Canvas) -> None:
        room, theme, marking, (left, right) = self.room, canvas.theme, self.marking, self.grids()
        score = (
            f"✓ {len(marking.right)} right  □ {len(marking.missed)} missed  × {len(marking.extra)} wrong"
            if marking
            else ""
        )
        draw_page(canvas, "Predict the next generation", score)
        left.draw(canvas, self.shown)
        right.draw(canvas, self.answer)
        if room.counting:
            left.write_counts(canvas, self.shown)
        if marking:
            right.paint(canvas, marking.right, theme.good)
            right.mark(canvas, marking.right, "tick", theme.ground)
            right.paint(canvas, marking.extra, theme.bad)
            right.mark(canvas, marking.extra, "cross", theme.ground)
            right.mark(canvas, marking.missed, "ring", theme.accent)
        else:
            right.point_at(canvas, room.cursor, with_neighbors=False)
        captions = f"Now: generation {room.generation}", "Your prediction"
        color = theme.good if marking and marking.perfect else None
        buttons = self.draw_pair(canvas, captions, self._sentence(), color)
        others = ("count_neighbors", "worksheet", "back")
        self.draw_buttons(canvas, buttons, "check_answer", others, "Next" if marking else "Check")
