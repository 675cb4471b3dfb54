"""Glyphs for other scripts, borrowed from the system's fonts and fitted to our character cell."""

import contextlib
import threading
import warnings
from pathlib import Path

import numpy as np
import pygame
from numpy.typing import NDArray

from game.render.glyphs import GLYPH_HEIGHT

FAMILIES = (
    *("dejavusansmono", "consolas", "menlo", "notosansmono", "dejavusans", "segoeui", "arial"),
    *("notosanscjksc", "wenquanyimicrohei", "microsoftyahei", "msgothic", "malgungothic", "pingfangsc"),
    *("nirmalaui", "leelawadeeui", "arialunicodems", "notosans", "unifont"),
)
POINT_SIZE = 13
BASELINE = 12
# No font has this character, so its picture shows how a font draws what it lacks.
ABSENT = "\ufffe"


class SystemFont:
    """Listing and reading fonts can take seconds, so a thread does it when a glyph is first needed."""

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
