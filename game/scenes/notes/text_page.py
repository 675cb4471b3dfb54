"""A long text in a window of rows. Only the lines in view are wrapped, so its length costs nothing."""

from bisect import bisect_right
from functools import lru_cache
from typing import NamedTuple

from pygame import Rect

from game.ui.canvas import Canvas
from game.ui.font import columns
from game.ui.frames import draw_scroll_bar, text_line


class Row(NamedTuple):
    """A part of the text, from `start` to before `end`."""

    start: int
    end: int


def fitting(text: str, room: int) -> int:
    """How many characters from the start fit in so many columns."""
    count = min(len(text), room)
    while columns(text[:count]) > room:
        count -= 1
    return count


@lru_cache(maxsize=256)
def _row_starts(line: str, width: int) -> list[int]:
    """Rows break after a space where there is one. Every space is kept, since comments may hold tables."""
    starts = [0]
    while (end := starts[-1] + fitting(line[starts[-1] : starts[-1] + width], width)) < len(line):
        starts.append(line.rfind(" ", starts[-1], end + 1) + 1 or end)
    return starts


class TextPage:
    def __init__(self, text: str) -> None:
        self.text = text
        # In columns and rows.
        self.width, self.height = 2, 1
        # A place in the first row that is shown.
        self._top = 0

    def row_at(self, place: int) -> Row:
        first, last = self.text.rfind("\n", 0, place) + 1, self.text.find("\n", place)
        line = self.text[first : len(self.text) if last < 0 else last]
        starts = _row_starts(line, self.width)
        index = bisect_right(starts, place - first)
        return Row(first + starts[index - 1], first + (starts[index] if index < len(starts) else len(line)))

    def last_place(self, row: Row) -> int:
        """Where a caret stands at the row's end. A wrapped row's own end is the next one's start."""
        return row.end if self.row_at(row.end) == row else row.end - 1

    def row_from(self, row: Row, steps: int) -> Row:
        """So many rows below or above, as far as there are any."""
        for _ in range(abs(steps)):
            place = self.last_place(row) + 1 if steps > 0 else row.start - 1
            if not 0 <= place <= len(self.text):
                break
            row = self.row_at(place)
        return row

    def place_in(self, row: Row, column: int) -> int:
        return min(row.start + fitting(self.text[row.start : row.end], column), self.last_place(row))

    @property
    def rows(self) -> list[Row]:
        """Those that are shown. The page is full whenever the text is long enough."""
        top = min(self.row_at(min(self._top, len(self.text))), self._ending_with(len(self.text)))
        rows = [top]
        while len(rows) < self.height and (below := self.row_from(rows[-1], 1)) != rows[-1]:
            rows.append(below)
        return rows

    def _ending_with(self, place: int) -> Row:
        """The top row of the page that has this place in its last."""
        return self.row_from(self.row_at(place), 1 - self.height)

    @property
    def whole(self) -> bool:
        return self._ending_with(len(self.text)).start == 0

    def scroll(self, steps: int) -> None:
        self._top = self.row_from(self.rows[0], steps).start

    def scroll_to(self, share: float) -> None:
        self._top = round(min(max(share, 0), 1) * self._ending_with(len(self.text)).start)

    def reveal(self, place: int) -> None:
        self._top = min(max(self.rows[0].start, self._ending_with(place).start), place)

    def draw(self, canvas: Canvas, area: Rect, selected: bool = False) -> None:
        rows, theme = self.rows, canvas.theme
        for index, row in enumerate(rows):
            words, line = self.text[row.start : row.end], text_line(canvas, area, index)
            if selected:
                canvas.fill(line.move_to(width=max(columns(words), 1) * canvas.column), theme.chosen)
            canvas.text(words, line.topleft, theme.chosen_text if selected else theme.text)
        draw_scroll_bar(canvas, area, rows[0].start, rows[-1].end - rows[0].start, len(self.text))
