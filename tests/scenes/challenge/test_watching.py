"""Pausing and stepping the run."""

import pytest

from game.modes.challenge.organism import FAMOUS
from tests import oracle
from tests.scenes.challenge.moves import begin, enter, place, points, to_verdict


@pytest.fixture
def running(player):
    return place(player, FAMOUS["thunderbird"]).press("g").frames(120)


def test_a_paused_run_stands_still_and_goes_on_from_there(running):
    paused_at = running.press("p").generation
    assert (running.frames(600).generation, running.paused) == (paused_at, True)
    assert paused_at < running.press("p").frames(30).generation < paused_at + 10


def test_steps_go_both_ways_one_generation_at_a_time(player):
    start = points(place(player, FAMOUS["R-pentomino"]).cells)
    player.press("g")
    for key, generation in [*(("right", at) for at in range(1, 9)), *(("left", at) for at in (7, 6, 5))]:
        player.press(key).frames(5)
        assert (player.generation, player.population) == (generation, len(oracle.run(start, generation)))


def test_steps_stop_at_both_ends(player):
    place(player, FAMOUS["T-tetromino"]).press("g left")
    assert (player.generation, player.notice) == (0, "This is the start")
    player.press("right " * 12).frames(120)
    assert (player.scene, player.generation, "the end" in player.notice) == ("challenge_watching", 9, True)


def test_the_mouse_and_the_gamepad_pause_and_step(running):
    paused_at = running.click("‖ Pause").generation
    assert running.click("Step →").pad("→").frames(60).generation == paused_at + 2
    assert running.click("Rewind").pad("←").generation == paused_at
    assert not running.pad("RB").paused


@pytest.mark.parametrize("key", ["return", "space"])
def test_enter_and_space_skip_a_paused_run_too(running, key):
    assert running.press("p", key, "return").lifespan == 243


@pytest.mark.parametrize("size", [(640, 480), (1280, 720)], ids=str)
def test_the_buttons_name_their_keys_or_the_gamepads(running, size):
    running.resize(*size)
    assert ("Pause (P)" in running.screen(), "Skip (Space)" in running.screen()) == (True, True)
    assert ("Play (RB)" in running.pad("RB").screen(), "Skip (A)" in running.screen()) == (True, True)
    assert running.click("Skip (A)").press("return").lifespan == 243


def test_the_best_score_stays_in_sight_and_is_counted_down_to(player):
    assert "best" not in place(player, FAMOUS["T-tetromino"]).press("g").screen().lower()
    assert "Best 9" in player.press("space return").screen()
    enter(player.press("r c"), [(5, 5), (6, 5), (7, 5), (7, 7)]).press("g")
    assert ("Best 9" in player.screen(), "9 to the best score" in player.screen()) == (True, True)
    assert "8 to the best score" in player.press("right").screen()


def test_a_run_tells_when_it_reaches_and_passes_the_best(player):
    assert to_verdict(enter(begin(player, 4), [(5, 5), (6, 6), (7, 7), (8, 8)])).lifespan == 2
    enter(player.press("r c"), [(5, 5), (6, 5), (7, 5), (6, 6)])
    assert "Level with the best score" in player.press("g right right").screen()
    assert "3 past the best score" in player.press("right right right").screen()
    assert "Best 9" in player.press("space return").screen()
