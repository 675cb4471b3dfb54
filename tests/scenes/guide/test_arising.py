"""What is entered from a game, and what is not."""

from dataclasses import replace

import pytest

from game.library import catalog
from game.life.cells import Cells, Edit
from game.life.geometry import Box
from game.life.matrix import SMALL, Matrix, Topology
from game.life.pattern import Pattern
from game.life.rules.lifelike import LIFE
from game.life.rules.notation import parse_rule
from game.sim.soup import soup
from game.storage.games import game_from_bytes, game_to_bytes
from tests import oracle
from tests.app.places import GAMES, Place
from tests.guides import BEEHIVE, BLINKER, BLOCK, GLIDER, R_ASH, go_to, hunted, kinds, opened
from tests.player import EMPTY, R_PENTOMINO
from tests.screens import visit

INFINITE_R = replace(R_PENTOMINO, matrix=Matrix())
# Becomes four beehives at generation 14.
ROW_OF_SEVEN = "7o!"


def paste(player, text):
    """In the middle of the view."""
    player.context.system.copy(text)
    return player.press("e ctrl+v return escape")


def test_what_an_r_pentomino_leaves_is_entered_while_play_goes_on(player):
    player.open(INFINITE_R).press("g").type("1200").press("return return").frames(80)
    assert kinds(player) == R_ASH | {GLIDER}
    assert "7 new in your guide!" in player.screen()
    assert player.generation > 1200
    assert player.press("return").paused


def test_a_kind_is_entered_once(start, home):
    go_to(start().open(INFINITE_R), 1200)
    files = sorted(home.glob("guide/*"))
    player = go_to(start().open(INFINITE_R), 1300)
    assert sorted(home.glob("guide/*")) == files
    assert "guide" not in player.screen()


@pytest.mark.parametrize(
    "name", ["Pulsar", "Lightweight spaceship", "Pentadecathlon", "Queen bee shuttle", "Gosper gun and eater"]
)
def test_a_pattern_that_was_opened_does_not_count_in_any_phase_or_place(player, name):
    player.open(catalog.named(name).pattern)
    for generation in (31, 101, 1002):
        go_to(player, generation)
    assert kinds(player) == set()


@pytest.mark.parametrize("edges", ["T30,20", "T30+7,20", "T0,20", "K30*,20", "K30,20*+1", "C40,27"])
def test_a_glider_that_has_crossed_the_seams_is_still_the_one_that_was_put_there(player, edges):
    player.open(f"x = 3, y = 3, rule = B3/S23:{edges}\nbo$2bo$3o!")
    for generation in (70, 163, 333):
        assert go_to(player, generation).population == 5
    assert kinds(player) == set()


def test_nor_does_one_count_that_has_gone_around_a_sphere(player):
    glider = Cells.from_picture(".*. ..* ***").moved(12, -5)
    go_to(player.open(Pattern(glider, matrix=Matrix(60, 60, Topology.SPHERE))), 110)
    assert (player.population, kinds(player)) == (5, set())


@pytest.mark.parametrize("text", ["2o$o!", "4o!", "10o!", "2o$2o3$o!"])
def test_what_takes_shape_at_once_was_as_good_as_drawn(player, text):
    assert go_to(player.open(text), 200).population
    assert kinds(player) == set()


def test_what_takes_longer_counts(player):
    assert kinds(go_to(player.open(ROW_OF_SEVEN), 50)) == {BEEHIVE}


def test_an_object_pasted_into_a_running_game_does_not_count_but_its_neighbors_do(player):
    go_to(player.open(Pattern(Cells.from_picture("*******").moved(30, 20), matrix=SMALL)), 9)
    go_to(paste(player, "b2o$o2bo$o2bo$b2o!"), 90)
    assert player.population == 4 * 6 + 8
    assert kinds(player) == {BEEHIVE}


