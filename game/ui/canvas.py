"""One frame's drawing, the places in it that can be clicked, and the mouse's events."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Literal, NamedTuple

import numpy as np
import pygame
from pygame import Rect

from game.life.geometry import Point
from game.render.color import RGB
from game.render.easing import Easing
from game.render.palette import Palette
from game.render.style import Inks
from game.ui.font import Font, columns, shortened, wrapped
from game.ui.metrics import Metrics
from game.ui.transitions import Action

Align = Literal["left", "center", "right"]
Button = Literal["left", "middle", "right"]


class Pointer(NamedTuple):
    """What the mouse did."""

    kind: Literal["press", "move", "release", "wheel"]
    position: Point
    # The button pressed or released, or held during a move.
    button: Button | None = None
    shift: bool = False
    # Pixels moved, or notches of the wheel: y is positive away from the player.
    delta: Point = (0, 0)

    def clicks(self, rect: Rect) -> bool:
        """Whether it is a press of the left button in that rectangle."""
        return self.kind == "press" and self.button == "left" and rect.collidepoint(self.position)


class Zone(NamedTuple):
    rect: Rect
    click: Action
    hover: Callable[[], None] | None = None


class Effects(NamedTuple):
    """What the window adds to cells, on every screen."""

    glow: bool = False
    scan_lines: bool = False
    # With None, cells are drawn at rest.
    easing: Easing | None = None


class Canvas:
    """Draws in window pixels. Sizes come from `column`, `line` and `scale`, so that all of it scales."""

    def __init__(self, surface: pygame.Surface, font: Font, metrics: Metrics, palette: Palette) -> None:
        self.surface = surface
        self.font = font
        self.metrics = metrics
        self.palette, self.theme = palette, palette.theme
        self.scale, self.column, self.line = metrics.scale, metrics.column, metrics.line
        self.effects = Effects()
        self.zones: list[Zone] = []
        # Where the mouse is, for the top scene alone.
        self.pointer: Point | None = None
        # Whether a panel that stands alone will be drawn over the scene being drawn.
        self.covered = False
        # What a dialog dims beneath it: another dialog, or a page full of words.
        self.busy: Rect | None = None
        # What a notice should not hide: all text, and whatever a scene adds.
        self.in_use: list[Rect] = []
        # Where typed text goes, for an input method.
        self.caret = Rect(metrics.window.center, (self.column, self.line))

    def zone(self, rect: Rect, click: Action, hover: Callable[[], None] | None = None) -> bool:
        """Makes a rectangle clickable, and says whether the mouse is on it. A later zone lies on top."""
        visible = rect.clip(self.surface.get_clip())
        self.zones.append(Zone(visible, click, hover))
        return self.pointer is not None and visible.collidepoint(self.pointer)

    def zone_at(self, position: Point) -> Zone | None:
        return next((zone for zone in reversed(self.zones) if zone.rect.collidepoint(position)), None)

    def rect(self, columns: float, lines: float, **anchor: int | Point) -> Rect:
        """Room for so much text, placed as by `Rect.move_to`."""
        return Rect(0, 0, columns * self.column, lines * self.line).move_to(**anchor)

    def grown(self, rect: Rect, margin: int) -> Rect:
        """By so many font pixels on each side."""
        return rect.inflate(2 * margin * self.scale, 2 * margin * self.scale)

    @contextmanager
    def clipped(self, rect: Rect) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(rect.clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    @contextmanager
    def using(self, effects: Effects) -> Iterator[None]:
        before, self.effects = self.effects, effects
        try:
            yield
        finally:
            self.effects = before

    def without_glow(self) -> AbstractContextManager[None]:
        return self.using(self.effects._replace(glow=False))

    def fill(self, rect: Rect, color: RGB) -> None:
        self.surface.fill(color, rect.clip(self.surface.get_clip()))

    def tint(self, rect: Rect, color: RGB, opacity: float) -> None:
        visible = rect.clip(self.surface.get_clip())
        veil = pygame.Surface(visible.size, 0, self.surface)
        veil.fill(color)
        veil.set_alpha(round(255 * opacity))
        self.surface.blit(veil, visible)

    def outline(self, rect: Rect, color: RGB, thickness: int = 0) -> None:
        """A frame just inside the rectangle, one font pixel thick by default."""
        edge = thickness or self.scale
        self.fill(Rect(rect.left, rect.top, rect.width, edge), color)
        self.fill(Rect(rect.left, rect.bottom - edge, rect.width, edge), color)
        self.fill(Rect(rect.left, rect.top, edge, rect.height), color)
        self.fill(Rect(rect.right - edge, rect.top, edge, rect.height), color)

    def plate(self, rect: Rect, face: RGB, edge: RGB, thickness: int = 0) -> None:
        self.fill(rect, face)
        self.outline(rect, edge, thickness)

    def text(self, text: str, position: Point, color: RGB | None = None, size: int = 1) -> Rect:
        """One line from its top-left corner, `size` times as large as plain text. Gives the room it took."""
        x, y = position
        visible = text[: max(0, self.metrics.width - x) // self.column + 1]
        if visible:
            picture = self.font.render(visible, color or self.theme.text, self.scale * size)
            self.surface.blit(picture, (x, y + self.scale * size * 2))
        room = Rect(x, y, columns(text) * self.column * size, self.line * size)
        self.in_use.append(room)
        return room.copy()

    def label(
        self, text: str, rect: Rect, color: RGB | None = None, align: Align = "left", size: int = 1
    ) -> Rect:
        """One line at the middle height of the rectangle, shortened if it is too long."""
        shown = shortened(text, rect.width // (self.column * size))
        spare = rect.width - columns(shown) * self.column * size
        x = rect.left + {"left": 0, "center": spare // 2, "right": spare}[align]
        return self.text(shown, (x, rect.centery - self.line * size // 2), color, size)

    def paragraph(self, text: str, rect: Rect, color: RGB | None = None, align: Align = "left") -> Rect:
        """Wrapped text from the top of the rectangle, as many lines as fit. Gives the room it took."""
        lines, room = wrapped(text, rect.width // self.column), max(1, rect.height // self.line)
        if len(lines) > room:
            lines[room - 1 :] = [" ".join(lines[room - 1 : room + 1])]
        for row, line in enumerate(lines):
            self.label(line, Rect(rect.left, rect.top + row * self.line, rect.width, self.line), color, align)
        return Rect(rect.left, rect.top, rect.width, len(lines) * self.line)

    def bitmap(self, inks: Inks, colors: Sequence[RGB], position: Point, size: int) -> Rect:
        """A [y, x] array of indices into `colors`, each a square of `size` pixels."""
        height, width = inks.shape
        if inks.size:
            if inks.itemsize == 1:
                picture = pygame.image.frombuffer(np.ascontiguousarray(inks).data, (width, height), "P")
                picture.set_palette(colors[:256])
            else:
                table = np.array([(*color, 255) for color in colors], np.uint8).view(np.uint32)
                picture = pygame.image.frombuffer(table.take(inks).data, (width, height), "RGBX")
            self.surface.blit(pygame.transform.scale_by(picture, size) if size > 1 else picture, position)
        return Rect(position, (width * size, height * size))

    def lattice(self, rect: Rect, size: int, color: RGB) -> None:
        """A line right of and below each square of `size` pixels."""
        seen, packed = rect.clip(self.surface.get_clip()), self.surface.get_bytesize() != 3
        # Written as an array, since filling the upright lines one by one takes five times as long.
        whole = (pygame.surfarray.pixels2d if packed else pygame.surfarray.pixels3d)(self.surface)
        pixels = whole[seen.left : seen.right, seen.top : seen.bottom]
        ink = np.array(self.surface.map_rgb(color) if packed else color).astype(whole.dtype)
        pixels[(rect.left - 1 - seen.left) % size :: size] = ink
        pixels[:, (rect.top - 1 - seen.top) % size :: size] = ink
