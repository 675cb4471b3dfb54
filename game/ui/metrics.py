"""The window's size, and the size of text in it."""

from __future__ import annotations

from typing import NamedTuple

from pygame import Rect

from game.render.glyphs import GLYPH_HEIGHT, GLYPH_WIDTH

SMALLEST_WINDOW = (640, 480)
# Every screen is laid out to fit this many pixels at scale 1: 80 columns and 20 lines of text.
LEAST_ROOM = (640, 360)
TEXT_SIZES = ("small", "normal", "large")
LINE_HEIGHT = GLYPH_HEIGHT + 2
DOCK_COLUMNS = 10


class Metrics(NamedTuple):
    width: int
    height: int
    # Window pixels for each pixel of the font.
    scale: int

    @classmethod
    def of(cls, size: tuple[int, int], text_size: str = "normal") -> Metrics:
        width, height = size
        largest = min(width // LEAST_ROOM[0], height // LEAST_ROOM[1])
        normal = min(largest, (height + 240) // 480)
        scale = {"small": normal - 1, "large": largest}.get(text_size, normal)
        return cls(width, height, max(1, scale))

    @property
    def column(self) -> int:
        """The width of a character."""
        return GLYPH_WIDTH * self.scale

    @property
    def line(self) -> int:
        """The height of a line of text."""
        return LINE_HEIGHT * self.scale

    @property
    def window(self) -> Rect:
        return Rect(0, 0, self.width, self.height)

    @property
    def top_bar(self) -> Rect:
        return Rect(0, 0, self.width, self.line)

    @property
    def hint_bar(self) -> Rect:
        return Rect(0, self.height - self.line, self.width, self.line)

    @property
    def body(self) -> Rect:
        """The window between the two bars."""
        return Rect(0, self.line, self.width, max(1, self.height - 2 * self.line))

    @property
    def dock(self) -> Rect:
        """The left edge of the body, where a game has its toys and tools."""
        return self.body.move_to(width=DOCK_COLUMNS * self.column)

    @property
    def beside_dock(self) -> Rect:
        return self.body.move_to(left=self.dock.right, width=max(1, self.width - self.dock.width))
