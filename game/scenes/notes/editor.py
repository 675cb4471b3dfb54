"""Edits a game's name and comments. Each change goes to the game at once, so no way out loses any."""

import re
from collections import deque
from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.base.errors import InputError
from game.base.text import safe_line
from game.commands import table as cmd
from game.commands.command import Command
from game.formats.text.metadata import LONGEST_NAME, MOST_COMMENTS
from game.scenes.notes.reader import NotesScene, PageScene
from game.scenes.notes.text_page import fitting
from game.sim.simulation import Simulation
from game.ui.canvas import Canvas, Pointer
from game.ui.context import Context
from game.ui.font import columns
from game.ui.frames import draw_page, text_line
from game.ui.hints import Hint, Hints
from game.ui.scene import Push
from game.ui.text_field import TextField
from game.ui.transitions import Bindings

LONGEST_PASTE = 100_000
MOST_UNDO_STEPS = 200
LABEL_COLUMNS = 6


class GameNotes(NotesScene):
    """A game's own, which can be edited."""

    groups = ("reading", *NotesScene.groups)
    if_empty = "There are no comments yet. Press E to write some."

    def __init__(self, context: Context, sim: Simulation) -> None:
        super().__init__(context, sim.name, sim.comments)
        self._sim = sim

    def bindings(self) -> Bindings:
        return {**super().bindings(), cmd.EDIT_NOTES: lambda: Push(NotesEditor(self.context, self._sim))}

    def revealed(self) -> None:
        self.show(self._sim.name, self._sim.comments)

    def hints(self) -> Hints:
        return (Hint(cmd.EDIT_NOTES, "Edit the name and comments"), *super().hints())


class Lines(TextField):
    """A field that takes line ends."""

    def insert(self, text: str) -> None:
        self._drop_selection()
        typed = "\n".join(safe_line(line.expandtabs()) for line in re.split("\r\n|\r|\n", text))
        self.text = self.text[: self.caret] + typed + self.text[self.caret :]
        self.caret += len(typed)


