"""The phosphor's glow: the light of the cells, spread over the ground around them."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from game.render.color import BLACK, RGB, opposite
from game.render.style import looked_up
from game.render.tiles import Pixels

# From 0 to 255. The last axis has the channels, in the order of a pixel's bytes.
Light = NDArray[np.uint16]

# In samples: how far light spreads.
REACH = 4
# Of 255: the most that a glow adds to a dark ground, and takes from a light one.
BRIGHTEST, DEEPEST = 160, 75
# The light, of 255, that gives half of that. So a lone cell shows, and a crowd does not glare.
HALFWAY = 125


def lights(shining: Sequence[tuple[RGB, float]], background: RGB) -> Light:
    """How far each color, at its strength, stands out. On a light ground it is ink that bleeds."""
    colors, strengths = zip(*shining, strict=True)
    beyond = ((np.array(colors) - background) * _direction(background)).clip(0)
    # The weaker channels are weakened more, or lights of many colors would add up to gray.
    vivid = beyond**2 / beyond.max(axis=1, keepdims=True).clip(1)
    table = np.zeros((len(colors), 4), np.uint16)
    table[:, :3] = (vivid * np.array(strengths)[:, None]).clip(0, 255)[:, ::-1]
    return table


def _direction(background: RGB) -> int:
    return -1 if opposite(background) == BLACK else 1


def glow(light: Light, background: RGB) -> Pixels:
    """The ground's color at the corners of the samples, so one more each way than there are of those."""
    padded = np.zeros((light.shape[0] + 2 * REACH, light.shape[1] + 2 * REACH, 4), np.uint16)
    padded[REACH:-REACH, REACH:-REACH] = light
    near = _paired(padded, 1)
    middle = _paired(_paired(near, 1), 1)
    far = _paired(_paired(middle >> np.uint16(4), 2), 2)
    # A bright rim and a wide haze. Their sums are of 4, 64 and 64 samples.
    total = (near[3:-3, 3:-3] * 4 + (middle[2:-2, 2:-2] >> 2) + (far >> 1)) >> 6
    corners = np.full(total.shape, 255, np.uint8)
    for channel, table in enumerate(_toned(background)):
        corners[..., channel] = looked_up(table, total[..., channel].astype(np.uint8))
    return corners.view(np.uint32)[..., 0]


def _paired(light: Light, apart: int) -> Light:
    """Light of four samples, at the corners of a square."""
    rows = light[apart:] + light[:-apart]
    return np.asarray(rows[:, apart:] + rows[:, :-apart])


@cache
def _toned(background: RGB) -> NDArray[np.uint8]:
    """The value of each channel at each amount of light."""
    light, direction = np.arange(256), _direction(background)
    change = (BRIGHTEST if direction > 0 else -DEEPEST) * light / (light + HALFWAY)
    return np.asarray(np.rint([level + change for level in background[::-1]]).clip(0, 255), np.uint8)
