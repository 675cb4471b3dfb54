"""From inks to the window's pixels: a tile for each square, and the glow behind them."""

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect

from game.native.library import kernels
from game.native.mosaic import Mosaic, lay, sum_blocks
from game.render import glow
from game.render.figures import Change, figures_of, shine
from game.render.style import Inks, Style
from game.render.tiles import Mount, Pixels, tile
from game.ui.canvas import Canvas

# The glow is worked out at about so many places down the window, so its cost is the same at any zoom.
SAMPLES_DOWN = 100
# In squares. The light of more would not fit a channel.
LARGEST_BLOCK = 16
# Where the core can write to a surface, these are its bits of red, green and blue.
CORE_MASKS = (0xFF0000, 0xFF00, 0xFF)


def draw_inks(canvas: Canvas, picture: Inks, style: Style, rect: Rect, change: Change | None) -> None:
    """The picture fills the rectangle, with a whole number of pixels to a square."""
    size, seen = rect.height // len(picture), rect.clip(canvas.surface.get_clip())
    if size == 1:
        canvas.bitmap(picture, style.colors, rect.topleft, size)
    elif seen:
        mosaic, surface = _mosaic(canvas, picture, style, size, change), canvas.surface
        if kernels() and surface.get_bytesize() == 4 and surface.get_masks()[:3] == CORE_MASKS:
            pixels = pygame.surfarray.pixels2d(surface).T[seen.top : seen.bottom, seen.left : seen.right]
            lay(mosaic, (seen.left - rect.left, seen.top - rect.top), pixels, kernels()[0])
        else:
            _blit(surface, mosaic, rect)


def _mosaic(canvas: Canvas, picture: Inks, style: Style, size: int, change: Change | None) -> Mosaic:
    lines = style.lines if style.lines and style.lines.fit(size) else None
    mount = Mount(size, style.background, lines, canvas.effects.glow, canvas.effects.scan_lines)
    places, figures = figures_of(picture, style, change)
    tiles = np.array([tile(mount, *stack) for stack in figures])
    if not canvas.effects.glow:
        return Mosaic(tiles, places)
    lights = glow.lights([shine(stack) for stack in figures], style.background)
    light, spacing = _sampled(places, lights, size, canvas.metrics.height // SAMPLES_DOWN)
    return Mosaic(tiles, places, glow.glow(light, style.background), spacing)


def _sampled(places: Inks, lights: glow.Light, size: int, spacing: int) -> tuple[glow.Light, int]:
    """The squares' light at points about so many pixels apart, and how far apart they really are."""
    # A sample's four channels are moved and added as one number.
    packed = lights.view(np.uint64).ravel()
    if size >= 2 * spacing:
        # A whole number of samples to a square, where there is one, makes all halos alike.
        spacing = next((even for even in range(spacing, 2 * spacing) if size % even == 0), spacing)
        rows, columns = (
            (np.arange(0, length * size, spacing) + spacing // 2) // size for length in places.shape
        )
        samples = packed.take(places).take(rows, 0, mode="clip").take(columns, 1, mode="clip")
        return samples[..., None].view(np.uint16), spacing
    # Small squares shine together, in blocks.
    block = min(max(1, round(spacing / size)), LARGEST_BLOCK)
    return _sum_blocks(places, packed, block)[..., None].view(np.uint16) // block**2, block * size


def _sum_blocks(places: Inks, numbers: NDArray[np.uint64], block: int) -> NDArray[np.uint64]:
    if kernels():
        return sum_blocks(places, numbers, block)
    sums = numbers.take(places)
    for axis, length in enumerate(places.shape):
        sums = np.add.reduceat(sums, range(0, length, block), axis)
    return sums


def _blit(surface: pygame.Surface, mosaic: Mosaic, rect: Rect) -> None:
    """What the core's `lay` does, in three times as long."""
    tiles, places, behind, spacing = mosaic
    if behind is not None:
        height, width = ((length - 1) * spacing for length in behind.shape)
        stretched = pygame.transform.smoothscale(_surface(behind), (width, height))
        stretched.set_alpha(None)
        surface.blit(stretched, rect, rect.move_to(topleft=(0, 0)))
    size = tiles.shape[1]
    rows = (places.astype(np.intp) * size)[:, None] + np.arange(size)[:, None]
    surface.blit(_surface(tiles.reshape(-1, size).take(rows, axis=0).reshape(rect.height, -1)), rect)


def _surface(pixels: Pixels) -> pygame.Surface:
    return pygame.image.frombuffer(pixels.data, (pixels.shape[1], pixels.shape[0]), "BGRA")
