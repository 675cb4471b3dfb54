"""The game's name in cells, in a rain of gliders."""

import numpy as np
from pygame import Rect

from game.board.cells import array_source, draw_cells
from game.board.view import Viewport
from game.life.cells import Cells, States
from game.life.geometry import Box
from game.render import inks
from game.render.color import mix
from game.render.style import Lines, Style
from game.scenes.title.colony import RAINBOW, Colony
from game.ui.canvas import Canvas
from game.ui.sprites import shades_of

# `#` shows the rainbow, and `o` is white.
LETTERING = """
####........####.....#########.........######.......oooo........oooo..oooooooooooo..oooooooooooo
####........####...############.......########......oooo........oooo..oooooooooooo..oooooooooooo
####........####..#############......##########.....oooo........oooo..oooooooooooo..oooooooooooo
.####......####..#####...............####..####.....oooo........oooo..oooo..........oooo........
.####......####..####...............####....####....oooo........oooo..oooo..........oooo........
.####......####..####...............####....####....oooo........oooo..oooooooooo....oooooooooo..
..####....####...####...#######.....####....####....oooo........oooo..oooooooooo....oooooooooo..
..####....####...####...#######....####......####...oooo........oooo..oooooooooo....oooooooooo..
...####..####....####...#######....##############...oooo........oooo..oooo..........oooo........
...####..####....####......####....##############...oooo........oooo..oooo..........oooo........
....########.....#####.....####...################..oooo........oooo..oooo..........oooo........
....########......#############...####........####..oooooooooo..oooo..oooo..........oooooooooooo
.....######........############...####........####..oooooooooo..oooo..oooo..........oooooooooooo
......####...........#########....####........####..oooooooooo..oooo..oooo..........oooooooooooo
"""
# The most of its stage's width and height that the name takes.
WIDTH_SHARE, HEIGHT_SHARE = 0.8, 0.82
# In cells: the width of a stripe of the rainbow, which is also that of a lane of gliders.
STRIPE = 7
# The rain repeats after one lane of each color. These are the rows at which each lane's gliders start.
TILE = Box(0, 0, STRIPE * len(RAINBOW), STRIPE * len(RAINBOW))
LANES = (0, 19), (9, 31), (2, 23), (14, 36), (5, 27), (12, 33)
GLIDER = ".*. ..* ***"
# How much of their color the gliders keep. They fade out over so many cells toward the name and the cards.
BRIGHTNESS, DUSK = 0.6, 4


class Rain:
    """Gliders that all fly one way, so that they never meet."""

    def __init__(self) -> None:
        glider = Cells.from_picture(GLIDER).window(TILE)
        places = [(row, row + lane * STRIPE + STRIPE // 2) for lane, rows in enumerate(LANES) for row in rows]
        self._colony = Colony(np.max([np.roll(glider, place, (0, 1)) for place in places], axis=0))
        ys, xs = np.indices(glider.shape)
        self._inks = RAINBOW[(xs - ys) // STRIPE % len(RAINBOW)]

    def step(self) -> None:
        self._colony.step()

    def draw(self, canvas: Canvas, view: Viewport) -> None:
        """The view starts at the origin."""
        ground, box = canvas.theme.ground, view.box
        tiles = box.height // TILE.height + 1, box.width // TILE.width + 1
        picture = np.tile(self._colony.picture(self._inks), tiles)
        colors = ground, *(mix(ground, color, BRIGHTNESS) for color in canvas.palette.colors()[1:])
        draw_cells(canvas, view, array_source(picture), Style(colors, Lines(smallest_cell=4)))


class Logo:
    def __init__(self, stage: Rect) -> None:
        """It draws nothing outside the stage."""
        self._letters = shades_of(LETTERING, ".#o")
        height, width = self._letters.shape
        size = max(1, int(min(stage.width * WIDTH_SHARE / width, stage.height * HEIGHT_SHARE / height)))
        self.rect = Rect(0, 0, width * size, height * size).move_to(centerx=stage.centerx)
        self.rect.bottom = stage.bottom - min((stage.height - self.rect.height) // 3, DUSK * size)
        self._stage, self._size = stage, size
        self._view = Viewport.filling(self.rect, Box(0, 0, width, height))

    def sky(self, room: Rect) -> Viewport:
        """A view that covers the room, with cells that line up with those of the name."""
        size = self._size
        left, top = room.left - (room.left - self.rect.left) % size, room.top - (room.top - self.rect.top) % size
        box = Box(0, 0, (room.right - left) // size + 1, (room.bottom - top) // size + 1)
        return Viewport.filling(Rect(left, top, box.width * size, box.height * size), box)

    def draw(self, canvas: Canvas, rain: Rain, generation: int) -> None:
        ground, size, stage = canvas.theme.ground, self._size, self._stage
        with canvas.clipped(stage):
            rain.draw(canvas, self.sky(stage))
            for depth in range(1, DUSK + 1):
                # Each veil lies on the wider ones, and the narrowest is whole.
                canvas.tint(self.rect.inflate(2 * depth * size, 2 * depth * size), ground, 1 / depth)
                canvas.tint(stage.move_to(top=stage.bottom - depth * size), ground, 1 / depth)
        style = Style(canvas.palette.colors(), Lines(smallest_cell=4)).recolored({inks.DEAD: ground})
        draw_cells(canvas, self._view, array_source(self._inks(generation)), style)

    def _inks(self, generation: int) -> States:
        ys, xs = np.indices(self._letters.shape)
        rainbow = RAINBOW[(xs + ys - generation // 2) // STRIPE % len(RAINBOW)]
        return np.choose(self._letters, (inks.DEAD, rainbow, inks.WHITE)).astype(np.uint8)
