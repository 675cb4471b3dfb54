"""From inks to the pixels of a PNG or a GIF."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from game.life.geometry import Box
from game.render import inks
from game.render.color import RGB
from game.render.style import Inks

PALETTE_SIZE = 256
LARGEST_SCALE = 32
SMALLEST_RULED_SCALE = 5


def scale_to_fit(squares: Box, pixels: int) -> int:
    return max(1, min(LARGEST_SCALE, pixels // max(squares.width, squares.height)))


def enlarged(picture: Inks, scale: int) -> Inks:
    """Each ink as a square of pixels, with a line below and beside it if there is room."""
    pixels = picture.repeat(scale, axis=1).repeat(scale, axis=0)
    if scale >= SMALLEST_RULED_SCALE:
        pixels[scale - 1 :: scale] = pixels[:, scale - 1 :: scale] = inks.LINE
    return pixels


def image_of(pixels: Inks, colors: Sequence[RGB]) -> Image.Image:
    """With a palette, if the colors fit in one."""
    table = np.array(colors, np.uint8)
    if len(table) > PALETTE_SIZE:
        return Image.fromarray(table.take(pixels, axis=0))
    image = Image.fromarray(pixels)
    image.putpalette(table.tobytes().ljust(3 * PALETTE_SIZE, b"\0"))
    return image
