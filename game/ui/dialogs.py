"""Dialogs: yes or no, a line of text, and progress. What a callback returns is applied once it has gone."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Generic, TypeVar

from pygame import Rect

from game.base.errors import GameError, StoppedError, WorkError
from game.base.jobs import Job, Task
from game.commands import table as cmd
from game.commands.command import Group
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.font import columns, wrapped
from game.ui.frames import button_rect, draw_button, draw_dialog, draw_progress, text_line
from game.ui.hints import CANCEL, Hint, Hints
from game.ui.scene import Scene
from game.ui.text_field import TextField
from game.ui.transitions import Action, Bindings, Pop, Transition

WIDTH = 56
Result = TypeVar("Result")

# Work this short is waited for, and work that ends within the second limit shows no panel.
INSTANT_SECONDS = 0.012
QUIET_SECONDS = 0.2
SPINNER = "|/-\\"


class Confirm(Scene):
    """A question of yes or no. ESC says no."""

    name = "confirm"
    groups: tuple[Group, ...] = ("question",)
    see_through = True
    takes_answers = True

    def __init__(
        self,
        context: Context,
        question: str,
        on_yes: Action,
        on_no: Action | None = None,
        likely: bool = False,
    ) -> None:
        """`likely` marks yes at first; leave it off where yes destroys something."""
        super().__init__(context)
        self.question = question
        self.on_yes, self.on_no = on_yes, on_no
        self.yes_marked = likely

    def bindings(self) -> Bindings:
        return {
            **super().bindings(),
            cmd.YES: self.yes,
            cmd.NO: self.no,
            cmd.ANSWER: self.answer,
            cmd.OTHER_ANSWER: self.other_answer,
        }

    def yes(self) -> Transition:
        return Pop(self.on_yes())

    def no(self) -> Transition:
        return Pop(self.on_no() if self.on_no else None)

    def back(self) -> Transition:
        return self.no()

    def answer(self) -> Transition:
        return self.yes() if self.yes_marked else self.no()

    def other_answer(self) -> None:
        self.yes_marked = not self.yes_marked

    def frame_key(self) -> object:
        return None

    def hints(self) -> Hints:
        return (cmd.YES, cmd.NO, cmd.ANSWER, cmd.HELP, cmd.BACK)

    def draw(self, canvas: Canvas) -> None:
        lines = wrapped(self.question, WIDTH)
        area = draw_dialog(canvas, "", max(24, *map(columns, lines)), len(lines) + 2)
        canvas.paragraph("\n".join(lines), area.move_to(height=area.height - canvas.line), align="center")
        button = button_rect(
            canvas, 10 * canvas.column, right=area.centerx - canvas.column, bottom=area.bottom
        )
        self.draw_answers(canvas, button, button.move(12 * canvas.column, 0))

    def draw_answers(self, canvas: Canvas, yes: Rect, no: Rect) -> None:
        draw_button(canvas, yes, "Yes", self.yes, self.yes_marked)
        draw_button(canvas, no, "No", self.no, not self.yes_marked)


class TypingScene(Scene, ABC):
    """A scene with a text field."""

    groups: tuple[Group, ...] = ("text",)
    takes_text = True

    def __init__(self, context: Context, text: str = "") -> None:
        super().__init__(context)
        self.field = TextField(text)

    def bindings(self) -> Bindings:
        return {**super().bindings(), **self.text_bindings(), cmd.ACCEPT: self.accept}

    def text_bindings(self) -> Bindings:
        return {**self.field.bindings(), cmd.PASTE_TEXT: self.paste_text}

    @abstractmethod
    def accept(self) -> Transition | None: ...

    def typed(self, text: str) -> Transition | None:
        self.field.insert(text)
        return None

    def paste_text(self) -> None:
        self.field.insert(self.context.system.clipboard().strip())

    def frame_key(self) -> object:
        return self.context.blink

    def hints(self) -> Hints:
        return (cmd.ACCEPT, CANCEL, cmd.PASTE_TEXT)

    def draw_field(self, canvas: Canvas, row: Rect, button_columns: int) -> None:
        """With an OK button at its right."""
        button = row.move_to(width=button_columns * canvas.column, right=row.right)
        self.field.draw(canvas, row.move_to(width=button.left - canvas.column - row.left), self.context.blink)
        draw_button(canvas, button, "OK", self.accept, marked=True)


class Ask(TypingScene):
    """Asks for a line of text. If `on_answer` raises GameError, the cause is shown and the text stays."""

    name = "ask"
    see_through = True

    def __init__(
        self,
        context: Context,
        title: str,
        on_answer: Callable[[str], Transition | None],
        suggestion: str = "",
        help_text: str = "",
        error: str = "",
    ) -> None:
        super().__init__(context, suggestion)
        self.title = title
        self.on_answer = on_answer
        self.help_text = help_text
        self.error = error

    def accept(self) -> Transition | None:
        try:
            return Pop(self.on_answer(self.field.text.strip()))
        except GameError as error:
            self.context.sound("error")
            self.error = str(error)
            self.field.select_text()
            return None

    def draw(self, canvas: Canvas) -> None:
        words = self.error or self.help_text
        lines = min(6, len(wrapped(words, WIDTH))) if words else 0
        area = draw_dialog(canvas, self.title, WIDTH, lines + 2)
        row = text_line(canvas, area, 0).move(0, 4 * canvas.scale).inflate(0, 4 * canvas.scale)
        self.draw_field(canvas, row, 6)
        if words:
            color = canvas.theme.bad if self.error else canvas.theme.dim
            canvas.paragraph(words, text_line(canvas, area, 2, lines), color)


class ProgressDialog(Scene, Generic[Result]):
    """Does long work on a worker, shows how far it is, and stops it on ESC."""

    name = "working"
    see_through = True

    def __init__(
        self,
        context: Context,
        words: str,
        work: Callable[[Task], Result],
        on_done: Callable[[Result], Transition | None],
        on_error: Callable[[GameError], Transition | None] | None = None,
    ) -> None:
        super().__init__(context)
        self.words = words
        self.job = Job(work)
        self.on_done, self.on_error = on_done, on_error
        self.started = context.clock

    def entered(self) -> Transition | None:
        self.context.finished(self.job, INSTANT_SECONDS)
        return self.update(0)

    def update(self, dt: float) -> Transition | None:
        if not self.job.done:
            return None
        try:
            return Pop(self.on_done(self.job.result()))
        except StoppedError:
            return Pop()
        except MemoryError:
            return self._failed(WorkError(f"{self.words}: there is not enough memory."))
        except GameError as error:
            return self._failed(error)

    def _failed(self, error: GameError) -> Transition:
        if self.on_error:
            return Pop(self.on_error(error))
        self.context.show_error(error)
        return Pop()

    def back(self) -> Transition:
        self.context.notify("Stopped")
        return Pop()

    def removed(self) -> None:
        self.job.stop()

    def hints(self) -> Hints:
        return (Hint(cmd.BACK, "Stop"),)

    def draw(self, canvas: Canvas) -> None:
        elapsed = self.context.clock - self.started
        if elapsed > QUIET_SECONDS:
            draw_progress_panel(canvas, self.words, elapsed, self.job.progress)


def draw_progress_panel(canvas: Canvas, words: str, elapsed: float, progress: float) -> None:
    area = draw_dialog(canvas, "", 48, 3)
    canvas.label(f"{SPINNER[int(elapsed * 8) % 4]} {words}", text_line(canvas, area, 0))
    draw_progress(canvas, text_line(canvas, area, 2), progress)
