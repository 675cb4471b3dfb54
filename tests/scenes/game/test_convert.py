import pytest

from game.life.cells import Cells
from game.life.matrix import INFINITE, LARGE, MEDIUM, Matrix
from game.life.pattern import Pattern
from game.life.quadtree import Quadtree
from tests.player import GLIDER, R_PENTOMINO

SPREAD = {(-100, 0), (0, 0), (1, 1), (100, 0)}


@pytest.mark.parametrize("editor", ["", "e"])
@pytest.mark.parametrize(
    ("keys", "matrix"),
    [
        ("d", MEDIUM),
        ("right l", LARGE.wrapped(True)),
        ("w i", INFINITE),
        ("w k", Matrix(126, 85).wrapped(True)),
        ("c 9 0 x 7 0 return", Matrix(90, 70)),
    ],
)
def test_converting_keeps_cells_colors_and_generation_and_can_be_undone(player, editor, keys, matrix):
    sim = player.open(R_PENTOMINO).press(*["space"] * 30, editor).board.sim
    before = player.scene, player.points, sim.history.now.cell_colors.color_cells(), 30
    player.press("f4", keys)
    assert sim.world.matrix == matrix
    assert (
        player.scene,
        player.points,
        sim.history.now.cell_colors.color_cells(),
        player.generation,
    ) == before
    assert player.press("ctrl+z").board.sim.world.matrix == R_PENTOMINO.matrix


def test_the_tab_menu_and_the_mouse_convert(player):
    assert player.open(GLIDER).press("tab").type("convert").press("return").click("Medium").matrix == "medium"


def test_cells_that_would_be_cut_off_are_shown_and_asked_about(player):
    player.open(Pattern(Cells.from_points(SPREAD), matrix=LARGE)).press("f4", "s")
    assert "2 of 4 cells would be cut off" in player.screen()
    colors = [tuple(player.pixels()[player.top.view.corner_of(cell)]) for cell in ((100, 0), (0, 0))]
    assert colors == [player.context.palette.theme.bad, player.context.palette.theme.text]
    assert (player.press("return").matrix, player.points) == ("large", SPREAD)
    assert (player.press("f4", "s", "y").matrix, player.points) == ("small", {(0, 0), (1, 1)})
    assert (player.press("ctrl+z").matrix, player.points) == ("large", SPREAD)


def test_the_frame_can_be_moved_to_keep_other_cells(player):
    player.open(Pattern(Cells.from_points(SPREAD), matrix=LARGE)).press("f4", "s")
    player.mouse("click", *player.top.view.corner_of((49, 0))).press("right")
    assert "1 of 4" in player.screen()
    assert player.click("Yes").points == {(-50, 0), (-49, 1), (50, 0)}


@pytest.mark.parametrize("far", [500, 2**100])
def test_cells_far_out_are_brought_to_the_middle(player, far):
    cells = R_PENTOMINO.cells
    player.open(Pattern(Quadtree.of(cells).moved(far, -far))).press("f4", "s")
    assert (player.scene, player.points) == ("play", cells.points())
    assert player.press("ctrl+z").frames(1).board.view.box.holds(far, -far)


def test_a_bad_size_is_explained(player):
    player.open(GLIDER).press("f4", "c").type("99999x5").press("return")
    assert "16,384" in player.screen()
    assert player.press("escape").matrix == "infinite"


def test_the_cursor_stays_in_the_new_matrix(player):
    player.open(R_PENTOMINO).press("e", *["ctrl+kp3"] * 4, "f4", "c").type("10 10").press("return")
    assert (player.cursor, player.press("space").population) == ([4, 4], 6)


@pytest.mark.parametrize(("reach", "sighted"), [(100, False), (100_000, True)])
def test_lines_lead_to_a_frame_that_is_too_small_to_find(player, reach, sighted):
    view = player.open(Pattern(Cells.from_points([(-reach, 0), (reach, 0)]))).press("f4", "s").top.view
    top_row = player.pixels()[:, view.area.top]
    assert (top_row == player.context.palette.theme.hot).all(axis=1).any() == sighted
