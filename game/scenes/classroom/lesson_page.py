"""All of a lesson's screen but the grid: the words, the answers to choose from, and the buttons."""

from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.base.numbers import counted
from game.commands import table as cmd
from game.modes.lessons.course import Course
from game.modes.lessons.lesson import Question
from game.render.color import RGB, mix
from game.scenes.classroom.captions import caption_metrics, draw_caption, fitting, scaled
from game.scenes.classroom.room_scene import GO_GREEN
from game.ui.canvas import Canvas
from game.ui.frames import draw_button, draw_progress, slots
from game.ui.metrics import Metrics
from game.ui.transitions import Perform

# The least width of the words, in the columns of a caption.
WORDS_COLUMNS = 21


class Layout(NamedTuple):
    grid: Rect
    words: Rect
    # Below the grid, and below the words.
    tools: Rect
    steps: Rect


def layout(metrics: Metrics) -> Layout:
    """The grid's room has a caption's line free below it."""
    large = caption_metrics(metrics)
    gap = large.column // 2
    area = metrics.body.inflate(-2 * gap, -2 * gap)
    foot = area.move_to(height=large.line + 2 * large.scale, bottom=area.bottom)
    height = foot.top - gap - area.top
    width = min(area.width - (WORDS_COLUMNS + 1) * large.column, (height - large.line) * 5 // 4)
    grid = Rect(area.left, area.top, width, height - large.line)
    words = Rect(grid.right + 2 * gap, area.top, area.right - grid.right - 2 * gap, height)
    return Layout(
        grid, words, foot.move_to(width=grid.width), foot.move_to(left=words.left, width=words.width)
    )


class LessonPage:
    def __init__(self, canvas: Canvas, course: Course) -> None:
        self.canvas, self.course, self.theme = canvas, course, canvas.theme
        self.large = scaled(canvas, caption_metrics(canvas.metrics).scale)
        self.layout = layout(canvas.metrics)

    def draw(self, grid: Rect) -> None:
        course, question = self.course, self.course.slide.question
        self._draw_note(grid)
        if question and course.revealed:
            self._draw_answer(question)
        elif question:
            self._draw_question(question)
        else:
            self._draw_telling()
        self._draw_buttons()

    def _draw_note(self, grid: Rect) -> None:
        frame, room = self.course.frame, self.layout.grid
        note, below = frame.note, room.move_to(top=grid.bottom + self.large.scale, height=self.large.line)
        if not note and self.course.slide.film[-1].generation:
            note = f"Generation {frame.generation}"
            longest = f"Generation 00: {counted(10, 'cell')}"
            if len(longest) * self.large.column <= below.width:
                note += f": {counted(len(frame.grid), 'cell')}"
        draw_caption(self.canvas, note, below, self.theme.accent)

    def _draw_question(self, question: Question) -> None:
        room, large = self.layout.words, self.large
        pitch = large.line + 4 * large.scale
        above = room.move_to(height=room.height - len(question.choices) * pitch)
        asked = draw_caption(self.canvas, question.words, above, self.theme.hot, "left")
        top = min(asked.bottom + large.line // 2, above.bottom) + 2 * large.scale
        for choice, words in enumerate(question.choices):
            row = Rect(room.left, top + choice * pitch, room.width, pitch - 2 * large.scale)
            self._draw_choice(row, choice, words)

    def _draw_choice(self, row: Rect, choice: int, words: str) -> None:
        large, theme, command = self.large, self.theme, cmd.ANSWERS[choice]
        guessed = choice == self.course.guess
        face = theme.chosen if guessed else theme.panel
        if self.course.slide.asking and large.zone(row, partial(Perform, command)):
            face = mix(face, theme.text, 0.2)
        large.plate(row, face, theme.frame, self.canvas.scale)
        inside = row.inflate(-large.column, 0)
        key = large.label(command.keys[0].upper(), inside, theme.chosen_text if guessed else theme.hot)
        rest = Rect(key.right + large.column, row.top, inside.right - key.right - large.column, row.height)
        large.label(words, rest, theme.chosen_text if guessed else theme.text)

    def _draw_answer(self, question: Question) -> None:
        guess, theme = self.course.guess, self.theme
        if guess is None:
            verdict = "The answer:", theme.dim
        elif guess == question.right:
            verdict = "Right!", theme.good
        else:
            verdict = f"× {question.choices[guess]}", theme.bad
        self._draw_under(verdict, (f"✓ {question.choices[question.right]}", theme.good))

    def _draw_telling(self) -> None:
        course = self.course
        if not course.at_lessons_end:
            self._draw_under()
            return
        marks = course.marks(course.lesson)
        score = [(f"★ {sum(marks)} of {len(marks)} right", self.theme.hot)] if marks else []
        self._draw_under(("What we found", self.theme.accent), *score)

    def _draw_under(self, *headings: tuple[str, RGB]) -> None:
        """The slide's words, under those lines."""
        room, line = self.layout.words.copy(), self.large.line
        for words, color in headings:
            self.large.label(words, room.move_to(height=line), color)
            room.top, room.height = room.top + line, room.height - line
        if headings:
            room.top, room.height = room.top + line // 3, room.height - line // 3
        draw_caption(self.canvas, self.course.slide.words, room, align="left")

    def _draw_buttons(self) -> None:
        canvas, course, gap = self.canvas, self.course, self.large.column // 2
        tools = (cmd.AUTOPLAY, "Autoplay"), (cmd.SHOW_AGAIN, "Repeat"), (cmd.TRY_OUT, "Try it")
        row = self.layout.tools
        for slot, (command, words) in zip(slots(row.move_to(width=row.width + gap), 3), tools, strict=True):
            lit = command is cmd.AUTOPLAY and course.autoplay
            draw_button(canvas, slot.move_to(width=slot.width - gap), words, partial(Perform, command), lit)
        row = self.layout.steps
        back = row.move_to(width=row.width // 3)
        onward = row.move_to(width=row.width - back.width - gap, right=row.right)
        for rect, command, words, color in (
            (back, cmd.STEP_BEFORE, "◄ Back", None),
            (onward, cmd.NEXT_STEP, f"{self._onward()} ►", GO_GREEN),
        ):
            draw_button(fitting(canvas, words, rect), rect, words, partial(Perform, command), color=color)
        if course.autoplay:
            bar = row.move_to(height=gap - 2 * canvas.scale, bottom=row.top - canvas.scale)
            draw_progress(canvas, bar, course.share_waited)

    def _onward(self) -> str:
        course = self.course
        if course.slide.asking:
            return "Answer"
        if course.at_lessons_end:
            return f"Lesson {course.number + 2}" if course.next_lesson else "Finish"
        return "Skip" if course.playing and course.slide.question else "Next"
