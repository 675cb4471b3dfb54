"""A small game of Life on a torus, for the title's pictures."""

import numpy as np

from game.life.cells import States
from game.life.rules.lifelike import LIFE
from game.render import inks

RAINBOW = np.array((inks.RED, inks.YELLOW, inks.GREEN, inks.CYAN, inks.BLUE, inks.MAGENTA), np.uint8)
# A trail goes through so many of its inks in a generation.
FADING = 4


class Colony:
    def __init__(self, cells: States) -> None:
        self.cells = cells
        self._faded = np.full(cells.shape, len(inks.TRAIL))

    def step(self) -> None:
        self._faded = np.where(self.cells, 0, self._faded + FADING)
        self.cells = LIFE.step(np.pad(self.cells, 1, "wrap"), 0)

    def picture(self, living: States) -> States:
        """The inks of the trails, and of the live cells, each of which takes its own from `living`."""
        trails = np.where(self._faded < len(inks.TRAIL), inks.TRAIL.start + self._faded, inks.DEAD)
        return np.where(self.cells, living, trails).astype(np.uint8)
