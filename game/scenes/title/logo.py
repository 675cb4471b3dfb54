"""The title's logo: the game's name in cells, which keeps seeding a real game of Life around it."""

import numpy as np
from pygame import Rect

from game.board.cells import array_source, draw_cells
from game.board.view import Viewport
from game.life.cells import States
from game.life.geometry import Box
from game.life.rules.lifelike import LIFE
from game.render import inks
from game.render.glyphs import glyph
from game.render.style import Lines, Style
from game.ui.canvas import Canvas
from game.ui.context import Context

WORD = "VGALIFE"
# The name is this part of the window's width.
WIDTH_SHARE = 0.75
SECONDS_A_GENERATION = 0.1
GENERATIONS_A_PULSE = 90
RAINBOW = (inks.RED, inks.YELLOW, inks.GREEN, inks.CYAN, inks.BLUE, inks.MAGENTA)
STRIPE = 7


def _lettering() -> States:
    pixels = np.hstack([shape for letter in WORD if (shape := glyph(letter)) is not None])
    rows, columns = pixels.any(axis=1), np.flatnonzero(pixels.any(axis=0))
    return pixels[rows, : columns[-1] + 1].repeat(2, axis=0).repeat(2, axis=1).astype(np.uint8)


class Logo:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.generation = 0
        self._waited = 0.0
        self.resized()

    def resized(self) -> None:
        metrics, lettering = self.context.metrics, _lettering()
        height, width = lettering.shape
        self.size = max(1, min(int(metrics.width * WIDTH_SHARE / width), metrics.height // 4 // height))
        self.letters = np.zeros((metrics.height // self.size + 1, metrics.width // self.size + 1), np.uint8)
        top, left = self.letters.shape[0] // 10, (self.letters.shape[1] - width) // 2
        self.letters[top : top + height, left : left + width] = lettering
        self.rect = Rect(left * self.size, top * self.size, width * self.size, height * self.size)
        shifts = [(dy, dx) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]
        self._clearing = sum(np.roll(self.letters, shift, (0, 1)) for shift in shifts) > np.uint8(0)
        self.cells = self.letters.copy()
        # Generations since each cell was last alive.
        self._gone = np.full_like(self.letters, len(inks.TRAIL))

    def update(self, dt: float) -> None:
        self._waited += dt
        if self._waited < SECONDS_A_GENERATION * (3 if self.context.settings.calm else 1):
            return
        self._waited, self.generation = 0.0, self.generation + 1
        if self.generation % GENERATIONS_A_PULSE < GENERATIONS_A_PULSE // 3:
            self.cells |= self.letters
        self.cells = LIFE.step(np.pad(self.cells, 1, "wrap"), 0)
        self._gone = np.minimum(self._gone + np.uint8(4), len(inks.TRAIL)) * (1 - self.cells)

    def draw(self, canvas: Canvas) -> None:
        glowing = (self._gone < len(inks.TRAIL)) & ~self._clearing
        picture = (self._gone + np.uint8(inks.TRAIL.start)) * glowing
        ys, xs = np.nonzero(self.letters)
        picture[ys, xs] = np.array(RAINBOW)[(xs + ys - self.generation) // STRIPE % len(RAINBOW)]
        height, width = picture.shape
        view = Viewport.filling(Rect(0, 0, width * self.size, height * self.size), Box(0, 0, width, height))
        draw_cells(
            canvas, view, array_source(picture), Style(self.context.palette.colors(), Lines(smallest_cell=4))
        )
