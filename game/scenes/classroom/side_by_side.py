"""The Classroom's two screens with a generation on the left and the next on the right."""

from game.base.jobs import Task
from game.board.cells import draw_grid, draw_signs
from game.board.cursor import draw_cursor
from game.commands import table as cmd
from game.modes.classroom import Grid, Marking, Predict, Room, ending, explain
from game.scenes.classroom.room_scene import Aids, RoomScene
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.frames import draw_page
from game.ui.hints import MOVE_CURSOR, Hint, Hints
from game.ui.scene import Push
from game.ui.transitions import Bindings, Pop, Transition

TASK = "On the right, click every cell that will be alive next. Then press Check."
EXPLORING = cmd.COUNT_NEIGHBORS, cmd.MARK_CHANGES, cmd.PREDICT, cmd.EXAMPLES, cmd.CHANGE_CELLS
POINT = "Point at a cell to see why it lives or dies."


class PredictScene(RoomScene):
    """The pupil fills in the next generation, and has it marked."""

    name = "predict"
    groups = ("predict", "classroom", "worksheet", "cursor")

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
        draw_page(canvas, "Predict the next generation", _score(marking) if marking else "")
        draw_grid(canvas, left, (self.shown, theme.text))
        self.draw_counts(canvas, left)
        if marking:
            draw_grid(canvas, right, (marking.right, theme.good), (marking.extra, theme.bad))
            draw_signs(canvas, right, marking.right, "tick", theme.ground)
            draw_signs(canvas, right, marking.extra, "cross", theme.ground)
            draw_signs(canvas, right, marking.missed, "ring", theme.accent)
        else:
            draw_grid(canvas, right, (self.answer, theme.text))
            draw_cursor(canvas, right, self.cursor.cell, lit=True)
        captions = f"Now: generation {self.sheet.generation}", "Your prediction"
        color = theme.good if marking and marking.perfect else None
        buttons = self.draw_pair(canvas, captions, self._sentence(), color)
        others = (cmd.COUNT_NEIGHBORS, cmd.PREVIEW_WORKSHEET, cmd.BACK)
        self.draw_buttons(canvas, buttons, cmd.CHECK_ANSWER, others, "Next" if marking else "Check")


def _score(marking: Marking) -> str:
    return f"✓ {len(marking.right)} right  □ {len(marking.missed)} missed  × {len(marking.extra)} wrong"


class CompareScene(RoomScene):
    """The current generation on the left, and the next on the right."""

    name = "compare"
    groups = ("compare", "exercise", "classroom", "worksheet", "cursor")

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
        story = self._story()
        self.room.advance()
        # News, such as how the run ends, comes before the reason for one cell.
        self.aids.pointing &= self._story() == story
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
        self.begin(self.shown, self.sheet.example)
        return Pop()

    def back(self) -> Transition:
        """Back to the cells as they were entered."""
        self.rewind()
        return Pop()

    def hints(self) -> Hints:
        return (cmd.GO, *EXPLORING, cmd.LEAVE_CLASSROOM, cmd.HELP, cmd.BACK)

    def _story(self) -> str:
        """What there is to say of the run so far, if anything."""
        sheet = self.sheet
        if sheet.example:
            return sheet.example.words_for(sheet.generations)
        return ending(sheet.generations) if sheet.generation else ""

    def _sentence(self) -> str:
        if self.aids.pointing:
            return explain(self.shown, self.cursor.cell)
        return self._story() or (POINT if self.sheet.generation else "Press Go to see the next generation.")

    def draw(self, canvas: Canvas) -> None:
        theme, (left, right), generation = canvas.theme, self.views(), self.sheet.generation
        before, after = self.shown, self.sheet.newest if generation else frozenset()
        born, dying = (after - before, before - after) if generation else (after, after)
        deaths = f"{len(dying)} {'dies' if len(dying) == 1 else 'die'}"
        changes = f"× {deaths}   + {len(born)} born" if generation else ""
        draw_page(canvas, self.room.mode.title(self.sheet), changes)
        if not self.aids.marking:
            born = dying = frozenset()
        draw_grid(canvas, left, (before, theme.text), (dying, theme.bad))
        draw_signs(canvas, left, () if self.aids.counting else dying, "cross", theme.ground)
        self.draw_counts(canvas, left)
        draw_grid(canvas, right, (after, theme.text), (born, theme.good))
        draw_signs(canvas, right, born, "plus", theme.ground)
        now = f"Now: generation {max(0, generation - 1)}"
        captions = now, f"Next: generation {generation}" if generation else "Next: press Go"
        buttons = self.draw_pair(
            canvas, captions, self._sentence(), theme.hot if self.aids.pointing else None
        )
        self.draw_buttons(canvas, buttons, cmd.GO, (cmd.GO_BACK, *EXPLORING))