def test_undo_rewind_and_a_reloaded_save_do_not_make_a_pasted_object_natural(player):
    go_to(paste(go_to(player.open(EMPTY), 40), "bo2bo$o$o3bo$4o!"), 80)
    go_to(player.press("ctrl+z ctrl+y"), 75)
    assert player.population in (9, 12)
    saved = game_from_bytes(game_to_bytes(player.board.sim.saved()), "save")
    assert go_to(player.open(saved), 90).population in (9, 12)
    assert kinds(player) == set()


def test_what_is_drawn_at_the_start_of_a_rewound_game_does_not_count(player):
    go_to(paste(go_to(player.open(EMPTY), 100).press("home"), "2o$2o!"), 100)
    assert (player.population, kinds(player)) == (4, set())


def test_what_is_evolved_in_the_editor_and_put_down_does_not_count(player):
    player.context.system.copy(ROW_OF_SEVEN)
    go_to(player.open(EMPTY).press("e ctrl+v", *"e" * 20, "return escape"), 60)
    assert (player.population, kinds(player)) == (24, set())
    go_to(player.open(ROW_OF_SEVEN).press("e ctrl+a", *"e" * 20, "escape escape"), 60)
    assert (player.population, kinds(player)) == (24, set())


def test_what_arises_from_steps_in_the_editor_counts(player):
    assert kinds(player.open(ROW_OF_SEVEN).press("e", *"n" * 20).frames(80)) == {BEEHIVE}


def test_a_new_start_does_not_make_a_pasted_object_natural(player):
    go_to(go_to(paste(go_to(player.open(EMPTY), 40), "bo2bo$o$o3bo$4o!"), 55).press("ctrl+b"), 40)
    assert (player.population, kinds(player)) == (12, set())


def test_what_an_undone_edit_had_put_there_can_still_arise_in_its_place(player):
    go_to(go_to(player.open(ROW_OF_SEVEN), 8).press("ctrl+b"), 60)
    assert kinds(player) == set()
    assert kinds(go_to(player.press("ctrl+z"), 60)) == {BEEHIVE}


def test_an_object_does_not_arise_by_being_carried_into_another_rule(player):
    go_to(player.open(ROW_OF_SEVEN), 50)
    high_life = parse_rule("B36/S23")
    game = player.board.sim.saved()
    assert go_to(player.open(replace(game, pattern=replace(game.pattern, rule=high_life))), 200).population
    assert kinds(player, high_life) == set()


def test_the_garden_and_what_the_slingshot_throws_do_not_count(player):
    player.press("s").frames(300).press("delete space").frames(400)
    assert (player.population, kinds(player)) == (5, set())


def test_what_grows_from_the_spray_counts(player, home):
    go_to(player.press("s delete 2 space").frames(30).press("space"), 1000)
    entries = opened(home).entries(LIFE).values()
    assert {entry.played.where for entry in entries} == {"sandbox"}


def test_the_attract_mode_enters_nothing(player):
    assert Place("1210 600").reach(player).scene == "attract"
    assert kinds(player) == set()


def test_the_challenges_run_counts_even_if_it_is_skipped(player, home):
    visit(player, "challenge_result").frames(2)
    assert kinds(player) == R_ASH | {GLIDER}
    assert {entry.played.where for entry in opened(home).entries(LIFE).values()} == {"challenge"}
    assert "new in your guide!" in player.frames(20).screen()
    assert player.press("ctrl+g return").scene == "play"
    assert player.press("escape escape").scene == "challenge_result"


def test_what_stands_only_by_leaning_on_the_edge_is_no_object(player):
    # With its back to the wall, a table has no cells born behind it.
    table = Cells.from_picture("**** *..*").placed(0, SMALL.box.top)
    go_to(player.open(Pattern(table.edited(Edit(write=Cells.from_picture("*******"))), matrix=SMALL)), 60)
    assert (player.population, kinds(player)) == (6 + 4 * 6, {BEEHIVE})


