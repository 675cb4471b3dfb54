"""From inks to the window's pixels: a tile for each square, and the glow behind them."""

from collections.abc import Sequence

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect

from game.life.geometry import Box, Point
from game.render import glow
from game.render.color import RGB
from game.render.figures import Change, Figures, figures_of, shine
from game.render.style import Inks, Style
from game.render.tiles import Mount, Pixels, tile
from game.ui.canvas import Canvas

# A band of the picture is put together while it is in the processor's cache, which halves the time.
BAND_PIXELS = 1 << 16
# In pixels: about how far apart the glow's samples are. From the second size, a cell has two each way.
SAMPLE, SAMPLED_TWICE = 8, 16


def draw_inks(
    canvas: Canvas, picture: Inks, style: Style, corner: Point, size: int, change: Change | None
) -> None:
    """Each square is `size` pixels a side."""
    if size == 1:
        canvas.bitmap(picture, style.colors, corner, size)
        return
    lines = style.lines if style.lines and size >= style.lines.smallest_cell else None
    mount = Mount(size, style.background, lines, style.glow, style.scan_lines)
    places, figures = figures_of(picture, style, change)
    whole, block = Box(0, 0, *picture.shape[::-1]), max(1, round(SAMPLE / size))
    busy = _busy_part(places, block)
    if busy != whole:
        _draw_ground(canvas, mount, Rect(corner, (whole.width * size, whole.height * size)), busy)
    if busy:
        places = places[busy.slices_in(whole)]
        light = _Glow(places, figures, style.background, size, block) if style.glow else None
        tiles = np.concatenate([tile(mount, *stack) for stack in figures])
        _draw_tiles(canvas, tiles, places, (corner[0] + busy.left * size, corner[1] + busy.top * size), light)


def _busy_part(places: Inks, block: int) -> Box | None:
    """All but the bare ground that no glow reaches. It starts on a whole block, so the glow holds still."""
    rows, columns = (np.flatnonzero(places.max(axis=axis)).tolist() for axis in (1, 0))
    if not rows:
        return None
    blocks = Box.spanning((columns[0] // block, rows[0] // block), (columns[-1] // block, rows[-1] // block))
    return Box(*(block * number for number in blocks.grown(glow.REACH))).overlap(
        Box(0, 0, *places.shape[::-1])
    )


def _draw_ground(canvas: Canvas, mount: Mount, rect: Rect, busy: Box | None) -> None:
    """All round the busy part."""
    size = mount.size
    bare, rows = tile(mount._replace(clear=False)), max(1, BAND_PIXELS // (rect.width * size))
    band = None if (bare == bare[0, 0]).all() else _surface(np.tile(bare, (rows, rect.width // size)))
    hole = Rect([size * number for number in busy or (0, 0, 0, 0)]).move(rect.topleft)
    for part in (
        rect.move_to(height=hole.top - rect.top),
        rect.move_to(top=hole.bottom),
        hole.move_to(left=rect.left, width=hole.left - rect.left),
        hole.move_to(left=hole.right, width=rect.right - hole.right),
    ):
        if not band:
            canvas.fill(part, mount.background)
            continue
        with canvas.clipped(part):
            canvas.surface.fblits(
                (band, (rect.left, top)) for top in range(part.top, part.bottom, band.height)
            )


class _Glow:
    def __init__(self, places: Inks, figures: Sequence[Figures], ground: RGB, size: int, block: int) -> None:
        """Small squares shine together, in blocks of `block` a side."""
        self.block, self._size, self._samples = block, size, 1 + (size >= SAMPLED_TWICE)
        if block > 1:
            places = np.pad(places, [(0, -length % block) for length in places.shape])
        light = glow.lights([shine(stack) for stack in figures], ground).take(places)
        height, width = (length // block * self._samples for length in places.shape)
        scale = pygame.transform.smoothscale if block > 1 else pygame.transform.scale
        samples = np.frombuffer(scale(_surface(light), (width, height)).get_buffer(), np.uint8)
        self._corners = glow.glow(samples.reshape(height, width, 4), ground)

    def behind(self, top: int, rows: int) -> pygame.Surface:
        """Those rows of squares, from the start of a block to the end of one."""
        first, count = top // self.block * self._samples, -(-rows // self.block) * self._samples
        corners = _surface(self._corners[first : first + count + 1])
        width, height = ((length - 1) * self.block * self._size // self._samples for length in corners.size)
        band = pygame.transform.smoothscale(corners, (width, height))
        band.set_alpha(None)
        return band


def _draw_tiles(canvas: Canvas, tiles: Pixels, places: Inks, corner: Point, light: _Glow | None) -> None:
    """`tiles` has them one below the other."""
    size, block = tiles.shape[1], light.block if light else 1
    width = places.shape[1] * size
    step = block * max(1, BAND_PIXELS // (width * size * block))
    within = np.arange(size)[:, None]
    for top in range(0, len(places), step):
        rows = places[top : top + step, None] * np.intp(size) + within
        band = front = _surface(tiles.take(rows, axis=0, mode="clip").reshape(-1, width), clear=bool(light))
        if light:
            band = light.behind(top, len(rows))
            band.blit(front)
        canvas.surface.blit(band, (corner[0], corner[1] + top * size), front.get_rect())


def _surface(pixels: NDArray[np.uint8] | Pixels, clear: bool = False) -> pygame.Surface:
    surface = pygame.image.frombuffer(pixels.data, (pixels.shape[1], pixels.shape[0]), "BGRA")
    if not clear:
        surface.set_alpha(None)
    return surface