class NotesEditor(PageScene):
    name = "notes_editor"
    groups = ("writing", "text")
    takes_text = True
    headroom = 3

    def __init__(self, context: Context, sim: Simulation) -> None:
        super().__init__(context, "\n".join(sim.comments))
        self._sim = sim
        self.title, self.comments = TextField(sim.name), Lines(self.page.text)
        self.comments.move_caret(0)
        self.field: TextField = self.title
        # Each field, with its text and caret before a change.
        self._undo: deque[tuple[TextField, str, int]] = deque(maxlen=MOST_UNDO_STEPS)

    def bindings(self) -> Bindings:
        page, whole = self.page, len(self.comments.text)
        edits: dict[Command, Callable[[], object]] = {
            **self.field.bindings(),
            cmd.ACCEPT: self._end_line,
            cmd.PASTE_TEXT: self._paste,
            cmd.OTHER_FIELD: lambda: self._focus(self.comments if self.field is self.title else self.title),
            cmd.LINE_ABOVE: lambda: self._move_rows(-1),
            cmd.LINE_BELOW: lambda: self._move_rows(1),
            cmd.PAGE_ABOVE: lambda: self._move_rows(-page.height),
            cmd.PAGE_BELOW: lambda: self._move_rows(page.height),
            cmd.TEXT_START: lambda: self._go(0),
            cmd.TEXT_END: lambda: self._go(whole),
        }
        if self.field is self.comments:
            row = page.row_at(self.comments.caret)
            edits[cmd.CARET_HOME] = lambda: self._go(row.start)
            edits[cmd.CARET_END] = lambda: self._go(page.last_place(row))
        bound: Bindings = {command: partial(self._edit, edit) for command, edit in edits.items()}
        return {**super().bindings(), **bound, cmd.UNDO_TYPING: self.undo}

    def typed(self, text: str) -> None:
        self._edit(partial(self.field.insert, text))

    def _edit(self, edit: Callable[[], object]) -> None:
        field, text, caret = before = self.field, self.field.text, self.field.caret
        edit()
        if len(field.text) > len(text) and (excess := self._excess()):
            field.text, field.caret = text, caret
            raise InputError(excess)
        if field.text != text:
            self._undo.append(before)
            self._hand_over()
        self._follow_caret()

    def _excess(self) -> str:
        """More than this would be lost when the file is read again."""
        if len(self.title.text) > LONGEST_NAME:
            return f"A name can have {LONGEST_NAME:,} characters."
        if self.field.text.count("\n") >= MOST_COMMENTS:
            return f"The comments can have {MOST_COMMENTS:,} lines."
        return ""

    def _hand_over(self) -> None:
        self.page.text = text = self.comments.text
        self._sim.describe(self.title.text.strip(), tuple(text.rstrip().split("\n")) if text.strip() else ())

    def _follow_caret(self) -> None:
        if self.field is self.comments:
            self.page.reveal(self.comments.caret)

    def undo(self) -> None:
        if not self._undo:
            self.context.notify("Nothing to undo")
            return
        field, text, caret = self._undo.pop()
        field.text, field.caret = text, caret
        self._focus(field)
        self._hand_over()
        self._follow_caret()

    def _end_line(self) -> None:
        if self.field is self.title:
            self._focus(self.comments)
        else:
            self.comments.insert("\n")

    def _paste(self) -> None:
        if len(text := self.context.system.pasted()) > LONGEST_PASTE:
            raise InputError(
                f"The clipboard holds too much. Paste at most {LONGEST_PASTE:,} characters at a time."
            )
        self.field.insert(text.strip() if self.field is self.title else text)

    def _focus(self, field: TextField) -> None:
        self.field, self.title.selected, self.comments.selected = field, False, False

    def _go(self, place: int) -> None:
        self._focus(self.comments)
        self.comments.caret = place

    def _move_rows(self, steps: int) -> None:
        """The name is the row above the first."""
        page, caret = self.page, self.comments.caret
        row = page.row_at(caret)
        if steps < 0 and (self.field is self.title or row.start == 0):
            self._focus(self.title)
        elif self.field is self.title:
            self._go(0)
        else:
            self._go(page.place_in(page.row_from(row, steps), columns(page.text[row.start : caret])))

    def _name_rect(self) -> Rect:
        metrics, area = self.context.metrics, self.area
        indent = LABEL_COLUMNS * metrics.column
        return Rect(
            area.left + indent, area.top - self.headroom * metrics.line, area.width - indent, metrics.line
        )

    def pointer(self, event: Pointer) -> None:
        super().pointer(event)
        metrics, area, name, (x, y) = self.context.metrics, self.area, self._name_rect(), event.position
        if event.clicks(name):
            self._focus(self.title)
            self.title.caret = fitting(self.title.text, (x - name.left) // metrics.column)
        elif event.clicks(area) and not self._on_scroll_bar:
            row = self.page.row_from(self.page.rows[0], (y - area.top) // metrics.line)
            self._go(self.page.place_in(row, round((x - area.left) / metrics.column)))

    def frame_key(self) -> object:
        return self.context.blink

    def hints(self) -> Hints:
        naming = self.field is self.title
        enter = () if naming else (Hint(cmd.ACCEPT, "New line"),)
        other = Hint(cmd.OTHER_FIELD, "Comments" if naming else "Name")
        return (other, *enter, cmd.PASTE_TEXT, cmd.UNDO_TYPING, Hint(cmd.BACK, "Done"))

    def draw(self, canvas: Canvas) -> None:
        draw_page(canvas, "Name and comments", "They are saved with the game")
        area, name, theme = self.area, self._name_rect(), canvas.theme
        canvas.text("Name", (area.left, name.top), theme.accent)
        canvas.text("Comments", (area.left, area.top - canvas.line - 4 * canvas.scale), theme.accent)
        self.title.draw(canvas, name, self.field is self.title and self.context.blink)
        self.page.draw(canvas, area, self.comments.selected)
        for field, rect in (self.title, name), (self.comments, area):
            canvas.outline(canvas.grown(rect, 3), theme.hot if field is self.field else theme.frame)
        rows, row = self.page.rows, self.page.row_at(self.comments.caret)
        if self.field is self.comments and row in rows:
            left = area.left + columns(self.page.text[row.start : self.comments.caret]) * canvas.column
            canvas.caret = text_line(canvas, area, rows.index(row)).move_to(left=left, width=canvas.column)
            if self.context.blink:
                canvas.fill(
                    canvas.caret.move_to(height=2 * canvas.scale, bottom=canvas.caret.bottom), theme.hot
                )
