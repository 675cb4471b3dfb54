"""The stars that a win earns."""

from functools import cache

import pygame
from pygame import Rect

from game.render.color import BLACK, RGB, WHITE, mix
from game.ui.canvas import Align, Canvas
from game.ui.frames import slots
from game.ui.sprites import shades_of, sprite

# `#` is the gold, `+` its shine and `-` its shade.
SHADES = ".#+-"
STAR = """
.......+.......
......+##......
......+##......
.....+###-.....
.....+###-.....
++++++#########
.+###########-.
..+#########-..
...+#######-...
...+#######-...
...+#######-...
..+####-####-..
..+##--.--##-..
.+#--.....--#-.
.--.........--.
"""


@cache
def _star(gold: RGB, size: int) -> pygame.Surface:
    colors = gold, mix(gold, WHITE, 0.4), mix(gold, BLACK, 0.3)
    return pygame.transform.scale_by(sprite(shades_of(STAR, SHADES), colors), size)


def draw_star(canvas: Canvas, rect: Rect, gold: RGB) -> None:
    """As large as it fits."""
    star = _star(gold, max(1, min(rect.size) // len(STAR.split())))
    canvas.surface.blit(star, star.get_rect(center=rect.center))


def draw_stars(canvas: Canvas, row: Rect, earned: int, most: int = 3, align: Align = "right") -> None:
    """As high as the row, with a shadow for each that is not earned."""
    theme, width = canvas.theme, most * row.height
    left = {"left": row.left, "center": row.centerx - width // 2, "right": row.right - width}[align]
    for star, slot in enumerate(slots(row.move_to(left=left, width=width), most)):
        draw_star(canvas, slot, theme.hot if star < earned else mix(theme.panel, theme.dim, 0.25))
