"""The pixel art of one square: a beveled cell, a trail's ember or flat ground, with its lines."""

from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.render.color import BLACK, RGB, WHITE, mix, opposite
from game.render.style import Lines

Form = Literal["flat", "ember", "cell"]
# Blue, green, red and opacity in each pixel's four bytes, which is the order that windows have.
Pixels = NDArray[np.uint32]

# In pixels, of a face. A smaller one is a plain square, or has soft corners and no bevel.
SMALLEST_ROUNDED, SMALLEST_BEVELED = 4, 6
# Cells with no room for a line between them are parted by a shadow, from this side on.
SMALLEST_SHADED = 3
# A cell is drawn with about this many dots across, each as large as it allows.
GRAIN = 13
# How much white the lit edges take, and how much black the shaded ones.
LIGHT, GLINT, SHADOW = 0.42, 0.8, 0.36
# An ember that is n times narrower than its square is n to this power times as strong.
EMBER_GAIN = 0.55
# A smaller one would be a dark speck on a glow, so only its light is left.
LAST_GLOWING_EMBER = 0.19
# The pixels from one scan line to the next, about, and how far it dims a cell and what lies around it.
SCAN_PITCH = 4
SCAN_ON_CELLS, SCAN_ON_GLOW = 0.14, 0.49
# How much darker a dark ground is in a scan line.
SCAN_ON_GROUND = 0.3

# The shades that a figure is drawn in.
CLEAR, FACE, RIM, LIT, GLINTING, SHADED = range(6)


class Figure(NamedTuple):
    form: Form
    color: RGB
    # Its side, as a share of a whole cell's.
    share: float = 1


class Mount(NamedTuple):
    """What all the tiles of a picture have in common."""

    size: int
    background: RGB
    lines: Lines | None
    # Whether the background is left clear, for a glow to show through.
    clear: bool
    scan_lines: bool

    @property
    def face(self) -> slice:
        """The rows or columns that lines leave free."""
        if not self.lines:
            return slice(0, self.size)
        return slice(self.lines.margin, self.size - self.lines.thickness - self.lines.margin)


@lru_cache(maxsize=1024)
def tile(mount: Mount, *figures: Figure) -> Pixels:
    """A [y, x] square, with later figures on top."""
    size, lines = mount.size, mount.lines
    colors = [(*mount.background, 0 if mount.clear else 255)]
    picture = np.zeros((size, size), np.uint8)
    face = picture[mount.face, mount.face]
    for form, color, share in figures:
        if form == "ember" and mount.clear and share < LAST_GLOWING_EMBER:
            continue
        side = _side(len(face), share)
        shades = _shades(form, len(face), side, shaped=lines is not None)
        if form == "ember":
            color = ember_color(color, mount.background, side / size)
        np.copyto(face, shades + np.uint8(len(colors) - 1), where=shades != CLEAR)
        colors += [(*shade, 255) for shade in _colors(color, mount.background)]
    if mount.scan_lines:
        picture[_scan_rows(size)] += len(colors)
        colors += [_scanned(mount, index, color[:3]) for index, color in enumerate(colors)]
    if lines and lines.color and lines.thickness:
        picture[-lines.thickness :] = picture[:, -lines.thickness :] = len(colors)
        colors.append((*lines.color, 255))
    packed = bytes(byte for red, green, blue, opacity in colors for byte in (blue, green, red, opacity))
    return np.frombuffer(packed, np.uint32).take(picture)


def _side(whole: int, share: float) -> int:
    """It shrinks by two pixels at a time, and so stays in the middle."""
    return whole - 2 * min(round(whole * (1 - share) / 2), (whole - 1) // 2)


def ember_color(color: RGB, background: RGB, share: float) -> RGB:
    """A trail's color is meant for a whole square, and would be lost in a small part of one."""
    red, green, blue = (min(max(level, 0), 255) for level in mix(background, color, share**-EMBER_GAIN))
    return red, green, blue


def _colors(color: RGB, background: RGB) -> tuple[RGB, ...]:
    """Of the shades from FACE on."""
    lit = mix(color, WHITE, LIGHT), mix(color, WHITE, GLINT)
    return color, mix(color, background, 0.5), *lit, mix(color, BLACK, SHADOW)


@lru_cache(maxsize=256)
def _shades(form: Form, whole: int, side: int, shaped: bool) -> NDArray[np.uint8]:
    """A figure of that side in the middle of a face."""
    shades = np.full((side, side), FACE, np.uint8)
    if form != "flat" and shaped and side >= SMALLEST_BEVELED:
        shades = _beveled(side) if form == "cell" else _inside(side, 0).astype(np.uint8)
    elif form != "flat" and shaped and side >= SMALLEST_ROUNDED:
        shades[:: side - 1, :: side - 1] = RIM
    elif form == "cell" and not shaped and side >= SMALLEST_SHADED:
        shades[-1] = shades[:, -1] = SHADED
    return np.pad(shades, (whole - side) // 2)


def _inside(side: int, depth: int) -> NDArray[np.bool_]:
    """A square with clipped corners, less so many dots all round."""
    dot = max(1, round(side / GRAIN))
    from_edge = np.minimum(np.arange(side), np.arange(side)[::-1]) // dot - depth
    x, y = np.meshgrid(from_edge, from_edge)
    corner = 1 + (side >= GRAIN - 2) - depth
    return np.asarray((np.minimum(x, y) >= 0) & (x + y >= corner))


def _beveled(side: int) -> NDArray[np.uint8]:
    """Lit from the top left."""
    dot, shape = max(1, round(side / GRAIN)), _inside(side, 0)
    around = np.pad(shape, dot)
    above, left = around[:side, dot:-dot], around[dot:-dot, :side]
    below, right = around[2 * dot :, dot:-dot], around[dot:-dot, 2 * dot :]
    lit, shaded = ~(above & left), ~(below & right)
    shades = np.select(
        [~shape, lit & shaded, ~above & ~left, lit, shaded], [CLEAR, FACE, GLINTING, LIT, SHADED], FACE
    )
    return shades.astype(np.uint8)


def _scan_rows(size: int) -> list[int]:
    """They keep step with the cells, so that the two make no moire. None crosses the middle pixel."""
    count = max(1, round(size / SCAN_PITCH))
    rows = [(line + 1) * size // count - 1 for line in range(count)]
    return [row for row in rows if row != size // 2]


def _scanned(mount: Mount, index: int, color: RGB) -> tuple[int, int, int, int]:
    """A color in a scan line. Color 0 is the background."""
    dark = opposite(mount.background) == WHITE
    unlit = mix(mount.background, BLACK, SCAN_ON_GROUND * dark)
    if index:
        return *mix(color, unlit, SCAN_ON_CELLS), 255
    if mount.clear:
        return *unlit, round(255 * SCAN_ON_GLOW)
    return *mix(color, unlit, SCAN_ON_GLOW), 255
