"""The strip of toys in play. The Sandbox has the same one."""

import math

import pytest

from game.app import script
from game.life.cells import NO_CELLS
from game.life.geometry import Box
from game.life.matrix import SMALL
from game.life.pattern import Pattern
from game.life.saved_game import SavedGame
from game.sim.soup import soup
from game.ui.keyboard import key_events
from tests import oracle
from tests.app.places import GAMES
from tests.player import R_PENTOMINO

WAYS = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)]
FULL = Pattern(soup(SMALL.box, 1, 1), matrix=SMALL)


@pytest.fixture
def empty(player):
    """An empty game that plays a generation a frame."""
    return player.open(SavedGame(Pattern(NO_CELLS, matrix=SMALL), delay=0))


def throw(player, way, pull=30):
    x, y = player.pixel_of(0, 0)
    return player.mouse("drag", x, y, x - way[0] * pull, y - way[1] * pull)


def flies(points, way):
    """A glider goes one cell in four generations, and a ship two."""
    dx, dy = way if all(way) else (2 * way[0], 2 * way[1])
    return bool(points) and oracle.run(points, 4) == {(x + dx, y + dy) for x, y in points}


def hold(player, x, y):
    return player.send([*script.move_events(x, y), script.button_event((x, y), 1, True)])


def let_go(player, x, y):
    return player.send([script.button_event((x, y), 1, False)])


def test_until_a_toy_is_picked_a_drag_opens_the_editor(player):
    start, end = player.open(R_PENTOMINO).pixel_of(10, 10), player.pixel_of(20, 10)
    assert "toy" not in player.app.state()
    assert player.mouse("drag", *start, *end).scene == "editor"


def test_a_toy_is_picked_by_its_picture_and_esc_puts_it_down(empty):
    for name in ("Slingshot", "Spray", "Stamp", "Eraser"):
        assert empty.click(name, exactly=True).toy == name.lower()
    assert "toy" not in empty.press("escape").app.state()
    assert empty.scene == "play"
    assert empty.mouse("click", *empty.pixel_of(0, 0)).scene == "editor"


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("pull", [30, 150, 280])
def test_the_slingshot_throws_away_from_the_pull(empty, way, pull):
    assert flies(throw(empty.press("1"), way, pull).points, way)
    assert (empty.scene, empty.paused) == ("play", False)


@pytest.mark.parametrize(("way", "populations"), [((1, 1), [5, 10, 15]), ((1, 0), [9, 11, 13])])
def test_a_longer_pull_throws_more(empty, way, populations):
    pulls = [round(length / math.hypot(*way)) for length in (40, 170, 300)]
    empty.press("1")
    assert [throw(empty.press("ctrl+z"), way, pull).population for pull in pulls] == populations


@pytest.mark.parametrize("turns", range(8))
def test_the_keys_aim_and_throw(empty, turns):
    assert flies(empty.press("1", *["x"] * turns, "space").points, WAYS[(turns - 1) % 8])


def test_the_arrows_move_the_toy_and_stop_at_the_matrixs_edge(empty):
    assert min(x for x, _ in empty.press("1", *["right"] * 5, "space").points) > 3
    points = empty.press("ctrl+z", *["right"] * 80, "space").points
    assert len(points) == 5
    assert max(x for x, _ in points) >= SMALL.box.right - 3


def test_a_held_key_throws_gliders_that_do_not_run_into_each_other(empty):
    empty.press("1")
    for _ in range(70):
        empty.press("space").frames(1)
    assert empty.population == 15


def test_a_pad_takes_a_toy_from_the_menu_and_plays_with_it(empty):
    empty.pad("Start").type("throw gliders").pad("A")
    assert flies(empty.pad("X → → A").points, (1, 0))
    assert empty.pad("RT").population == 0
    assert empty.pad("RB A").toy == "spray"
    assert empty.population > 20
    assert empty.pad("RB RB Y A").population == 0
    assert "A Erase" in empty.screen()


