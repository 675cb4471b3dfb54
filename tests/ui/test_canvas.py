import pygame
import pytest
from pygame import Rect

from game.render.palette import DEFAULT_PALETTE, builtin_palettes
from game.ui.canvas import Canvas
from game.ui.font import Font
from game.ui.metrics import SMALLEST_WINDOW, Metrics


@pytest.mark.parametrize("depth", [16, 24, 32])
@pytest.mark.parametrize("rect", [Rect(2, 3, 6, 6), Rect(-7, -2, 30, 9), Rect(-9, 0, 5, 5)], ids=str)
def test_a_lattice_ends_each_square_and_keeps_to_the_clip(depth, rect):
    surface, clip = pygame.Surface((12, 12), 0, depth), Rect(1, 2, 9, 8)
    canvas = Canvas(surface, Font(), Metrics.of(SMALLEST_WINDOW), builtin_palettes()[DEFAULT_PALETTE])
    with canvas.clipped(clip):
        canvas.lattice(rect, 3, (255, 0, 0))
    assert not surface.get_locked()
    for x in range(12):
        for y in range(12):
            on_a_line = 2 in ((x - rect.left) % 3, (y - rect.top) % 3)
            drawn = on_a_line and rect.collidepoint(x, y) and clip.collidepoint(x, y)
            assert surface.get_at((x, y))[:3] == (255 * drawn, 0, 0)
