"""The game's 8x16 pixel font, read from the text sheet in assets/font.txt."""

import unicodedata
from functools import cache

import numpy as np
from numpy.typing import NDArray

from game.base.assets import asset_path

GLYPH_WIDTH = 8
GLYPH_HEIGHT = 16

# On the sheet a glyph is followed by one blank column.
_PITCH = GLYPH_WIDTH + 1
_ABOVE = 230  # Unicode's combining class for a mark that sits on its letter.
_CAPITAL_TOP = 3
# Characters, and below them those whose glyphs they share.
_LOOKALIKES = str.maketrans(
    "\u00a0\u202f\u00ad−▶◀Đ" + "АВЕКМНОРСТХІЈЅаеорсухіјѕ" + "ΑΒΓΕΖΗΙΚΜΝΟΠΡΤΥΦΧκμνοφ",
    "  --►◄Ð" + "ABEKMHOPCTXIJSaeopcyxijs" + "ABГEZHIKMNOПPTYФXкµvoф",
)


@cache
def glyph(character: str) -> NDArray[np.bool_] | None:
    """The character's pixels as a read-only [y, x] array, or None if the font lacks it."""
    pixels = _drawn(character.translate(_LOOKALIKES))
    if pixels is None:
        pixels = _accented(character)
    if pixels is not None:
        pixels.flags.writeable = False
    return pixels


@cache
def _sheet() -> dict[str, tuple[list[str], int]]:
    """Each character's strip and first column. Pixels are only cut out for the characters that get used."""
    places = {}
    for strip in asset_path("font.txt").read_text(encoding="utf-8").split("\n\n")[1:]:
        heading, *rows = strip.splitlines()
        for column in range(0, len(heading), _PITCH):
            places[chr(int(heading[column + 2 : column + 6], 16))] = (rows, column)
    return places


def _drawn(character: str) -> NDArray[np.bool_] | None:
    if character not in _sheet():
        return None
    rows, column = _sheet()[character]
    marks = "".join(row[column : column + GLYPH_WIDTH] for row in rows).encode("ascii")
    pixels: NDArray[np.bool_] = np.frombuffer(marks, np.uint8) == ord("#")
    return pixels.reshape(GLYPH_HEIGHT, GLYPH_WIDTH)


def _accented(character: str) -> NDArray[np.bool_] | None:
    parts = unicodedata.normalize("NFD", character)
    if len(parts) != 2:
        return None
    letter, mark = parts[0].translate(_LOOKALIKES), parts[1]
    above = unicodedata.combining(mark) == _ABOVE
    body, accent = _drawn("ı" if letter == "i" and above else letter), _drawn(mark)
    if body is None or accent is None:
        return None
    drop = max(0, int(body.any(axis=1).argmax()) - _CAPITAL_TOP) if above else 0
    return body | np.roll(accent, drop, axis=0)
