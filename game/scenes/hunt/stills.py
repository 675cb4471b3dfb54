"""Keeps small pictures once they are drawn.

Drawing cells lets go of the GIL many times, and beside a busy search each time may cost a millisecond.
"""

from collections.abc import Callable, Hashable

from pygame import Rect, Surface

from game.modes.guide.rarity import rarity_in
from game.modes.guide.specimens import specimen
from game.scenes.guide.portraits import draw_portrait
from game.search.soups import Soups
from game.ui.canvas import Canvas

MOST_BYTES = 32 << 20


class Stills:
    def __init__(self) -> None:
        # The one that was used last comes last.
        self._pictures: dict[Hashable, Surface] = {}
        self._bytes = 0
        self._look: object = None
        # Which phase the portraits show.
        self.beat = 0

    def draw(self, canvas: Canvas, rect: Rect, key: Hashable, draw: Callable[[], object]) -> None:
        """`draw` must fill the rectangle, and alike whenever the key is the same."""
        if self._look != (look := (canvas.palette, canvas.scale)):
            self._pictures, self._bytes, self._look = {}, 0, look
        if picture := self._pictures.pop((key, rect.size), None):
            canvas.surface.blit(picture, rect)
        else:
            draw()
            picture = canvas.surface.subsurface(rect.clip(canvas.surface.get_rect())).copy()
            self._bytes += _bytes_of(picture)
        self._pictures[key, rect.size] = picture
        while self._bytes > MOST_BYTES:
            self._bytes -= _bytes_of(self._pictures.pop(next(iter(self._pictures))))

    def draw_portrait(self, canvas: Canvas, rect: Rect, apgcode: str, soups: Soups) -> None:
        phase = self.beat % len(kind.phases) if (kind := specimen(apgcode, soups.rule)) else 0
        portrait = apgcode, soups.rule, rarity_in(apgcode, soups).tier, phase
        self.draw(canvas, rect, portrait, lambda: draw_portrait(canvas, rect, *portrait))


def _bytes_of(picture: Surface) -> int:
    return picture.get_pitch() * picture.height
