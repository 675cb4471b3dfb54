import pytest

from game.life.geometry import line
from game.render import inks
from tests.player import EMPTY, R_PENTOMINO


def test_an_r_pentomino_is_drawn_by_keyboard(player):
    player.open(EMPTY).press("e")
    assert player.cursor == [0, 0]
    player.press("space", "left", "return", "kp3", "space", "up", "up", "space", "right", "space")
    assert player.points == {(0, 0), (-1, 0), (0, 1), (0, -1), (1, -1)}
    assert player.press("space").population == 4


@pytest.mark.parametrize(
    ("keys", "cursor"),
    [
        ("kp7 home", [-2, -2]),
        ("kp8 up", [0, -2]),
        ("kp9 pageup", [2, -2]),
        ("kp4 left", [-2, 0]),
        ("kp6 right", [2, 0]),
        ("kp1 end", [-2, 2]),
        ("kp2 down", [0, 2]),
        ("kp3 pagedown", [2, 2]),
    ],
)
def test_the_cursor_moves_in_eight_directions(player, keys, cursor):
    assert player.open(EMPTY).press("e", keys).cursor == cursor


def test_the_cursor_stays_in_the_matrix(player):
    assert player.open(EMPTY).press("e", *["kp7"] * 99).cursor == [-63, -42]


def test_crossed_cells_turn_white(player):
    white = player.open(R_PENTOMINO).board.style.colors[inks.WHITE]
    assert player.color_at(-1, 0) != white
    player.press("e", "left", "escape")
    assert player.color_at(-1, 0) == white != player.color_at(1, -1)


def test_a_fast_drag_in_play_enters_the_editor_leaves_no_gaps_and_is_one_undo_step(player):
    player.open(EMPTY).mouse("drag", *player.pixel_of(-30, -9), *player.pixel_of(25, 14))
    assert (player.scene, player.points) == ("editor", set(line((-30, -9), (25, 14))))
    assert player.press("ctrl+z").population == 0


def test_the_editor_freezes_the_game_and_escape_resumes_it(player):
    assert player.open(R_PENTOMINO).press("e").frames(60).generation == 0
    assert player.press("escape").frames(60).generation > 0
