import numpy as np
import pytest

from game.life.cells import Cells, Edit
from game.life.geometry import Box
from game.life.matrix import INFINITE, LARGE, SMALL, Matrix
from game.life.pattern import Pattern
from game.render.meter import LAMPS, lamp_colors
from game.sim.soup import soup
from tests.cubes import GLIDERS

BLOCK = Cells.from_picture("** **")
BLINKER_AND_BLOCK = Cells.from_picture("***").moved(-9, -9).edited(Edit(write=BLOCK.moved(8, 8)))


def lamps(player):
    """For each pixel, which of a bar's lamps the pacer lights there, from 1. The brackets do not count."""
    without = player.pixels()
    player.press("p").context.notice = None
    pixels, colors = player.pixels(), lamp_colors(player.context.palette.theme)
    lit = [(pixels == color).all(axis=2) & (pixels != without).any(axis=2) for color in colors]
    return sum(
        lamp * where
        for lamp, where in enumerate(lit, 1)
        if colors[lamp - 1] != player.context.palette.theme.hot
    )


@pytest.mark.parametrize("matrix", [SMALL, LARGE.wrapped(True), Matrix(21, 21), INFINITE], ids=str)
def test_lamps_light_in_line_with_what_changes_and_not_with_what_stands(player, matrix):
    player.context.change_settings(glow=False)
    lit = lamps(player.open(Pattern(BLINKER_AND_BLOCK, matrix=matrix)).press("return space"))
    blinker, block = (player.board.view.rect_of(box) for box in (Box(-9, -10, 3, 3), Box(8, 8, 2, 2)))
    assert lit[blinker.left : blinker.right].any()
    assert lit[:, blinker.top : blinker.bottom].any()
    assert not lit[block.left : block.right, block.top :].any()
    assert not lit[block.left :, block.top : block.bottom].any()


def test_on_a_soup_the_bars_differ_and_stand_beside_the_matrix(player):
    box = Box.centered(SMALL.width, SMALL.height)
    lit = lamps(
        player.resize(1920, 1200).open(Pattern(soup(box, 1), matrix=SMALL)).frames(60).press("return")
    )
    rect = player.board.view.rect_of(box)
    heights = set(lit[rect.right :].max(axis=0).tolist())
    assert len(heights) > 3
    assert max(heights) == LAMPS
    assert not lit[rect.left : rect.right, rect.top : rect.top + rect.height // 2].any()


@pytest.mark.parametrize("game", ["cube", "zoomed out"])
def test_lamps_light_only_once_something_has_changed(start, game):
    def opened():
        if game == "cube":
            return start().open(GLIDERS["4555"].read_text()).press("return")
        player = start().open("3o5000$5000b3o!").press("return")
        assert player.board.view.zoom
        return player

    assert not lamps(opened()).any()
    assert np.any(lamps(opened().press("space")))
