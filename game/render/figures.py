"""What each square of a picture shows: ground, an ember or a cell, which may be growing or shrinking."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.render import inks
from game.render.color import RGB, contrast, mix
from game.render.style import Inks, Style, looked_up
from game.render.tiles import Figure

# Those of one square, from the bottom up.
Figures = tuple[Figure, ...]

# A color with less contrast than this only marks the ground.
LEAST_CELL_CONTRAST = 2.4
# In a picture of more squares, finding the inks in use takes longer than making tiles for all.
MOST_SEARCHED = 30_000
# When an ember is fresh and when it goes out: its side, and its strength against the trail's flat color.
EMBER_SIDE, EMBER_GAIN = (0.5, 0.1), (1.45, 4.2)
# The side of a cell at the moment of its birth.
SEED = 0.4
# How strongly an ember glows, against a cell of the same color.
EMBER_SHINE = 0.55


class Change(NamedTuple):
    """A picture on its way from that of the generation before."""

    before: Inks
    # From 0 to 1.
    share: float


def figures_of(picture: Inks, style: Style, change: Change | None = None) -> tuple[Inks, list[Figures]]:
    """The different squares of a picture, and for each of its squares the place in that list.

    Bare ground comes first.
    """
    plain = _plain_figures(tuple(style.colors), bool(style.legend), style.flat)
    if picture.size > MOST_SEARCHED:
        places, figures = picture, list(plain)
    else:
        used = np.flatnonzero(np.bincount(np.append(picture, inks.DEAD)))
        table = np.zeros(len(plain), picture.dtype)
        table[used] = np.arange(len(used))
        places, figures = looked_up(table, picture), [plain[ink] for ink in used.tolist()]
    if change is None:
        return places, figures
    is_cell = np.array([bool(stack) and stack[0].form == "cell" for stack in plain], np.uint8)
    moving = np.flatnonzero(looked_up(is_cell, picture) != looked_up(is_cell, change.before))
    pairs, which = np.unique(
        change.before.take(moving) * np.intp(len(plain)) + picture.take(moving), return_inverse=True
    )
    eased = places.astype(np.uint16)
    eased.put(moving, which + len(figures))
    for before, after in (divmod(pair, len(plain)) for pair in pairs.tolist()):
        if is_cell[after]:
            figures.append(_growing(plain[after][0], plain[before], change.share))
        else:
            figures.append(_shrinking(plain[before][0], plain[after], change.share, style.colors[after]))
    return eased, figures


def _growing(cell: Figure, beneath: Figures, share: float) -> Figures:
    ground = (figure for figure in beneath if figure.form == "flat")
    return *ground, cell._replace(share=1 - (1 - SEED) * (1 - share) ** 2)


def _shrinking(cell: Figure, beneath: Figures, share: float, last_color: RGB) -> Figures:
    return *beneath, Figure("cell", mix(cell.color, last_color, share), 1 - (1 - SEED) * share)


@lru_cache(maxsize=32)
def _plain_figures(colors: Sequence[RGB], has_legend: bool, flat: int) -> list[Figures]:
    """By ink."""
    of_palette = len(colors) >= inks.FIRST_STATE

    def figures(ink: int, color: RGB) -> Figures:
        if color == colors[inks.DEAD]:
            return ()
        if of_palette and ink in inks.TRAIL:
            faded = inks.TRAIL.index(ink) / len(inks.TRAIL)
            return (_ember(color, colors[inks.DEAD], faded),)
        state = has_legend and ink >= inks.FIRST_STATE
        stands_out = ink >= flat and contrast(color, colors[inks.DEAD]) >= LEAST_CELL_CONTRAST
        return (Figure("cell" if state or stands_out else "flat", color),)

    return [figures(ink, color) for ink, color in enumerate(colors)]


def _ember(color: RGB, ground: RGB, faded: float) -> Figure:
    """A trail's color is meant for a whole square. In less room it is stronger."""
    gain, side = (fresh + (last - fresh) * faded for fresh, last in (EMBER_GAIN, EMBER_SIDE))
    red, green, blue = (min(max(level, 0), 255) for level in mix(ground, color, gain))
    return Figure("ember", (red, green, blue), side)


def shine(figures: Figures) -> tuple[RGB, float]:
    """The color that a square glows in, and how strongly."""
    form, color, share = figures[-1] if figures else Figure("flat", (0, 0, 0))
    return color, {"flat": 0, "ember": EMBER_SHINE, "cell": share}[form]
