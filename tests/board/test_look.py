"""How cells look in the window: their shape, the glow, the scan lines, the easing and the rainbow."""

from dataclasses import replace

import numpy as np
import pygame
import pytest
from PIL import Image

from game.life.cells import Cells
from game.life.geometry import Box
from game.life.matrix import Matrix
from game.life.pattern import Pattern
from game.life.saved_game import SavedGame
from game.render import inks
from game.render.color import contrast
from game.render.palette import BACKGROUNDS, builtin_palettes
from game.render.rainbow import in_rainbow
from game.render.style import Style
from tests import oracle

BLINKER = Pattern(Cells.from_points([(-1, 0), (0, 0), (1, 0)]), matrix=Matrix(15, 15))
BORN, KEPT, DYING = (0, 1), (0, 0), (1, 0)


@pytest.fixture
def plain(player):
    player.context.change_settings(glow=False, scan_lines=False)
    return player


def square(player, pixels, cell):
    rect = player.board.view.rect_of(Box(*cell, 1, 1))
    return pixels[rect.left : rect.right, rect.top : rect.bottom].astype(int)


def shown(player):
    """The window as the frame loop leaves it. A replay's shot has all cells at rest."""
    player.context.notice = None
    player.app.show()
    return pygame.surfarray.array3d(player.app.window.surface)


def film(player, frames):
    """For each frame, the pixels that the newborn, the survivor and the dying cell cover."""
    pictures = (shown(player.frames(1)) for _ in range(frames))
    areas = [[square(player, p, cell).any(axis=2).sum() for cell in (BORN, KEPT, DYING)] for p in pictures]
    return np.array(areas).T.tolist()


def stepped(player):
    shown(player.open(BLINKER).press("return"))
    assert player.press("space").generation == 1
    return player


def test_a_large_cell_has_round_corners_and_is_lit_from_above(plain):
    cell = square(plain, plain.open(BLINKER).pixels(), KEPT).sum(axis=2)
    middle = len(cell) // 2
    assert cell[0, 0] == 0
    assert cell[middle, 0] > cell[middle, middle] > cell[middle, -2] > 0


def test_the_glow_is_in_the_cells_color_and_fades_with_distance(plain):
    assert not square(plain, plain.open(BLINKER).pixels(), BORN).any()
    color = plain.color_at(*KEPT)
    plain.context.change_settings(glow=True)
    below = square(plain, plain.pixels(), BORN)[plain.board.view.size // 2]
    assert below[0].argmax() == np.argmax(color)
    assert below[0].sum() > below[10].sum() > below[-1].sum()
    assert (plain.color_at(*KEPT), plain.color_at(0, 4)) == (color, (0, 0, 0))


def test_scan_lines_dim_some_whole_rows_of_a_cell(plain):
    before = square(plain, plain.open(BLINKER).pixels(), KEPT).sum(axis=2)[8:-8, 8:-8]
    plain.context.change_settings(scan_lines=True)
    dimmed = square(plain, plain.pixels(), KEPT).sum(axis=2)[8:-8, 8:-8] < before
    assert (dimmed == dimmed[0]).all()
    assert 0.15 < dimmed.mean() < 0.35


def test_a_birth_grows_a_death_shrinks_and_then_the_window_rests(plain):
    born, kept, dying = film(stepped(plain), 20)
    assert (born, dying) == (sorted(born), sorted(dying, reverse=True))
    assert min(len(set(born)), len(set(dying))) > 3
    assert (set(kept), dying[-1]) == ({born[-1]}, 0)
    assert not plain.frames(1).app.show()
    assert np.array_equal(shown(plain), plain.pixels())


def test_calm_mode_turns_the_motion_off(plain):
    plain.context.change_settings(calm=True)
    born, kept, dying = film(stepped(plain), 5)
    assert (born, dying) == (kept, [0] * 5)


@pytest.mark.parametrize(("delay", "eased"), [(0, False), (1, False), (7, True)])
def test_only_a_slow_pace_eases(plain, delay, eased):
    born, kept, _ = film(plain.open(SavedGame(BLINKER, delay=delay)), 30)
    assert bool(set(born[10:]) - {0, kept[0]}) == eased


def test_panning_moves_no_cell(plain):
    shown(plain.open(replace(BLINKER, matrix=Matrix())).press("return"))
    squares = plain.board.view.squares
    assert plain.frames(30).mouse("rightdrag", 600, 300, 700, 380).board.view.squares != squares
    assert np.array_equal(shown(plain), plain.pixels())


def test_an_export_is_flat_whatever_the_window_shows(player, home):
    color = stepped(player).color_at(*BORN)
    shown(player)
    player.press("f7").frames(2)
    (file,) = (home / "pictures").iterdir()
    pixels = np.asarray(Image.open(file).convert("RGB"))
    side = len(pixels) // 15
    faces = pixels[: 15 * side, : 15 * side].reshape(15, side, 15, side, 3)[:, 1:-1, :, 1:-1]
    alive = oracle.step(BLINKER.cells.points())
    for x, y in np.ndindex(15, 15):
        assert (faces[y, :, x] == (color if (x - 7, y - 7) in alive else 0)).all()


def in_plain_sight(player, cells):
    """The middle pixels of those that no words lie near."""
    words = [rect.inflate(60, 60) for _, rect in player.texts()]
    pixels = (player.pixel_of(*cell) for cell in cells)
    return [pixel for pixel in pixels if not any(rect.collidepoint(pixel) for rect in words)]


def colors_of_the_living(player):
    pixels = player.pixels()
    return {tuple(pixels[pixel].tolist()) for pixel in in_plain_sight(player, player.points)}


def test_no_cell_of_the_sandbox_is_hard_to_see_when_auto_color_comes_to_dark_blue(player):
    player.press("s")
    while player.color != inks.BIRTH.start:
        player.frames(10)
    player.frames(6)
    for name, palette in builtin_palettes().items():
        player.context.change_settings(palette=name)
        assert min(contrast(color, palette.backgrounds[0]) for color in colors_of_the_living(player)) > 5.5


@pytest.mark.parametrize("palette", builtin_palettes().values(), ids=builtin_palettes())
def test_every_hue_of_the_rainbow_stands_out_on_every_background(palette):
    row = np.full((1, 100), inks.GREEN, np.uint8)
    for background in range(BACKGROUNDS):
        picture, style = in_rainbow(row, Style(palette.colors(background)), Box(-7, 3, 100, 1), (100, 50))
        assert min(contrast(style.colors[ink], style.background) for ink in set(picture[0].tolist())) >= 3


def test_the_sandbox_is_a_rainbow_until_auto_color_is_turned_off(player):
    births = {player.context.palette.colors()[ink] for ink in inks.BIRTH}
    assert len(colors_of_the_living(player.press("s").frames(30))) > len(births)
    assert colors_of_the_living(player.press("a")) <= births


def test_a_trail_in_the_sandbox_has_the_hue_of_the_cell_that_left_it(plain):
    before, alive, generation = plain.press("s").frames(30).points, plain.pixels(), plain.generation
    while plain.generation == generation:
        plain.frames(1)
    dead, trail = in_plain_sight(plain, before - plain.points), plain.pixels()
    assert len(dead) > 50
    for pixel in dead:
        share = trail[pixel].max() / alive[pixel].max()
        assert 0.3 < share < 0.8
        assert np.abs(trail[pixel] - share * alive[pixel]).max() < 3
