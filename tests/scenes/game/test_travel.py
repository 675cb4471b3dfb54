from dataclasses import replace

import pytest

from game.board.timeline import CURVE, plotted
from game.life.matrix import INFINITE
from game.life.saved_game import SavedGame
from game.sim.history import Sample
from tests import oracle
from tests.games import Gate, inks_of
from tests.player import R_PENTOMINO

QUICK = SavedGame(R_PENTOMINO, delay=0)


def go_to(player, typed):
    return player.press("g").type(typed).press("return")


def test_backspace_pauses_and_brings_back_the_very_picture(player):
    before = player.open(QUICK).frames(22).press("space").pixels()
    player.press("return").frames(3).press("backspace", "backspace", "backspace").frames(5)
    assert (player.generation, player.paused) == (23, True)
    assert (player.pixels() == before).all()


def test_backspace_at_the_start_says_so(player):
    player.open(QUICK).press("backspace")
    assert (player.generation, player.notice) == (0, "This is the start")


def test_home_and_end_go_to_the_start_and_back(player):
    latest = inks_of(player.open(QUICK).frames(40).board.sim)
    assert (player.press("home").generation, player.points) == (0, R_PENTOMINO.cells.points())
    assert (player.press("end").generation, inks_of(player.board.sim)) == (40, latest)


def test_a_restored_game_rewinds_to_its_start(player, home):
    player.open(QUICK).frames(30).press("s", "y").type("r").press("return")
    player.drop(home / "saves" / "r.VGA").press("backspace")
    assert player.points == oracle.run(R_PENTOMINO.cells.points(), 29)
    assert player.press("home").points == R_PENTOMINO.cells.points()


@pytest.mark.parametrize(
    ("typed", "generation"), [("1,103", 1103), ("2^20", 2**20), ("+5", 15), ("-4", 6), (" 0 ", 0)]
)
def test_g_goes_to_any_generation(player, typed, generation):
    go_to(player.open(QUICK).frames(10), typed)
    assert (player.scene, player.generation, player.paused) == ("play", generation, True)


def test_backspace_after_a_long_jump(player):
    go_to(player.open(QUICK), "100000").press("backspace")
    assert player.generation == 99_999
    assert go_to(player, "1103").population == 109


@pytest.mark.parametrize(
    ("typed", "cause"), [("soon", "whole number"), ("", "whole number"), ("-11", "starts at")]
)
def test_g_refuses_what_is_no_generation(player, typed, cause):
    go_to(player.open(QUICK).frames(10), typed)
    assert (player.scene, player.generation) == ("goto", 10)
    assert cause in player.screen()


def test_a_long_jump_shows_progress_and_escape_stops_it(player, monkeypatch):
    sim = player.open(replace(R_PENTOMINO, matrix=INFINITE)).board.sim
    sim.blocking = False
    Gate(monkeypatch, sim)
    go_to(player, "2^30").frames(15)
    assert "Going to generation 1,073,741,824" in player.screen()
    player.press("escape").frames(1)
    assert (player.scene, player.generation, player.paused) == ("play", 0, True)
    assert "Going to" not in player.screen()


def test_keys_scrub_within_what_was_played_and_show_the_timeline_for_a_while(player):
    bar = player.open(QUICK).frames(100).board.timeline
    assert [player.press(key).generation for key in ",,...."] == [98, 96, 98, 100, 100, 100]
    assert bar.shown
    player.frames(200)
    assert not bar.shown


@pytest.mark.parametrize("scene", ["play", "editor"])
def test_dragging_the_timeline_scrubs_and_draws_nothing(player, scene):
    track = player.open(QUICK).frames(100).press("t").board.timeline.track
    if scene == "editor":
        player.press("e")
    player.mouse("drag", track.right, track.centery, track.centerx, 400)
    assert (player.scene, player.generation) == (scene, 50)
    assert player.points == oracle.run(R_PENTOMINO.cells.points(), 50)
    assert player.mouse("drag", *track.center, 0, 0).generation == 0


def test_the_graph_is_live_and_on_one_key(player):
    player.open(QUICK).press("n")
    assert "peak 5" in player.screen()
    assert "peak 12" in player.frames(6).screen()
    assert player.mouse("click", *player.board.graph.plate.center).scene == "play"
    assert "peak" not in player.press("n").screen()


def test_the_curve_is_unbroken_for_numbers_of_any_size():
    huge = 10**400
    curve = plotted([Sample(0, 0), Sample(huge, huge), Sample(2 * huge, 0)], 2 * huge, huge, 21, 12) == CURVE
    assert curve.any(axis=0).all()
    assert (curve[-1, 0], curve[1, 10], curve[-1, 20], curve[-1, 10]) == (True, True, True, False)


def test_k_changes_the_coloring_and_new_games_keep_it(player):
    born = player.open(QUICK).frames(30).color_at(*min(player.points))
    assert player.press("k").color_at(*min(player.points)) != born
    assert player.open(QUICK).board.sim.coloring == "age"
