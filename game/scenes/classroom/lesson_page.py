"""Draws a slide: its grid, the words, the answers to choose from, the rules so far, and the buttons."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.base.numbers import counted
from game.board.view import Viewport
from game.commands import table as cmd
from game.life.geometry import Point
from game.modes.lessons.course import Course
from game.modes.lessons.lesson import Question
from game.render.color import RGB, mix
from game.scenes.classroom.captions import caption_metrics, draw_caption, fitting, scaled
from game.scenes.classroom.frame_picture import draw_lesson_frame
from game.scenes.classroom.room_scene import GO_GREEN
from game.ui.canvas import Canvas
from game.ui.frames import draw_button, draw_progress, slots
from game.ui.metrics import Metrics
from game.ui.transitions import Perform

# The least width of the words, in the columns of a caption.
WORDS_COLUMNS = 21
# The size of the rules' letters beside a caption's.
RULES_SHARE = 2 / 3


class Layout(NamedTuple):
    grid: Rect
    words: Rect
    # Below the grid, and below the words.
    tools: Rect
    steps: Rect
    # A title card takes the place of both, and has a picture.
    card: Rect
    picture: Rect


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
    tools, steps = foot.move_to(width=grid.width), foot.move_to(left=words.left, width=words.width)
    card = area.move_to(height=height)
    picture = card.inflate(-2 * gap, 0).move_to(top=card.top + 4 * large.line, height=height - 6 * large.line)
    return Layout(grid, words, tools, steps, card, picture)


def grid_view(metrics: Metrics, course: Course) -> Viewport:
    rooms = layout(metrics)
    return Viewport.filling(rooms.picture if course.slide.heading else rooms.grid, course.frame.box)


def _score(marks: list[bool]) -> str:
    return f"★ {sum(marks)} of {len(marks)} right"


class LessonPage:
    def __init__(self, canvas: Canvas, course: Course) -> None:
        self.canvas, self.course, self.theme = canvas, course, canvas.theme
        self.large = scaled(canvas, caption_metrics(canvas.metrics).scale)
        self.layout = layout(canvas.metrics)

    def draw(self, numbers: Mapping[Point, int]) -> None:
        course, view = self.course, grid_view(self.canvas.metrics, self.course)
        if course.slide.heading:
            self._draw_card()
        else:
            self._draw_note(view.area)
            self._draw_words(self._draw_rules())
        draw_lesson_frame(self.canvas, view, course.frame, numbers)
        self._draw_tools()
        self._draw_steps()

    def _draw_card(self) -> None:
        course, large, theme, card = self.course, self.large, self.theme, self.layout.card
        self.canvas.plate(card, theme.panel, theme.hot, large.scale)
        row = card.move_to(top=card.top + large.line // 2, height=large.line)
        if course.finished:
            marks = [mark for lesson in course.lessons for mark in course.marks(lesson)]
            above = _score(marks) if marks else counted(len(course.lessons), "lesson")
        else:
            above = f"Lesson {course.number + 1}"
        large.label(above, row, theme.accent, "center")
        heading = row.move_to(top=row.bottom, height=2 * large.line)
        large.label(course.slide.heading, heading, theme.hot, "center", 2)
        draw_caption(self.canvas, course.slide.words, row.move_to(bottom=card.bottom - large.line // 2))

    def _draw_rules(self) -> Rect:
        """A reminder at the foot of the words, in smaller letters. Gives the room that is left."""
        room, rules = self.layout.words, self.course.rules
        if not rules:
            return room
        small = scaled(self.canvas, max(1, round(self.large.scale * RULES_SHARE)))
        box = room.move_to(height=len(rules) * small.line + 6 * small.scale, bottom=room.bottom)
        small.outline(box, self.theme.frame, self.canvas.scale)
        small.paragraph("\n".join(rules), small.grown(box, -3), self.theme.accent, "center")
        return room.move_to(height=room.height - box.height - small.scale)

    def _draw_words(self, room: Rect) -> None:
        question = self.course.slide.question
        if question and self.course.revealed:
            self._draw_answer(room, question)
        elif question:
            self._draw_question(room, question)
        else:
            self._draw_telling(room)

    def _draw_note(self, grid: Rect) -> None:
        frame, room = self.course.frame, self.layout.grid
        note, below = frame.note, room.move_to(top=grid.bottom + self.large.scale, height=self.large.line)
        if not note and self.course.slide.film[-1].generation:
            note = f"Generation {frame.generation}"
            longest = f"Generation 00: {counted(10, 'cell')}"
            if len(longest) * self.large.column <= below.width:
                note += f": {counted(len(frame.grid), 'cell')}"
        draw_caption(self.canvas, note, below, self.theme.accent)

    def _draw_question(self, room: Rect, question: Question) -> None:
        large = self.large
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
        key = row.move_to(width=row.height)
        large.fill(key, theme.hot)
        large.label(command.keys[0].upper(), key, theme.ground, "center")
        rest = row.move_to(left=key.right + large.column, width=row.width - key.width - large.column)
        large.label(words, rest, theme.chosen_text if guessed else theme.text)

    def _draw_answer(self, room: Rect, question: Question) -> None:
        guess, theme = self.course.guess, self.theme
        if guess is None:
            verdict = "The answer:", theme.dim
        elif guess == question.right:
            verdict = "Right!", theme.good
        else:
            verdict = f"× {question.choices[guess]}", theme.bad
        self._draw_under(room, verdict, (f"✓ {question.choices[question.right]}", theme.good))

    def _draw_telling(self, room: Rect) -> None:
        course = self.course
        if not course.at_lessons_end:
            self._draw_under(room)
            return
        marks = course.marks(course.lesson)
        score = [(_score(marks), self.theme.hot)] if marks else []
        self._draw_under(room, ("What we found", self.theme.accent), *score)

    def _draw_under(self, room: Rect, *headings: tuple[str, RGB]) -> None:
        """The slide's words, under those lines."""
        room, line = room.copy(), self.large.line
        for words, color in headings:
            self.large.label(words, room.move_to(height=line), color)
            room.top, room.height = room.top + line, room.height - line
        if headings:
            room.top, room.height = room.top + line // 3, room.height - line // 3
        draw_caption(self.canvas, self.course.slide.words, room, align="left")

    def _draw_tools(self) -> None:
        canvas, course, gap, row = self.canvas, self.course, self.large.column // 2, self.layout.tools
        tools = [] if course.finished else [(cmd.AUTOPLAY, "Autoplay")]
        if not course.slide.heading:
            tools.append((cmd.SHOW_AGAIN, "Repeat"))
            if course.slide.workable:
                tools.append((cmd.TRY_OUT, "Try it"))
        for slot, (command, words) in zip(slots(row.move_to(width=row.width + gap), 3), tools, strict=False):
            lit = command is cmd.AUTOPLAY and course.autoplay
            draw_button(canvas, slot.move_to(width=slot.width - gap), words, partial(Perform, command), lit)

    def _draw_steps(self) -> None:
        canvas, course, gap, row = self.canvas, self.course, self.large.column // 2, self.layout.steps
        back = row.move_to(width=row.width // 3)
        onward = row.move_to(width=row.width - back.width - gap, right=row.right)
        for rect, command, words, color in (
            (back, cmd.STEP_BEFORE, "◄ Back", None),
            (onward, cmd.TRY_OUT, "Try your own", None)
            if course.finished
            else (onward, cmd.NEXT_STEP, f"{self._onward()} ►", GO_GREEN),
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
