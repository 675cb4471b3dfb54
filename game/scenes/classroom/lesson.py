"""A lesson on the screen: the grid on the left, and the question or its answer on the right."""

from collections.abc import Callable, Mapping
from functools import partial

from game.base.errors import InputError
from game.board.view import Viewport
from game.commands import table as cmd
from game.export.pdf.worksheet import Worksheet
from game.life.cells import Cells
from game.life.geometry import Point
from game.modes.classroom import SIDE, Grid, explain, neighbor_counts
from game.modes.lessons.course import Course
from game.modes.lessons.film import Frame
from game.scenes.classroom.lesson_page import LessonPage, grid_view
from game.scenes.worksheet import WorksheetScene
from game.ui.canvas import Canvas, Pointer
from game.ui.confetti import SECONDS, draw_confetti
from game.ui.context import Context
from game.ui.frames import draw_page
from game.ui.hints import Hint, Hints
from game.ui.scene import Push, Scene
from game.ui.transitions import Bindings, Pop, Transition

# Autoplay's bar is drawn anew this many times in a pause.
BAR_STEPS = 100


class LessonScene(Scene):
    name = "lesson"
    groups = ("lesson", "worksheet")

    def __init__(
        self, context: Context, course: Course, try_out: Callable[[Grid | None], Transition]
    ) -> None:
        """`try_out` leads to the Classroom's own grid, with these cells or with those that it has."""
        super().__init__(context)
        self.course, self._try_out = course, try_out
        self.counting = False
        self._cheered_at = -SECONDS

    def bindings(self) -> Bindings:
        return {
            **super().bindings(),
            **{command: partial(self.answer, choice) for choice, command in enumerate(cmd.ANSWERS)},
            cmd.NEXT_STEP: self.forward,
            cmd.STEP_BEFORE: self.backward,
            cmd.ANSWER_ABOVE: lambda: self.move_guess(-1),
            cmd.ANSWER_BELOW: lambda: self.move_guess(1),
            cmd.AUTOPLAY: self.switch_autoplay,
            cmd.SHOW_AGAIN: self.show_again,
            cmd.TRY_OUT: self.try_out,
            cmd.LESSON_NUMBERS: self.count_neighbors,
            cmd.PREVIEW_WORKSHEET: self.worksheet,
        }

    def forward(self) -> None:
        course, was_revealed = self.course, self.course.revealed
        if not course.forward():
            key = "X" if self.context.using_pad else self.context.keymap.label(cmd.TRY_OUT)
            self.context.notify(f"That was the last lesson. {key} leads to the grid")
            return
        self.context.sound("move")
        self._answer_guess(was_revealed)
        marks = course.marks(course.lesson)
        if course.at_lessons_end and marks.count(True) == len(course.lesson.questions):
            self._cheered_at = self.context.clock
            self.context.sound("medal")

    def backward(self) -> None:
        if self.course.backward():
            self.context.sound("move")
        else:
            self.context.notify("This is the start")

    def _choices(self) -> int:
        """How many there are to choose from just now. If none, it says so."""
        slide = self.course.slide
        if slide.question and slide.asking:
            return len(slide.question.choices)
        self.context.notify("There is no question to answer just now")
        return 0

    def answer(self, choice: int) -> None:
        choices = self._choices()
        if choice < choices:
            self.course.choose(choice)
            self.forward()
        elif choices:
            self.context.notify(f"This question has only {choices} answers")

    def move_guess(self, steps: int) -> None:
        if choices := self._choices():
            guess = self.course.guess
            self.course.choose((min(steps, 0) if guess is None else guess + steps) % choices)
            self.context.sound("move")

    def _answer_guess(self, was_revealed: bool) -> None:
        """With a sound, at the moment that the answer comes."""
        course, question = self.course, self.course.slide.question
        if question and course.revealed and not was_revealed and course.guess is not None:
            self.context.sound("star" if course.guess == question.right else "verdict")

    def switch_autoplay(self) -> None:
        self.course.switch_autoplay()
        self.context.announce_switch("Autoplay", self.course.autoplay)

    def show_again(self) -> None:
        if not self.course.slide.film_seconds:
            self.context.notify("Nothing moves in this step")
        self.course.replay()

    def count_neighbors(self) -> None:
        self.counting = not self.counting
        self.context.announce_switch("Numbers", self.counting)

    def _start(self, use: str) -> Frame:
        """The cells as the step began. Raises InputError if they are too many to work by hand."""
        if not self.course.slide.workable:
            raise InputError(f"This shape is too large for {use}.")
        return self.course.slide.film[0]

    def try_out(self) -> Transition:
        if self.course.finished:
            return Pop(self._try_out(None))
        start = self._start(f"the {SIDE}x{SIDE} grid")
        left, top = (SIDE - start.box.width) // 2, (SIDE - start.box.height) // 2
        return Pop(self._try_out(frozenset((x + left, y + top) for x, y in start.grid)))

    def worksheet(self) -> Transition:
        start = self._start("a worksheet")
        sheet = Worksheet(
            Cells.from_points(start.grid), start.box, self.course.lesson.title, start.generation
        )
        return Push(WorksheetScene(self.context, sheet))

    def removed(self) -> None:
        self.course.autoplay = False

    def view(self) -> Viewport:
        return grid_view(self.context.metrics, self.course)

    def pointer(self, event: Pointer) -> None:
        view = self.view()
        if event.clicks(view.area):
            self.context.notify(explain(self.course.frame.grid, view.cell_at(event.position)))

    def update(self, dt: float) -> None:
        was_revealed = self.course.revealed
        self.course.tick(dt, self.context.settings.calm)
        self._answer_guess(was_revealed)

    def frame_key(self) -> object:
        course, cheering = self.course, min(SECONDS, self.context.clock - self._cheered_at)
        return course.slide, course.frame, course.autoplay, int(course.share_waited * BAR_STEPS), cheering

    def hints(self) -> Hints:
        slide, leaving = self.course.slide, (cmd.HELP, Hint(cmd.BACK, "Lessons"))
        if self.course.finished:
            return cmd.STEP_BEFORE, Hint(cmd.TRY_OUT, "Try your own"), *leaving
        going = Hint(cmd.NEXT_STEP, "Answer" if slide.asking else "Next"), cmd.STEP_BEFORE, cmd.AUTOPLAY
        if slide.heading:
            return *going, *leaving
        by_hand = (cmd.TRY_OUT, cmd.PREVIEW_WORKSHEET) if slide.workable else ()
        return *going, cmd.SHOW_AGAIN, cmd.LESSON_NUMBERS, *by_hand, *leaving

    def state(self) -> dict[str, object]:
        course = self.course
        return {
            "generation": course.frame.generation,
            "population": len(course.frame.grid),
            "matrix": f"{course.frame.box.width}x{course.frame.box.height}",
            "lesson": course.number + 1,
            "slide": course.place + 1,
            "autoplay": course.autoplay,
        }

    def _numbers(self) -> Mapping[Point, int]:
        frame = self.course.frame
        if not self.counting:
            return frame.numbers
        return {**dict.fromkeys(frame.grid, 0), **neighbor_counts(frame.grid, frame.box)}

    def draw(self, canvas: Canvas) -> None:
        course, lesson = self.course, self.course.lesson
        if course.finished:
            draw_page(canvas, "Lessons")
        else:
            title = f"Lesson {course.number + 1} of {len(course.lessons)}: {lesson.title}"
            draw_page(canvas, title, f"{course.place + 1} of {len(lesson.slides)}")
        LessonPage(canvas, course).draw(self._numbers())
        draw_confetti(canvas, canvas.metrics.body, self.context.clock - self._cheered_at)
