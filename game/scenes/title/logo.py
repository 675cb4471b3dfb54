"""The game's name in cells."""

import numpy as np
from pygame import Rect

from game.board.cells import array_source, draw_cells
from game.board.view import Viewport
from game.life.geometry import Box
from game.render import inks
from game.render.style import Lines, Style
from game.scenes.title.colony import RAINBOW
from game.ui.canvas import Canvas
from game.ui.sprites import shades_of

# `#` shows the rainbow, and `o` is white. The font's letters all have one width, and would read VGAL IFE.
LETTERING = """
####........####.....#########.......######.......oooo.......oooo..oooooooooooo..oooooooooooo
####........####...############.....########......oooo.......oooo..oooooooooooo..oooooooooooo
####........####..#############....##########.....oooo.......oooo..oooooooooooo..oooooooooooo
.####......####..#####.............####..####.....oooo.......oooo..oooo..........oooo........
.####......####..####.............####....####....oooo.......oooo..oooo..........oooo........
.####......####..####.............####....####....oooo.......oooo..oooooooooo....oooooooooo..
..####....####...####...#######...####....####....oooo.......oooo..oooooooooo....oooooooooo..
..####....####...####...#######..####......####...oooo.......oooo..oooooooooo....oooooooooo..
...####..####....####...#######..##############...oooo.......oooo..oooo..........oooo........
...####..####....####......####..##############...oooo.......oooo..oooo..........oooo........
....########.....#####.....####.################..oooo.......oooo..oooo..........oooo........
....########......#############.####........####..oooooooooo.oooo..oooo..........oooooooooooo
.....######........############.####........####..oooooooooo.oooo..oooo..........oooooooooooo
......####...........#########..####........####..oooooooooo.oooo..oooo..........oooooooooooo
"""
# The most of its stage's width and height that the name takes.
WIDTH_SHARE, HEIGHT_SHARE = 0.8, 0.82
# In cells: the width of a stripe of the rainbow, and the most room below the name.
STRIPE, FOOT = 7, 2


class Logo:
    def __init__(self, stage: Rect) -> None:
        self._letters = shades_of(LETTERING, ".#o")
        height, width = self._letters.shape
        size = max(1, int(min(stage.width * WIDTH_SHARE / width, stage.height * HEIGHT_SHARE / height)))
        self.rect = Rect(0, 0, width * size, height * size).move_to(centerx=stage.centerx)
        self.rect.bottom = stage.bottom - min((stage.height - self.rect.height) // 3, FOOT * size)
        self._view = Viewport.filling(self.rect, Box(0, 0, width, height))

    def draw(self, canvas: Canvas, generation: int) -> None:
        ys, xs = np.indices(self._letters.shape)
        rainbow = RAINBOW[(xs + ys - generation // 2) // STRIPE % len(RAINBOW)]
        picture = np.choose(self._letters, (inks.DEAD, rainbow, inks.WHITE)).astype(np.uint8)
        style = Style(canvas.palette.colors(), Lines(smallest_cell=4))
        style = style.recolored({inks.DEAD: canvas.theme.ground})
        # So many cells would fill the gaps between the letters with their glow.
        with canvas.without_glow():
            draw_cells(canvas, self._view, array_source(picture), style)