def test_a_fast_stroke_of_the_spray_leaves_no_gaps(empty):
    empty.press("2").mouse("drag", *empty.pixel_of(-40, 0), *empty.pixel_of(40, 0))
    assert {x // 4 for x, _ in empty.points} >= set(range(-10, 10))
    assert all(abs(y) <= 7 for _, y in empty.points)


def test_a_stroke_goes_on_while_the_game_runs_and_is_one_undo_step(empty):
    hold(empty.press("2"), *empty.pixel_of(-30, 0))
    for x in range(-30, 30, 10):
        empty.mouse("move", *empty.pixel_of(x, 0)).frames(5)
    let_go(empty, *empty.pixel_of(30, 0))
    assert (empty.generation, empty.population > 100) == (30, True)
    assert empty.press("ctrl+z").population == 0
    assert empty.press("ctrl+y").generation == 30


def test_the_spray_goes_on_while_it_is_held_still_and_stops_when_it_is_let_go(empty):
    pixel = empty.press("2").pixel_of(0, 0)
    edits = hold(empty, *pixel).frames(60).board.sim.history.edits
    assert edits > 3
    assert let_go(empty, *pixel).frames(60).board.sim.history.edits == edits


def test_a_button_that_comes_up_under_a_question_ends_the_stroke(empty):
    pixel = empty.press("2").pixel_of(0, 0)
    let_go(hold(empty, *pixel).press("s"), *pixel).press("n")
    assert empty.frames(60).board.sim.history.edits == 1


def test_the_eraser_empties_a_disc_in_three_sizes(player):
    player.open(FULL).press("4 z")
    for radius in (12, 4, 7):
        gone = FULL.cells.points() - player.mouse("click", *player.pixel_of(0, 0)).points
        assert {(radius, 0), (0, -radius)} <= gone
        assert max(math.hypot(*cell) for cell in gone) < radius + 1
        player.press("ctrl+z z")


def test_the_first_stamp_is_a_gun_that_fires_in_any_turn(empty):
    for _ in range(4):
        gun = empty.press("ctrl+z", "3" if "toy" not in empty.app.state() else "x", "space").points
        assert len(oracle.run(gun, 60)) == len(gun) + 10


def test_a_stamp_clears_its_place_so_that_it_starts_whole(player):
    player.open(FULL).press("3 z z space")
    pulsar = {cell for cell in player.points if Box.centered(17, 17).holds(*cell)}
    assert oracle.run(pulsar, 3) == pulsar != oracle.run(pulsar, 1)


def test_any_pattern_of_the_library_can_be_the_stamp(empty):
    empty.press("1 ctrl+l").type("loafer").press("return")
    assert (empty.scene, empty.toy) == ("play", "stamp")
    assert empty.press("space").population == 20


def test_a_stamp_that_is_too_large_is_refused_with_the_reason(player):
    player.open("x = 1, y = 1, rule = B3/S23:T20,20\no!").press("3 space")
    assert player.notice.startswith("Gun ")
    assert "20" in player.notice
    assert player.population == 1


def test_the_slingshot_says_when_gliders_do_not_fly_under_the_rule(player):
    assert player.open("x = 1, y = 1, rule = B36/S23\n!").press("1 space").population == 5
    assert player.open("x = 1, y = 1, rule = B2/S\n!").press("1 space").population == 0
    assert player.notice == "A glider does not fly under the rule B2/S. Try the spray."


@pytest.mark.parametrize("game", sorted(set(GAMES) - {"cube", "huge", "tiny"}))
def test_each_toy_works_or_says_why_not_in_every_kind_of_game(player, game):
    history = player.open(GAMES[game]).board.sim.history
    for toy in "2413":
        edits, player.context.notice = history.edits, None
        player.press(toy, "space")
        assert history.edits > edits or player.context.notice.error
        player.pixels()
    assert player.frames(20).scene == "play"


def test_a_paused_game_stays_paused_for_careful_placing(empty):
    assert empty.press("return 1 space").frames(10).generation == 0


def test_rewinding_runs_back_through_a_throw_and_then_the_game_goes_on(empty):
    empty.frames(100).press("1 space").frames(30).press("j")
    assert (empty.frames(20).generation, empty.population) == (110, 5)
    assert (empty.frames(20).generation, empty.population) == (90, 0)
    assert not empty.frames(30).paused
    assert 70 < empty.generation < 90


def test_rewinding_stops_at_the_start_and_leaves_a_paused_game_paused(empty):
    assert empty.frames(10).press("return j").frames(90).generation == 0
    assert empty.paused


def test_a_saved_game_can_be_rewound_through_its_throws(empty, home):
    empty.frames(10).press("1 space").frames(40).press("x x left space").frames(10)
    points = empty.points
    empty.press("s y").type("throws").press("return")
    empty.open(R_PENTOMINO).drop(next(home.rglob("throws.*")))
    assert empty.points == points
    assert [empty.press("g").type(str(at)).press("return").population for at in (55, 20, 5)] == [10, 5, 0]


def test_a_key_that_the_player_has_bound_keeps_its_meaning(empty):
    empty.context.change_settings(keys={"pause": ["1"], "mute": ["2"]})
    assert empty.press("1 2").paused
    assert "toy" not in empty.app.state()


def test_the_rewind_button_runs_back_for_as_long_as_it_is_held(empty):
    button = next(rect for text, rect in empty.frames(300).texts() if text == "Rewind").center
    assert hold(empty, *button).frames(200).generation == 100
    assert not let_go(empty, *button).frames(10).paused


def test_the_arrows_spray_while_space_is_held(empty):
    down, *_, up = key_events("space")
    empty.press("2").send([down]).press(*["right"] * 10).send([up]).press(*["right"] * 8)
    assert 25 < max(x for x, _ in empty.points) < 35


def test_a_gun_that_a_soup_wrecks_at_once_is_not_named(player):
    player.open(Pattern(soup(SMALL.box, 1), matrix=SMALL)).press("3 space").frames(200)
    assert "Gosper glider gun" not in player.app.state().get("found", [])
