"""Text as surfaces, in the game's own font. Every character takes one column, or two if it is wide."""

import contextlib
import threading
import unicodedata
import warnings
from functools import lru_cache
from pathlib import Path

import numpy as np
import pygame
from numpy.typing import NDArray

from game.render.color import RGB
from game.render.glyphs import GLYPH_HEIGHT, GLYPH_WIDTH, glyph
from game.ui.sprites import sprite

FAMILIES = (
    *("dejavusansmono", "consolas", "menlo", "notosansmono", "dejavusans", "segoeui", "arial"),
    *("notosanscjksc", "wenquanyimicrohei", "microsoftyahei", "msgothic", "malgungothic", "pingfangsc"),
    *("nirmalaui", "leelawadeeui", "arialunicodems", "notosans", "unifont"),
)
# A system font is drawn at this size, and stands on this row of a glyph.
POINT_SIZE = 13
BASELINE = 12
# No font has this character, so its picture shows how a font draws what it lacks.
ABSENT = "\ufffe"
ELLIPSIS = "…"


class SystemFont:
    """Glyphs for other scripts. Finding fonts can take seconds, so a thread does it at the first need."""

    def __init__(self) -> None:
        self._search: threading.Thread | None = None
        self._paths: list[str | None] = []
        self._fonts: list[pygame.font.Font] = []

    @property
    def ready(self) -> bool:
        return bool(self._paths)

    def wait(self) -> None:
        if self._search:
            self._search.join()

    def glyph(self, character: str, width: int) -> NDArray[np.bool_] | None:
        if self._search is None:
            self._search = threading.Thread(target=self._find_fonts, daemon=True)
            self._search.start()
        if self.ready and not self._fonts:
            self._open_fonts()
        for font in self._fonts:
            pixels = _drawn(font, character, width)
            if pixels.any() and not np.array_equal(pixels, _drawn(font, ABSENT, width)):
                return pixels
        return None

    def _find_fonts(self) -> None:
        with warnings.catch_warnings(action="ignore"):
            found = [path for path in map(pygame.font.match_font, FAMILIES) if path]
        # Opening a font and drawing with it both read its file. After this, neither waits for the disk.
        for path in set(found):
            with contextlib.suppress(OSError):
                Path(path).read_bytes()
        # None is the font inside pygame, which the binaries leave out.
        self._paths = [*found, None]

    def _open_fonts(self) -> None:
        pygame.font.init()
        for path in self._paths:
            with contextlib.suppress(OSError, pygame.error):
                self._fonts.append(pygame.font.Font(path, POINT_SIZE if path else POINT_SIZE + 5))


def _drawn(font: pygame.font.Font, character: str, width: int) -> NDArray[np.bool_]:
    cell = pygame.Surface((width, GLYPH_HEIGHT))
    # pygame refuses a character of no width, which is rightly left blank.
    with contextlib.suppress(pygame.error, ValueError):
        picture = font.render(character, False, "white", "black")
        if picture.width > width + 1:
            picture = pygame.transform.scale(picture, (width, picture.height))
        cell.blit(picture, ((width - picture.width) // 2, BASELINE - font.get_ascent()))
    return np.asarray(pygame.surfarray.array_red(cell).T > 0)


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

    width = max(1, room if columns(text) == len(text) else room * len(text) // columns(text))
    paragraphs = (textwrap.wrap(part, width, break_on_hyphens=False) for part in text.split("\n"))
    return [line for lines in paragraphs for line in lines or [""]]


class Font:
    def __init__(self) -> None:
        self.fallback = SystemFont()
        self._rendered = lru_cache(maxsize=512)(self._render)

    def render(self, text: str, color: RGB, scale: int) -> pygame.Surface:
        return self._rendered(text, color, scale, self.fallback.ready)

    def _render(self, text: str, color: RGB, scale: int, _fallback_ready: bool) -> pygame.Surface:
        pixels = np.hstack([self._glyph(character) for character in text or " "])
        return pygame.transform.scale_by(sprite(pixels, [color]), scale)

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
