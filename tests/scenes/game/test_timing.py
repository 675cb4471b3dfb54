"""The step size and the start."""

import pytest

from game.library import catalog
from game.storage.games import load_game
from tests import oracle
from tests.app.places import GAMES
from tests.guides import R_ASH, go_to, kinds
from tests.player import R_PENTOMINO


def set_step(player, typed):
    return player.press("ctrl+t").type(typed).press("return")


def test_play_goes_by_any_step(player):
    start = player.open(R_PENTOMINO).points
    assert set_step(player, "30").frames(16).generation == 60
    assert player.points == oracle.run(start, 60)
    assert player.click("Step ").scene == "step_size"


def test_one_whole_step_is_taken_either_way_in_play_and_in_the_editor(player):
    start = player.open(R_PENTOMINO).points
    assert set_step(player, "30").press("ctrl+. ctrl+.").frames(20).generation == 60
    assert player.press("e ctrl+,").points == oracle.run(start, 30)
    assert player.press("j ctrl+,").generation == 0
    assert player.press("ctrl+,").notice == "This is the start"


def test_slower_and_faster_keep_to_its_multiples_after_a_save_too(player, home):
    set_step(player.open(R_PENTOMINO).press(*"fffffff"), "30").press("f f s y").type("fast").press("return")
    player.open(load_game(home / "saves" / "fast.VGA"))
    paces = [(player.press(key).delay, player.step) for key in "wwwwfff"]
    assert paces == [(0, 60), (0, 30), (1, 30), (2, 30), (1, 30), (0, 30), (0, 60)]
    assert set_step(player, "1").press("w").step == 1


@pytest.mark.parametrize(
    ("typed", "cause"), [("0", "1 or more"), ("2.5", "whole number"), ("-3", "whole number")]
)
def test_a_bad_step_is_refused(player, typed, cause):
    assert cause in set_step(player.open(R_PENTOMINO), typed).screen().replace("\n", " ")
    assert (player.scene, player.step) == ("step_size", 1)


def test_the_present_becomes_the_start_and_undo_brings_the_past_back(player, home):
    start = player.open(R_PENTOMINO).points
    later = player.press(*["space"] * 9, "ctrl+b").points
    assert (player.generation, later) == (0, oracle.run(start, 9))
    assert player.press("space space backspace").points == oracle.step(later)
    assert player.press("home").points == later
    player.press("s y").type("new").press("return")
    assert load_game(home / "saves" / "new.VGA").start.cells.points() == later
    assert player.press("ctrl+b").notice == "This is the start already"
    assert (player.press("ctrl+z").generation, player.points) == (9, later)
    assert player.press("backspace").points == oracle.run(start, 8)
    assert player.press("home").points == start


@pytest.mark.parametrize("game", ["flashing", "cube", "far", "wires", "row", "ant"])
def test_a_new_start_has_the_same_future(player, game):
    expected = player.open(GAMES[game]).press(*["space"] * 6).points
    player.open(GAMES[game]).press(*["space"] * 3, "ctrl+b")
    assert player.generation < 2
    assert player.press(*["space"] * 3).points == expected


@pytest.mark.parametrize("keys", ["ctrl+b", "n n ctrl+b", "e e e ctrl+b ctrl+z", "ctrl+b ctrl+z ctrl+y"])
@pytest.mark.parametrize("name", ["Pulsar", "Lightweight spaceship"])
def test_a_new_start_does_not_make_what_was_pasted_natural(player, name, keys):
    go_to(player.open("2o$2o!"), 40).context.system.copy(catalog.named(name).cells)
    player.press("e ctrl+v ctrl+down ctrl+down e return", keys).click("Play")
    assert (player.scene, go_to(player, 200).population > 4, kinds(player)) == ("play", True, set())


def test_what_arises_after_a_new_start_is_natural(player):
    go_to(player.open("b2o$2o$bo!").press("space space ctrl+b"), 1200)
    assert kinds(player) >= R_ASH
