"""Colors cells and their trails by where they are, so that a ship flies through the hues."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from game.life.geometry import Box, Point
from game.render import inks
from game.render.color import RGB, mix, ramp
from game.render.style import Inks, Style

# The bright birth colors, once round.
STOPS = (inks.RED, inks.BROWN, inks.YELLOW, inks.GREEN, inks.CYAN, inks.BLUE, inks.MAGENTA, inks.RED)
HUES = 28
# Each hue has an ink for its cells, and then so many for their trail.
FADES = 8
# How much of its hue a trail has, when it is fresh and at its end.
FRESH, LAST = 0.4, 0.07


def in_rainbow(picture: Inks, style: Style, squares: Box, period: Point) -> tuple[Inks, Style]:
    """The hues go round once in `period` cells, across and down. Their inks are added to the style."""
    first = len(style.colors)
    across = (squares.left % period[0] + np.arange(squares.width)) / period[0]
    down = (squares.top % period[1] + np.arange(squares.height)) / period[1]
    colors, trails, parts = _added_inks(tuple(style.colors))
    colored, part = picture.astype(np.uint16), parts.take(picture)
    ys, xs = np.nonzero(part >= 0)
    hues = (HUES * (across[xs] + down[ys])).astype(np.intp) % HUES
    colored[ys, xs] = first + hues * (1 + FADES) + part[ys, xs]
    return colored, style._replace(colors=colors, trails=(*style.trails, *trails))


@lru_cache(maxsize=8)
def _added_inks(own: tuple[RGB, ...]) -> tuple[tuple[RGB, ...], tuple[range, ...], NDArray[np.int8]]:
    """All the colors, the new trails, and which of a hue's inks stands for each old one, or else -1."""
    colors, trails = list(own), []
    for hue in ramp([own[ink] for ink in STOPS], HUES + 1)[:HUES]:
        colors.append(hue)
        trails.append(range(len(colors), len(colors) + FADES))
        colors += [mix(own[inks.DEAD], hue, share) for share in np.geomspace(FRESH, LAST, FADES).tolist()]
    parts = np.full(len(own), -1, np.int8)
    parts[inks.BIRTH] = 0
    parts[inks.TRAIL] = 1 + np.arange(len(inks.TRAIL)) * FADES // len(inks.TRAIL)
    return tuple(colors), tuple(trails), parts