def test_life_history_counts_as_life_and_another_rule_has_its_own_pages(player):
    assert kinds(go_to(player.open("x = 7, y = 1, rule = LifeHistory\n7A!"), 50)) == {BEEHIVE}
    high_life = parse_rule("B36/S23")
    go_to(player.open(Pattern(soup(Box.centered(30, 30), 1), high_life, SMALL)), 500)
    assert BLOCK in kinds(player, high_life)
    assert kinds(player) == {BEEHIVE}


def test_a_generations_rule_has_its_own_kinds_and_ways_back(player):
    brain = parse_rule("/2/3")
    assert go_to(player.open("x = 2, y = 2, rule = /2/3:T30,30\n2A$2B!"), 100).population == 4
    assert kinds(player, brain) == set()
    go_to(player.open(Pattern(soup(Box.centered(12, 12), 3), brain, Matrix(90, 90).wrapped(True))), 900)
    assert any(code.startswith("xq1_") for code in kinds(player, brain))
    born = player.press("ctrl+g return").generation
    assert f"born at {born}" in player.screen()
    assert "Saved" in player.press("ctrl+g p s").notice


@pytest.mark.parametrize("game", ["wires", "flashing", "far", "cube", "garden", "fuse", "row"])
def test_games_that_have_no_such_objects_are_left_alone(player, home, game):
    player.open(GAMES[game]).press("f f f f f f f").frames(70)
    assert not (home / "guide").exists()


@pytest.mark.parametrize("keys", ["space", "space ctrl+b"])
def test_a_hunts_soup_that_is_played_is_not_the_players_own_game(player, home, keys):
    player.open(hunted().soups.pattern(3)).press(keys).board.sim.describe("Mine", ())
    go_to(player, 3000)
    entries = opened(home).entries(LIFE).values()
    assert entries
    assert not any(entry.played for entry in entries)


@pytest.mark.parametrize("edges", ["P60,50", "T60,50", "K60*,50", "T60+9,50", "C50,50"])
def test_each_way_back_shows_the_birth_of_its_object(player, edges):
    start = player.open(f"x = 0, y = 0, rule = B3/S23:{edges}\n!").board.sim.world.matrix
    player.open(Pattern(soup(start.box, 5), matrix=start))
    for generation in (150, 400):
        go_to(player, generation)
    found = kinds(player)
    assert {BLOCK, BLINKER, BEEHIVE} <= found
    for code in found:
        player.press("ctrl+g home")
        while player.kind != code:
            player.press("right")
        born = player.press("return").generation
        assert f"born at {born}" in player.screen()
        assert f"due at {born}" in player.press("backspace").screen()
        assert player.press("home").population == soup(start.box, 5).population


def test_an_object_born_across_a_seam_is_shown_whole(player):
    rows = Cells.from_points((x % 40 - 20, 19) for x in range(-5, 6) if x)
    go_to(player.open(Pattern(rows, matrix=Matrix(40, 40).wrapped(True))), 60)
    assert "Pulsar" in player.press("ctrl+g return").screen()
    bounds = player.board.sim.world.bounds
    assert max(bounds.width, bounds.height) <= 15


def test_the_way_back_keeps_the_edit_that_led_to_it_and_outlasts_the_game(start, home):
    go_to(paste(go_to(start().open(EMPTY), 40), ROW_OF_SEVEN), 90)
    player = start()
    for path in home.glob("*.VGA"):
        path.unlink()
    player.press("g right right return")
    assert (player.scene, player.generation, player.paused) == ("play", 54, True)
    at_birth = player.points
    assert player.press("home").generation == 40
    assert oracle.run(player.points, 14) == at_birth
    assert player.press("escape").scene == "guide"


@pytest.mark.parametrize("matrix", [Matrix(700, 700), Matrix(700, 700).wrapped(True)])
def test_of_a_large_game_only_the_birthplace_is_kept(player, home, matrix):
    go_to(player.open(Pattern(soup(matrix.box, 2), matrix=matrix)), 400)
    assert max(path.stat().st_size for path in home.glob("guide/*")) < 48_000
    born = player.press("ctrl+g return").generation
    assert f"born at {born}" in player.screen()
    assert player.press("home").generation == max(0, born - 64)
