"""Colors cells and their trails by where they are, so that a ship flies through the hues."""

from colorsys import rgb_to_hsv
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from game.life.geometry import Box, Point
from game.render import inks
from game.render.color import RGB, contrast, mix, opposite, ramp, standing_out
from game.render.palette import CELL_CONTRAST
from game.render.style import Inks, Style

# The color wheel is cut into so many sectors, and each gives at most one of the palette's birth colors.
SECTORS = 12
# Less than this, and a color counts as gray.
LEAST_SATURATION = 0.2
# Every hue has the greatest contrast that the background allows, to this power: 6.2:1 on black.
BRIGHTNESS = 0.6
HUES = 28
# Each hue has an ink for its cells, and then so many for their trail.
FADES = 8
# How much of its hue a trail has, when it is fresh and at its end.
FRESH, LAST = 0.4, 0.07


def in_rainbow(picture: Inks, style: Style, squares: Box, period: Point) -> tuple[Inks, Style]:
    """The hues go round once in `period` cells, across and down. Their inks are added to the style."""
    colors, trails, table = _added_inks(tuple(style.colors))
    # Each square takes its ink from the table's row for its hue.
    across, down = (
        (start % length + np.arange(count)) * HUES * 256 // length % (HUES * 256)
        for start, count, length in zip(squares[:2], squares[2:], period, strict=True)
    )
    hues = (across.astype(np.uint16) + down.astype(np.uint16)[:, None]) >> 8
    colored = table.take(hues * np.uint16(len(style.colors)) + picture)
    return colored, style._replace(colors=colors, trails=(*style.trails, *trails))


@lru_cache(maxsize=8)
def _added_inks(own: tuple[RGB, ...]) -> tuple[tuple[RGB, ...], tuple[range, ...], NDArray[np.uint16]]:
    """All the colors, the new trails, and the new ink by hue and old ink. The table goes round twice."""
    colors, trails = list(own), []
    table = np.tile(np.arange(len(own), dtype=np.uint16), (HUES, 1))
    for row, hue in zip(table, _hues(own), strict=True):
        row[inks.BIRTH] = len(colors)
        colors.append(hue)
        row[inks.TRAIL] = len(colors) + np.arange(len(inks.TRAIL)) * FADES // len(inks.TRAIL)
        trails.append(range(len(colors), len(colors) + FADES))
        colors += [mix(own[inks.DEAD], hue, share) for share in np.geomspace(FRESH, LAST, FADES).tolist()]
    return tuple(colors), tuple(trails), np.tile(table, (2, 1))


def _hues(own: tuple[RGB, ...]) -> list[RGB]:
    """Once round the palette's own colors, with none that is hard to see on the background."""
    ground = own[inks.DEAD]
    # In each sector the last wins, which is the most vivid.
    births = sorted(own[1 : inks.BIRTH.stop], key=lambda rgb: contrast(rgb, ground) * rgb_to_hsv(*rgb)[1])
    by_sector = {}
    for color in births:
        angle, saturation, _ = rgb_to_hsv(*color)
        if saturation >= LEAST_SATURATION:
            by_sector[round(angle * SECTORS) % SECTORS] = color
    stops = [by_sector[sector] for sector in sorted(by_sector)] or [own[inks.WHITE]]
    least = max(CELL_CONTRAST, contrast(opposite(ground), ground) ** BRIGHTNESS)
    return [standing_out(hue, ground, least) for hue in ramp([*stops, stops[0]], HUES + 1)[:HUES]]
