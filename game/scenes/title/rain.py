"""The title's sky: gliders that all fly one way, so that they never meet."""

from collections.abc import Iterable

import numpy as np
from pygame import Rect

from game.board.cells import array_source, draw_cells
from game.board.view import Viewport
from game.life.cells import Cells
from game.life.geometry import Box
from game.render.color import mix
from game.render.style import Style
from game.scenes.title.colony import RAINBOW, Colony
from game.ui.canvas import Canvas

# In font pixels.
CELL = 3
# In cells: the width of a lane of gliders. The rain repeats after one lane of each color.
LANE = 7
TILE = Box(0, 0, LANE * len(RAINBOW), LANE * len(RAINBOW))
# The rows at which each lane's gliders start.
STARTS = (0, 19), (9, 31), (2, 23), (14, 36), (5, 27), (12, 33)
GLIDER = ".*. ..* ***"
# How much of their color the gliders keep, and over how many cells they fade out toward a clearing.
BRIGHTNESS, DUSK = 0.7, 4


class Rain:
    def __init__(self) -> None:
        glider = Cells.from_picture(GLIDER).window(TILE)
        places = [(row, row + lane * LANE + LANE // 2) for lane, rows in enumerate(STARTS) for row in rows]
        self._colony = Colony(np.max([np.roll(glider, place, (0, 1)) for place in places], axis=0))
        ys, xs = np.indices(glider.shape)
        self._inks = RAINBOW[(xs - ys) // LANE % len(RAINBOW)]

    def step(self) -> None:
        self._colony.step()

    def draw(self, canvas: Canvas, room: Rect, clearings: Iterable[Rect] = ()) -> None:
        """No glider shows in a clearing, or is cut off at its edge."""
        ground, size = canvas.theme.ground, CELL * canvas.scale
        box = Box(0, 0, room.width // size + 1, room.height // size + 1)
        view = Viewport.filling(room.move_to(size=(box.width * size, box.height * size)), box)
        tiles = box.height // TILE.height + 1, box.width // TILE.width + 1
        picture = np.tile(self._colony.cells * self._inks, tiles)
        colors = ground, *(mix(ground, color, BRIGHTNESS) for color in canvas.palette.colors()[1:])
        with canvas.clipped(room):
            draw_cells(canvas, view, array_source(picture), Style(colors))
            for clearing in clearings:
                canvas.fill(canvas.grown(clearing, CELL), ground)
                for depth in range(1, DUSK):
                    _tint_rim(canvas, canvas.grown(clearing, CELL * depth), size, 1 - depth / DUSK)


def _tint_rim(canvas: Canvas, inside: Rect, width: int, opacity: float) -> None:
    across, down = inside.inflate(2 * width, 0).move_to(height=width), inside.move_to(width=width)
    for side in (
        across.move_to(bottom=inside.top),
        across.move_to(top=inside.bottom),
        down.move_to(right=inside.left),
        down.move_to(left=inside.right),
    ):
        canvas.tint(side, canvas.theme.ground, opacity)
