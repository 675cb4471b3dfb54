"""From inks to the pixels of a PNG or a GIF."""

from PIL import Image

from game.export.subject import Subject
from game.life.cells import States
from game.life.geometry import Box
from game.render.color import mix, opposite

# No cell has this ink, so the lines between cells can.
GRID_INK = 255
LARGEST_SCALE = 32
SMALLEST_RULED_SCALE = 5


def scale_to_fit(squares: Box, pixels: int) -> int:
    return max(1, min(LARGEST_SCALE, pixels // max(squares.width, squares.height)))


def enlarged(picture: States, scale: int) -> States:
    """Each ink as a square of pixels, with a line below and beside it if there is room."""
    pixels = picture.repeat(scale, axis=1).repeat(scale, axis=0)
    if scale >= SMALLEST_RULED_SCALE:
        pixels[scale - 1 :: scale] = pixels[:, scale - 1 :: scale] = GRID_INK
    return pixels


def color_table(subject: Subject) -> bytes:
    colors = list(subject.palette.colors(subject.look.background))
    colors[GRID_INK] = mix(colors[0], opposite(colors[0]), 0.11)
    return b"".join(map(bytes, colors))


def image_of(pixels: States, table: bytes) -> Image.Image:
    image = Image.frombytes("P", (pixels.shape[1], pixels.shape[0]), pixels.tobytes())
    image.putpalette(table)
    return image
