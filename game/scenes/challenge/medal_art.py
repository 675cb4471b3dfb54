"""Pictures of the Challenge's medals."""

from functools import cache

import numpy as np
from pygame import Rect

from game.life.cells import States
from game.modes.challenge.medals import Goals, Medal
from game.render import inks
from game.render.color import BLACK, RGB, WHITE, mix
from game.ui.canvas import Canvas
from game.ui.context import Context

SPRITE = 14
# `#` is the metal, `+` its shine, `-` its shade and `=` the ribbon.
SHADES = ".#+-="
RIBBON = """
..===....===..
...===..===...
....======....
.....====.....
.....####.....
...##++++##...
...#+####-#...
"""
DISCS = {
    Medal.BRONZE: "..#+######-#.. ..#+##--##-#.. ..#+##--##-#.. ..#+######-#..",
    Medal.SILVER: "..#+######-#.. ..#+#-##-#-#.. ..#+#-##-#-#.. ..#+######-#..",
    Medal.GOLD: "..#+##++##-#.. ..#+#++++#-#.. ..#+#++++#-#.. ..#+##++##-#..",
}
RIM = """
...#+####-#...
...##----##...
.....####.....
"""
DIAMOND = """
..............
..............
...########...
..#++#++#--#..
.#++#++++#--#.
##############
.#++#+###-#-#.
..#+#+###-##..
...#+###--#...
....#+##-#....
.....#+-#.....
......##......
..............
..............
"""
CROWN = """
..............
......++......
+.....##.....+
#....####....#
##...####...##
###.######.###
#+##########-#
#+##########-#
.#+###==###-#.
.#+###==###-#.
.#+########-#.
.------------.
.############.
..............
"""
CUP = """
...########...
####+####-####
#..#+####-#..#
#..#+####-#..#
.#.#+####-#.#.
..##+####-##..
....#+##-#....
.....####.....
......##......
......##......
.....####.....
...========...
...==++++==...
...========...
"""
# Birth inks, so that the medals belong to every palette. None stands for the trophy.
INKS = {
    Medal.BRONZE: inks.BROWN,
    Medal.SILVER: inks.GRAY,
    Medal.GOLD: inks.YELLOW,
    Medal.DIAMOND: inks.CYAN,
    Medal.PAR: inks.MAGENTA,
    None: inks.GREEN,
}
RIBBON_INK = inks.DARK_RED


@cache
def _sprite(medal: Medal | None) -> States:
    shapes = {Medal.DIAMOND: DIAMOND, Medal.PAR: CROWN, None: CUP}
    art = RIBBON + DISCS[medal] + RIM if medal in DISCS else shapes[medal]
    return np.array([[SHADES.index(mark) for mark in row] for row in art.split()], np.uint8)


def medal_color(context: Context, medal: Medal | None) -> RGB:
    return context.palette.colors()[INKS[medal]]


def draw_medal(
    canvas: Canvas, context: Context, medal: Medal | None, rect: Rect, ground: RGB, won: bool = True
) -> None:
    """As large as it fits. None is the trophy for endless growth. One that is not won is a shadow."""
    metal = medal_color(context, medal)
    colors = [
        ground,
        metal,
        mix(metal, WHITE, 0.7),
        mix(metal, BLACK, 0.4),
        context.palette.colors()[RIBBON_INK],
    ]
    size = max(1, min(rect.size) // SPRITE)
    corner = rect.centerx - SPRITE * size // 2, rect.centery - SPRITE * size // 2
    canvas.bitmap(_sprite(medal), [mix(ground, color, 1 if won else 0.3) for color in colors], corner, size)


def draw_goals(
    canvas: Canvas, context: Context, goals: Goals, lifespan: int, rect: Rect, ground: RGB
) -> None:
    """The medals in a row, each over the lifespan that it takes. Those within `lifespan` are lit."""
    width = rect.width // max(len(goals), 1)
    for place, (medal, goal) in enumerate(goals.items()):
        slot = Rect(rect.left + place * width, rect.top, width, rect.height - canvas.line)
        draw_medal(
            canvas,
            context,
            medal,
            slot.inflate(-4 * canvas.scale, -4 * canvas.scale),
            ground,
            lifespan >= goal,
        )
        color = medal_color(context, medal) if lifespan >= goal else canvas.theme.dim
        words = f"{goal:,}" if width >= 7 * canvas.column else str(goal)
        canvas.label(words, Rect(slot.left, slot.bottom, width, canvas.line), color, "center")
