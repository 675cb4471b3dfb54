"""Pausing and stepping the run."""

import pytest

from game.modes.challenge.organism import FAMOUS
from tests import oracle
from tests.scenes.challenge.moves import place, points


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
