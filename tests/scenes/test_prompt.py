import numpy as np
import pytest

from tests.player import R_PENTOMINO


def test_enter_alone_gets_to_something_moving(player):
    assert player.scene == "title"
    before = player.press("return", "return").points
    assert (player.scene, player.matrix, player.generation) == ("play", "small", 0)
    assert player.frames(60).points not in (before, set())
    assert 3 <= player.generation <= 12


def test_the_logo_lives(player):
    assert not np.array_equal(player.pixels(), player.frames(30).pixels())


def test_the_prompt_sets_start_matrix_edges_and_delay(player):
    delay = player.press("return", "return").delay
    player.press("escape", "down", "right", "down", "right", "down", "right", "down", "left", "return")
    assert (player.population, player.matrix, player.delay) == (5, "medium", delay - 1)
    assert player.board.sim.world.matrix.wraps


def test_the_prompt_works_by_mouse(player):
    player.click("Play").click("Random soup").click("R-pentomino").click("Small").click("Medium").click(
        "New game"
    )
    assert (player.scene, player.population, player.matrix) == ("play", 7, "large")


@pytest.mark.parametrize("turns", [0, 1, 2])
def test_pi_settles_with_55_cells_in_every_classic_matrix(player, turns):
    player.press("return", "down", "right", "right", "down", *["right"] * turns, "return", *["space"] * 173)
    assert (player.generation, player.population) == (173, 55)


def test_an_empty_start_opens_the_editor_and_escape_goes_up_one_level_at_a_time(player):
    player.press("return", "down", "left", "return")
    levels = [player.scene, *(player.press("escape").scene for _ in range(4))]
    assert levels == ["editor", "play", "prompt", "title", "exit"]


@pytest.mark.parametrize("way_out", ["ctrl+q", "ctrl+break", "escape escape escape"])
def test_the_game_is_kept_however_the_player_leaves(start, way_out):
    player = start().open(R_PENTOMINO).press("c", "b", "p", "w").frames(100)
    state, points = player.app.state(), player.points
    assert player.press(way_out).scene == "exit"
    player = start().press("return", "c")
    assert (player.app.state(), player.points) == (state, points)


def test_continuing_with_no_game_says_so(player):
    assert "no game to continue" in player.press("return", "c").notice
    assert player.scene == "prompt"
