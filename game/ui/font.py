"""Text as surfaces, in the game's own font. Every character takes one column, or two if it is wide."""

import unicodedata
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from game.render.color import RGB
from game.render.glyphs import GLYPH_HEIGHT, GLYPH_WIDTH, glyph
from game.ui.system_font import SystemFont

ELLIPSIS = "…"


def columns(text: str) -> int:
    return len(text) if text.isascii() else sum(map(_character_columns, text))


def _character_columns(character: str) -> int:
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def shortened(text: str, room: int, keep_end: bool = False) -> str:
    """The text cut to `room` columns, with an ellipsis where the cut is."""
    if columns(text) <= room:
        return text
    if keep_end:
        return shortened(text[::-1], room)[::-1]
    kept = text[: max(0, room - 1)]
    while columns(kept) >= room and kept:
        kept = kept[:-1]
    return kept + ELLIPSIS if room > 0 else ""


def wrapped(text: str, room: int) -> list[str]:
    """The text broken into lines of at most `room` columns."""
    import textwrap

    narrowed = room if columns(text) == len(text) else room * len(text) // columns(text)
    width = max(1, narrowed)
    return [
        line
        for part in text.split("\n")
        for line in textwrap.wrap(part, width, break_on_hyphens=False) or [""]
    ]


class Font:
    def __init__(self) -> None:
        self.fallback = SystemFont()
        self._rendered = lru_cache(maxsize=512)(self._render)

    def render(self, text: str, color: RGB, scale: int) -> pygame.Surface:
        return self._rendered(text, color, scale, self.fallback.ready)

    def _render(self, text: str, color: RGB, scale: int, _fallback_ready: bool) -> pygame.Surface:
        pixels = np.hstack([self._glyph(character) for character in text or " "])
        height, width = pixels.shape
        surface = pygame.image.frombytes(pixels.tobytes(), (width, height), "P")
        surface.set_palette([(color[0] ^ 1, 0, 0), color])
        surface.set_colorkey(0)
        return pygame.transform.scale_by(surface, scale)

    def _glyph(self, character: str) -> NDArray[np.bool_]:
        own = glyph(character)
        if own is not None:
            return own
        width = GLYPH_WIDTH * _character_columns(character)
        borrowed = self.fallback.glyph(character, width) if character.isprintable() else None
        if borrowed is not None:
            return borrowed
        box = np.zeros((GLYPH_HEIGHT, width), bool)
        box[3:12, 1:-1] = True
        box[4:11, 2:-2] = False
        return box
