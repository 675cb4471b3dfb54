"""One line of typed text."""

import unicodedata

from pygame import Rect

from game.base.text import safe_line
from game.ui.canvas import Canvas
from game.ui.font import columns, shortened

LONGEST = 4000


class TextField:
    """The suggested text starts selected, so that typing replaces it."""

    def __init__(self, text: str = "") -> None:
        self.text = text
        self.caret = len(text)
        self.selected = bool(text)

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

    def caret_left(self) -> None:
        self._put_caret(self.caret - 1)

    def caret_right(self) -> None:
        self._put_caret(self.caret + 1)

    def caret_home(self) -> None:
        self._put_caret(0)

    def caret_end(self) -> None:
        self._put_caret(len(self.text))

    def select_text(self) -> None:
        self.caret, self.selected = len(self.text), bool(self.text)

    def _put_caret(self, caret: int) -> None:
        self.caret, self.selected = min(max(caret, 0), len(self.text)), False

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
            canvas.fill(Rect(inside.topleft, (width, inside.height)), theme.chosen)
        drawn = canvas.label(
            before + self.text[self.caret :], inside, theme.chosen_text if self.selected else theme.text
        )
        canvas.caret = Rect(inside.left + width, inside.top, canvas.column, inside.height)
        if show_caret:
            thickness = 2 * canvas.scale
            canvas.fill(
                Rect(inside.left + width, drawn.bottom - thickness, canvas.column, thickness), theme.hot
            )


def draw_composition(canvas: Canvas, text: str) -> None:
    """What an input method is putting together, highlighted at the caret."""
    if not text:
        return
    text = shortened(safe_line(text), canvas.metrics.width // canvas.column, keep_end=True)
    plate = canvas.caret.move_to(width=columns(text) * canvas.column).clamp(canvas.metrics.window)
    canvas.fill(plate, canvas.theme.chosen)
    canvas.label(text, plate, canvas.theme.chosen_text)
