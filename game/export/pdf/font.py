"""The game's glyphs as a PDF Type 3 font: sharp at any size, and the text can be searched."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from game.base.text import safe_line
from game.render.glyphs import GLYPH_HEIGHT, GLYPH_WIDTH, glyph

MISSING = "□"
_DESCENT = 3


def printable(text: str) -> str:
    """The text in characters that the font has. Failing a plainer form, such as fi for ﬁ, a box stands in."""

    def shown(character: str) -> str:
        for form in (character, unicodedata.normalize("NFKD", character)):
            plain = "".join(part for part in form if not unicodedata.combining(part))
            if all(glyph(part) is not None for part in plain):
                return plain
        return MISSING

    return "".join(map(shown, unicodedata.normalize("NFC", safe_line(text))))


def runs(pixels: NDArray[np.bool_]) -> Iterator[tuple[int, int, int]]:
    """x, y and length of each unbroken row of set pixels."""
    rows, edges = np.nonzero(np.diff(np.pad(pixels, ((0, 0), (1, 1)))))
    return zip(edges[::2].tolist(), rows[::2].tolist(), (edges[1::2] - edges[::2]).tolist(), strict=True)


def font_dictionary(characters: Sequence[str], add_stream: Callable[[str], str]) -> str:
    """A font in which code n draws characters[n]. `add_stream` stores a stream and gives its reference."""
    names = [f"/uni{ord(character):04X}" for character in characters]
    shapes = (f"{name} {add_stream(_shape(shown))}" for name, shown in zip(names, characters, strict=True))
    unit = 1 / GLYPH_HEIGHT
    return (
        f"<< /Type /Font /Subtype /Type3 /FontBBox [{_BOX}] /FontMatrix [{unit} 0 0 {unit} 0 0] "
        f"/CharProcs << {' '.join(shapes)} >> /Encoding << /Differences [0 {' '.join(names)}] >> "
        f"/FirstChar 0 /LastChar {len(names) - 1} /Widths [{f'{GLYPH_WIDTH} ' * len(names)}] >>"
    )


_BOX = f"0 {-_DESCENT} {GLYPH_WIDTH} {GLYPH_HEIGHT - _DESCENT}"


def _shape(character: str) -> str:
    pixels = glyph(character)
    assert pixels is not None
    bars = (f"{x} {y - _DESCENT} {length} 1 re" for x, y, length in runs(pixels[::-1]))
    return f"{GLYPH_WIDTH} 0 {_BOX} d1 {' '.join(bars)} {'f' if pixels.any() else ''}"
