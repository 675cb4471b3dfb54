"""The shower of color that greets a win."""

import random

import numpy as np
from pygame import Rect

from game.render import inks
from game.ui.canvas import Canvas

SECONDS = 3.0
FLAKES = 160
INKS = (inks.RED, inks.YELLOW, inks.GREEN, inks.CYAN, inks.BLUE, inks.MAGENTA)
# In heights of the area a second, and how quickly the air takes a flake's speed away.
SINKING = 0.4
DRAG = 2.5


def draw_confetti(canvas: Canvas, area: Rect, seconds: float) -> None:
    """As it is that long after it was shot from the area's lower corners. Calm mode has none."""
    if canvas.palette.calm or not 0 < seconds < SECONDS:
        return
    colors, chance = canvas.palette.colors(), random.Random(0)
    across, up, spin = np.array([chance.random() for _ in range(3 * FLAKES)]).reshape(3, FLAKES)
    thrown = 1 - np.exp(-DRAG * seconds)
    xs = 0.65 * across * thrown + 0.01 * np.sin(6 * seconds + 9 * spin)
    xs[::2] = 1 - xs[::2]
    ys = 1 - (0.55 + 0.65 * up) * thrown + SINKING * seconds * (1 + 0.4 * spin * (seconds - 1))
    heights = 1 + 4 * np.abs(np.sin(8 * seconds + 9 * spin))
    with canvas.clipped(area):
        for flake, (x, y, height) in enumerate(zip(xs, ys, heights, strict=True)):
            place = area.left + x * area.width, area.top + y * area.height
            size = 5 * canvas.scale, round(height) * canvas.scale
            canvas.fill(Rect(place, size), colors[INKS[flake // 2 % len(INKS)]])
