"""The list of lessons, with a picture of the marked one."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from game.base.numbers import counted
from game.board.view import Viewport
from game.commands import table as cmd
from game.modes.classroom import Grid
from game.modes.lessons.course import Course
from game.modes.lessons.lesson import Lesson
from game.scenes.classroom.captions import caption_metrics, draw_caption, fitting
from game.scenes.classroom.frame_picture import draw_lesson_frame
from game.scenes.classroom.lesson import LessonScene
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.frames import draw_page
from game.ui.hints import MOVE_IN_MENU, Hint, Hints
from game.ui.menu import Item, MenuScene
from game.ui.scene import Push
from game.ui.transitions import Bindings, Pop, Transition

# In the columns of a caption.
LIST_COLUMNS = 25


def _minutes(lessons: Sequence[Lesson]) -> str:
    return counted(round(sum(lesson.seconds for lesson in lessons) / 60), "minute")


class LessonList(MenuScene):
    name = "lessons"
    see_through = False

    def __init__(
        self, context: Context, course: Course, try_out: Callable[[Grid | None], None], resuming: bool
    ) -> None:
        """With `resuming`, it leads straight on to where the course was left."""
        super().__init__(context, "Lessons", [])
        self.course, self._try_out, self._resuming = course, try_out, resuming
        self.revealed()

    def bindings(self) -> Bindings:
        # A clicker has only these two keys, and they reach every lesson.
        clicker: Bindings = {cmd.PAGE_DOWN: self.choose, cmd.PAGE_UP: lambda: self.move(-1, around=True)}
        return super().bindings() | clicker

    def entered(self) -> Transition | None:
        return self._present() if self._resuming else None

    def revealed(self) -> None:
        self.menu.rows = [self._row(number) for number in range(len(self.course.lessons))]
        self.menu.mark(self.course.number)

    def _row(self, number: int) -> Item:
        lesson, numeral = self.course.lessons[number], str(number + 1)
        perfect = self.course.marks(lesson).count(True) == len(lesson.questions)
        begin = partial(self._begin, number)
        return Item(f"{numeral:>2} {lesson.title}", begin, lesson.about, numeral[-1], "★" * perfect)

    def _interrupted(self, number: int) -> bool:
        """Such a lesson goes on where it was left, since a clicker's Esc is easily pressed by mistake."""
        return number == self.course.number and self.course.midway

    def _begin(self, number: int) -> Transition:
        if not self._interrupted(number):
            self.course.begin(number)
        return self._present()

    def _present(self) -> Transition:
        def try_out(grid: Grid | None) -> Transition:
            self._try_out(grid)
            return Pop()

        return Push(LessonScene(self.context, self.course, try_out))

    def hints(self) -> Hints:
        starting = Hint(cmd.CHOOSE, "Go on" if self._interrupted(self.menu.index) else "Start")
        return MOVE_IN_MENU, starting, cmd.HELP, cmd.BACK

    def draw(self, canvas: Canvas) -> None:
        lessons, large = self.course.lessons, caption_metrics(canvas.metrics)
        area = draw_page(canvas, self.title, f"{len(lessons)} lessons, {_minutes(lessons)} in all")
        area.inflate_ip(0, -canvas.line // 2)
        rows = area.move_to(width=LIST_COLUMNS * large.column, height=area.height - 2 * large.line)
        pitch = rows.height // len(lessons)
        # Rows may stand closer than lines, by the gap that a line has above its letters.
        lettering = fitting(canvas, "", rows.move_to(height=pitch + large.scale * 2))
        self.menu.draw(lettering, rows, self.click_row, pitch)
        lesson = lessons[self.menu.index]
        below = area.move_to(top=rows.bottom + large.scale * 2, height=2 * large.line)
        length = f"{counted(len(lesson.questions), 'question')}, {_minutes([lesson])}"
        draw_caption(canvas, lesson.about, below.move_to(height=large.line), canvas.theme.accent)
        draw_caption(canvas, length, below.move(0, large.line).move_to(height=large.line), canvas.theme.dim)
        beside = Rect(
            rows.right + large.column, rows.top, area.width - rows.width - large.column, rows.height
        )
        frame = max((slide.film[0] for slide in lesson.slides[1:]), key=lambda start: len(start.grid))
        draw_lesson_frame(canvas, Viewport.filling(beside, frame.box), frame, {})
