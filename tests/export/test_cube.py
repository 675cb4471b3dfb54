from itertools import product

import numpy as np
import pytest
from PIL import Image

from game.render.cube import Angle, Projection, View, render
from game.render.palette import DEFAULT_PALETTE, builtin_palettes
from tests.command import vgalife
from tests.cubes import GLIDERS

GREEN, RED = 10, 12


def drawn(cells, angle, zoom=1.0):
    cube = np.zeros((5, 5, 5), np.uint8)
    for (x, y, z), ink in cells.items():
        cube[z, y, x] = ink
    colors = builtin_palettes()[DEFAULT_PALETTE].colors(0)
    pixels = np.ascontiguousarray(render(cube, colors, (200, 200), View(angle, zoom)))
    return pixels.view(np.uint8).reshape(*pixels.shape, 4)[..., :3].astype(int)


@pytest.mark.parametrize(
    ("angle", "near", "far"),
    [
        (Angle(0, 0), (2, 2, 0), (2, 2, 4)),
        (Angle(180, 0), (2, 2, 4), (2, 2, 0)),
        (Angle(90, 0), (4, 2, 2), (0, 2, 2)),
        (Angle(270, 0), (0, 2, 2), (4, 2, 2)),
        (Angle(0, 90), (2, 0, 2), (2, 4, 2)),
        (Angle(0, -90), (2, 4, 2), (2, 0, 2)),
    ],
)
def test_a_near_cell_hides_a_far_one_and_is_brighter(angle, near, far):
    def middle(cells):
        pixels = drawn(cells, angle)
        return pixels[100, pixels.shape[1] // 2].tolist()

    assert middle({near: RED, far: GREEN}) == middle({near: RED}) != middle({far: GREEN})
    assert sum(middle({near: RED})) > 1.5 * sum(middle({far: RED}))


def test_a_block_has_three_shades_and_a_rim():
    pixels = drawn({(2, 2, 2): RED}, Angle()).reshape(-1, 3)
    assert len(np.unique(pixels[pixels[:, 0] > pixels[:, 1] + 20], axis=0)) == 4


def test_a_block_covers_what_geometry_says_at_every_angle():
    for angle in map(Angle._make, product(range(0, 360, 45), (-90, -30, 0, 1, 45))):
        projection = Projection(4, angle, (400, 400), 1)
        block = projection.block(1)
        assert len(set(zip(block.xs.tolist(), block.ys.tolist(), strict=True))) == len(block.xs)
        assert len(block.xs) == pytest.approx(
            projection.cell**2 * np.abs(projection.axes[:, 2]).sum(), rel=0.04
        )


def test_zoomed_in_a_full_cube_fills_the_picture():
    pixels = drawn(dict.fromkeys(product(range(5), repeat=3), RED), Angle(), zoom=4)
    assert (pixels[..., 0] > pixels[..., 1]).mean() > 0.9


def test_run_draws_a_png_and_a_looping_gif_and_refuses_a_pdf(tmp_path):
    blinker = "3D size=5 pos=1,2,1\nx=3 y=1 z=2 rule=5766\n3o/3o!"
    assert vgalife("run", GLIDERS["4555"], "-o", tmp_path / "a.png").status == 0
    assert "one period of 2" in vgalife("run", "-", "-o", tmp_path / "a.gif", stdin=blinker).out
    for name, frames in (("a.png", 1), ("a.gif", 2)):
        with Image.open(tmp_path / name) as image:
            pixels = np.asarray(image.convert("RGB")).astype(int)
            assert image.n_frames == frames
        assert (pixels[..., 1] > pixels[..., 0] + 50).sum() > 2000
    assert "cannot be printed" in vgalife("run", GLIDERS["4555"], "-o", tmp_path / "a.pdf").refusal()
