"""The stars that a win earns."""

from functools import cache

import numpy as np
import pygame
from pygame import Rect

from game.render.color import BLACK, RGB, WHITE, mix
from game.ui.canvas import Align, Canvas
from game.ui.frames import slots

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
def _sprite(gold: RGB, size: int) -> pygame.Surface:
    inks = np.array([[SHADES.index(mark) for mark in row] for row in STAR.split()], np.uint8)
    sprite = pygame.image.frombytes(inks.tobytes(), inks.shape[::-1], "P")
    sprite.set_palette([BLACK, gold, mix(gold, WHITE, 0.4), mix(gold, BLACK, 0.3)])
    sprite.set_colorkey(0)
    return pygame.transform.scale_by(sprite, size)


def draw_star(canvas: Canvas, rect: Rect, gold: RGB) -> None:
    """As large as it fits."""
    sprite = _sprite(gold, max(1, min(rect.size) // len(STAR.split())))
    canvas.surface.blit(sprite, sprite.get_rect(center=rect.center))


def draw_stars(canvas: Canvas, row: Rect, earned: int, most: int = 3, align: Align = "right") -> None:
    """As high as the row, with a shadow for each that is not earned."""
    theme, width = canvas.theme, most * row.height
    left = {"left": row.left, "center": row.centerx - width // 2, "right": row.right - width}[align]
    for star, slot in enumerate(slots(row.move_to(left=left, width=width), most)):
        draw_star(canvas, slot, theme.hot if star < earned else mix(theme.panel, theme.dim, 0.25))
