"""Small pictures in a few colors, on a clear ground."""

from collections.abc import Sequence

import numpy as np
import pygame
from numpy.typing import NDArray

from game.render.color import RGB


def shades_of(art: str, marks: str) -> NDArray[np.uint8]:
    """Each pixel's place among the marks, as [y, x]. The rows of `art` are parted by white space."""
    return np.array([[marks.index(mark) for mark in row] for row in art.split()], np.uint8)


def sprite(shades: NDArray[np.uint8] | NDArray[np.bool_], colors: Sequence[RGB]) -> pygame.Surface:
    """Shade 0 is clear, and the colors are those of the shades from 1."""
    picture = pygame.image.frombytes(shades.tobytes(), (shades.shape[1], shades.shape[0]), "P")
    # Scaling finds the clear shade again by its color, so no other may have that.
    clear = next((red, 0, 0) for red in range(256) if (red, 0, 0) not in colors)
    picture.set_palette([clear, *colors])
    picture.set_colorkey(0)
    return picture
