"""The exercise: the pupil fills in the next generation, and has it marked."""

from game.base.jobs import Task
from game.board.cells import draw_grid
from game.board.marks import draw_signs
from game.commands import table as cmd
from game.modes.classroom import Grid, Marking, Predict, Room, explain
from game.scenes.classroom.room_scene import Aids, RoomScene
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.transitions import Bindings, Pop, Transition
from game.ui.widgets.frames import draw_page
from game.ui.widgets.hints import MOVE_CURSOR, Hint, Hints

TASK = "On the right, click every cell that will be alive next. Then press Check."


class PredictScene(RoomScene):
    name = "predict"
    groups = ("predict", "classroom", "cursor")

    def __init__(self, context: Context, room: Room, aids: Aids) -> None:
        super().__init__(context, room, aids)
        room.play(Predict(room.unchecked.pop(self.shown, frozenset())))
        self.marking: Marking | None = None

    def bindings(self) -> Bindings:
        return {**super().bindings(), cmd.CHECK_ANSWER: self.check_answer}

    @property
    def answer(self) -> Grid:
        return self.sheet.prediction or frozenset()

    def toggle(self) -> Transition | None:
        self.marking = None
        return super().toggle()

    def back(self) -> Transition:
        if self.marking is None:
            self.room.unchecked[self.shown] = self.answer
        self.room.play(Predict(None))
        return Pop()

    def check_answer(self) -> None:
        if self.marking is None:
            self.marking, self.aids.pointing = self.room.mode.outcome(self.sheet, Task()), False
            self.context.sound("medal" if self.marking and self.marking.perfect else "error")
        else:
            self.room.advance()
            self.room.play(Predict(frozenset()))
            self.marking = None

    def hints(self) -> Hints:
        checking = Hint(cmd.CHECK_ANSWER, "Next" if self.marking else "Check")
        return (MOVE_CURSOR, cmd.TOGGLE, checking, cmd.COUNT_NEIGHBORS, cmd.HELP, cmd.BACK)

    def state(self) -> dict[str, object]:
        marks = {name: len(cells) for name, cells in self.marking._asdict().items()} if self.marking else {}
        return {**super().state(), **marks}

    def _sentence(self) -> str:
        if self.marking is None:
            return TASK
        if self.aids.pointing:
            return explain(self.shown, self.cursor.cell)
        if self.marking.perfect:
            return "★ Every cell is right! Press Next to predict another generation. ★"
        return "Not quite. Point at a × or a □ to see why, or click it to put it right."

    def draw(self, canvas: Canvas) -> None:
        theme, marking, (left, right) = canvas.theme, self.marking, self.views()
        score = (
            f"✓ {len(marking.right)} right  □ {len(marking.missed)} missed  × {len(marking.extra)} wrong"
            if marking
            else ""
        )
        draw_page(canvas, "Predict the next generation", score)
        draw_grid(canvas, left, (self.shown, theme.text))
        self.draw_counts(canvas, left)
        if marking:
            draw_grid(canvas, right, (marking.right, theme.good), (marking.extra, theme.bad))
            draw_signs(canvas, right, marking.right, "tick", theme.ground)
            draw_signs(canvas, right, marking.extra, "cross", theme.ground)
            draw_signs(canvas, right, marking.missed, "ring", theme.accent)
        else:
            draw_grid(canvas, right, (self.answer, theme.text))
            self.draw_pointing(canvas, right, with_neighbors=False)
        captions = f"Now: generation {self.sheet.generation}", "Your prediction"
        color = theme.good if marking and marking.perfect else None
        buttons = self.draw_pair(canvas, captions, self._sentence(), color)
        others = (cmd.COUNT_NEIGHBORS, cmd.WORKSHEET, cmd.BACK)
        self.draw_buttons(canvas, buttons, cmd.CHECK_ANSWER, others, "Next" if marking else "Check")
