"""One line of typed text."""

import unicodedata

from pygame import Rect

from game.base.text import safe_line
from game.commands import table as cmd
from game.ui.canvas import Canvas
from game.ui.font import columns, shortened
from game.ui.transitions import Bindings

LONGEST = 4000


class TextField:
    """The suggested text starts selected, so that typing replaces it."""

    def __init__(self, text: str = "") -> None:
        self.text = text
        self.caret = len(text)
        self.selected = bool(text)

    def bindings(self) -> Bindings:
        return {
            cmd.ERASE_BEFORE: self.erase_before,
            cmd.ERASE_AFTER: self.erase_after,
            cmd.CARET_LEFT: lambda: self.move_caret(-1),
            cmd.CARET_RIGHT: lambda: self.move_caret(1),
            cmd.CARET_HOME: lambda: self.move_caret(-len(self.text)),
            cmd.CARET_END: lambda: self.move_caret(len(self.text)),
            cmd.SELECT_TEXT: self.select_text,
        }

    def insert(self, text: str) -> None:
        printable = "".join(filter(str.isprintable, (" " if c.isspace() else c for c in text[:LONGEST])))
        self._drop_selection()
        before = unicodedata.normalize("NFC", self.text[: self.caret] + printable)[:LONGEST]
        self.text, self.caret = before + self.text[self.caret :], len(before)

    def erase_before(self) -> None:
        if not self._drop_selection() and self.caret:
            self.caret -= 1
            self.erase_after()

    def erase_after(self) -> None:
        if not self._drop_selection():
            self.text = self.text[: self.caret] + self.text[self.caret + 1 :]

    def select_text(self) -> None:
        self.caret, self.selected = len(self.text), bool(self.text)

    def move_caret(self, steps: int) -> None:
        self.caret, self.selected = min(max(self.caret + steps, 0), len(self.text)), False

    def _drop_selection(self) -> bool:
        was_selected = self.selected
        if was_selected:
            self.text, self.caret, self.selected = "", 0, False
        return was_selected

    def draw(self, canvas: Canvas, rect: Rect, show_caret: bool) -> None:
        theme = canvas.theme
        canvas.fill(rect, theme.ground)
        inside = rect.inflate(-canvas.column, 0)
        before = shortened(self.text[: self.caret], inside.width // canvas.column - 1, keep_end=True)
        width = columns(before) * canvas.column
        if self.selected:
            canvas.fill(inside.move_to(width=width), theme.chosen)
        color = theme.chosen_text if self.selected else theme.text
        drawn = canvas.label(before + self.text[self.caret :], inside, color)
        canvas.caret = Rect(inside.left + width, inside.top, canvas.column, inside.height)
        if show_caret:
            canvas.fill(canvas.caret.move_to(height=2 * canvas.scale, bottom=drawn.bottom), theme.hot)


def draw_composition(canvas: Canvas, text: str) -> None:
    """What an input method is putting together, highlighted at the caret."""
    if not text:
        return
    text = shortened(safe_line(text), canvas.metrics.width // canvas.column, keep_end=True)
    plate = canvas.caret.move_to(width=columns(text) * canvas.column).clamp(canvas.metrics.window)
    canvas.fill(plate, canvas.theme.chosen)
    canvas.label(text, plate, canvas.theme.chosen_text)
