from dataclasses import replace

import pytest

from game.board.board import KEEP_INTERVAL
from game.commands import table as cmd
from game.engines.choose import make_world
from game.library.scenarios import SCENARIOS
from game.life.cells import NO_CELLS, Cells
from game.life.environment import NO_ENVIRONMENT, SPRING, WALL, ZONES, Environment
from game.life.geometry import Box
from game.life.matrix import INFINITE, LARGE
from game.life.pattern import Pattern
from game.life.rules.notation import parse_rule
from game.render import inks
from game.storage.games import load_game
from tests.environments import EVERY_FACTOR, GARDEN, GROUND, painted
from tests.games import kept_game
from tests.player import EMPTY, R_PENTOMINO
from tests.rule_oracles import as_dict


def environment(player):
    return player.board.sim.world.environment


def ground(player):
    return as_dict(environment(player).ground)


def pattern(player):
    return player.board.sim.world.pattern()


def painter(player, game=EMPTY):
    player.open(game).press("ctrl+e p")
    assert player.scene == "painter"
    return player.press("g").type("0 0").press("return")


def test_settings_turn_by_key_and_each_is_one_undo_step(player):
    player.open(R_PENTOMINO).press("ctrl+e down down right right right down down right escape")
    assert environment(player) == Environment(old_age=5, death_chance=1)
    assert "2 factors" in player.screen()
    assert environment(player.press("ctrl+z")) == Environment(old_age=5)
    assert "Old age" in player.screen()
    assert environment(player.press("ctrl+z")) == NO_ENVIRONMENT


def test_settings_turn_by_mouse_and_can_be_typed(player):
    player.open(R_PENTOMINO).press("e ctrl+e").click("Chance of mutation")
    assert environment(player).mutation_chance == 1
    player.click("Type it").type("2.5").press("return")
    assert environment(player).mutation_chance == 25_000


@pytest.mark.parametrize(
    ("row", "text", "cause"),
    [
        (2, "300", "Old age must be from 1 to 255"),
        (3, "101", "chance of birth must be"),
        (6, "-1", "seed must be"),
    ],
)
def test_a_bad_setting_is_named_and_changes_nothing(player, row, text, cause):
    player.open(GARDEN).press("ctrl+e", *["down"] * row, "return").type(text).press("return")
    assert player.scene == "ask"
    assert cause in player.screen()
    assert environment(player) == EVERY_FACTOR


def test_a_zone_rule_that_is_set_before_painting_lasts_through_play(player):
    player.open(R_PENTOMINO).press("ctrl+e z return").type("brian's brain").press("return")
    assert "3 states" in player.screen().replace("\n", " ")
    player.type("Replicator").press("return escape escape").frames(30).press("ctrl+e p 3 space")
    assert environment(player).painted_zones == {ZONES[0]: parse_rule("B1357/S1357")}


def test_painting_by_key(player):
    painter(player).press("shift+right shift+right shift+down down 2 space")
    assert ground(player) == {(0, 0): WALL, (1, 0): WALL, (2, 0): WALL, (2, 1): WALL, (2, 2): SPRING}
    assert player.points == {(2, 2)}
    assert player.press("delete").points == set()
    assert len(ground(player.press("ctrl+z ctrl+z"))) == 4
    assert ground(player.press("ctrl+z")) == {}


def test_a_drag_is_one_undo_step_even_if_it_starts_on_painted_ground(player):
    painter(player).press("+ space")
    player.mouse("drag", *player.pixel_of(0, 0), *player.pixel_of(20, 0))
    assert environment(player).ground == painted((WALL, Box(-1, -1, 23, 3)))
    assert player.color_at(15, 1) == player.board.style.colors[inks.WALL]
    assert len(ground(player.press("ctrl+z"))) == 9


def test_rectangles_by_key_and_mouse_and_the_eraser(player):
    painter(player).press("4 x space right right down space")
    assert environment(player).ground == painted((ZONES[1], Box(0, 0, 3, 2)))
    player.press("e")
    player.mouse("drag", *player.pixel_of(1, -4), *player.pixel_of(9, 9))
    assert environment(player).ground == painted((ZONES[1], Box(0, 0, 1, 2)))


def test_a_wall_kills_the_cells_under_it_and_the_brush_stops_at_the_edge(player):
    painter(player, R_PENTOMINO).press("+ + space")
    assert player.population == 0
    player.press(*["ctrl+left"] * 8, "space")
    assert environment(player).ground.bounds.left == -63


def test_the_pencil_cannot_draw_on_a_wall(player):
    painter(player).press("space escape e g").type("0 0").press("return space right space")
    assert player.points == {(1, 0)}


def test_erasing_and_removing_can_be_undone(player):
    player.open(GARDEN).press("ctrl+e e")
    assert environment(player) == replace(EVERY_FACTOR, ground=NO_CELLS)
    assert environment(player.press("ctrl+e r")) == NO_ENVIRONMENT
    assert player.board.sim.world.engine == make_world(R_PENTOMINO).engine
    assert environment(player.press("ctrl+z ctrl+z")) == EVERY_FACTOR


def test_rewinding_and_going_on_gives_the_same_future(player):
    sim = player.open(GARDEN).board.sim
    sim.go_to(30)
    player.press("ctrl+e down down right escape")
    sim.go_to(400)
    there = pattern(player)
    sim.go_to(17)
    assert pattern(player) == make_world(GARDEN).advanced(17).pattern()
    sim.go_to(400)
    assert pattern(player) == there
    assert there.environment.old_age == 10


def test_a_change_of_rule_keeps_the_factors_or_is_refused(player):
    player.open(GARDEN).press("space space")
    before = pattern(player)
    player.press("r t").type("345/2/4").press("return u")
    assert (player.rule, pattern(player).environment) == ("345/2/4", before.environment)
    player.press("r t").type("LifeHistory").press("return u")
    assert (player.rule, "cannot be used" in player.notice) == ("345/2/4", True)
    player.open(Pattern(Cells.from_picture("*"), parse_rule("W30"))).press("ctrl+e")
    assert (player.scene, "one dimension" in player.notice) == ("play", True)


CONVERT = cmd.CONVERT.keys[0]


def test_convert_moves_the_ground_and_the_ages_with_the_cells(player):
    here = make_world(replace(GARDEN, matrix=INFINITE)).advanced(3).pattern()
    player.open(here.moved(5000, 300)).press(CONVERT, "l")
    there = pattern(player)
    assert there.matrix == LARGE
    back = there.moved(here.extent.left - there.extent.left, here.extent.top - there.extent.top)
    assert (back.cells, back.environment) == (here.cells, here.environment)


def test_convert_asks_before_it_cuts_ground_off(player):
    wall = Environment(painted((WALL, Box(-100, 9, 200, 1))))
    player.open(replace(R_PENTOMINO, matrix=LARGE, environment=wall)).press(CONVERT, "s")
    assert "Some painted ground would be cut off" in player.screen()
    assert len(ground(player.press("y"))) == 126


def test_continue_brings_back_a_game_of_ground_alone(player):
    painter(player).press("space escape escape c")
    assert player.scene == "play"
    assert ground(player) == {(0, 0): WALL}


def test_a_save_keeps_the_factors_and_other_formats_say_that_they_cannot(player, tmp_path):
    player.open(GARDEN).press("space s y").type(str(tmp_path / "a.vga")).press("return")
    assert load_game(tmp_path / "a.vga").pattern.environment == pattern(player).environment
    player.press("s y").type(str(tmp_path / "a.rle")).press("return")
    assert "a.rle cannot hold the environment" in player.notice
    assert "RLE cannot hold the environment" in player.press("ctrl+c").notice
    assert "clipboard cannot hold the environment" in player.press("e ctrl+c").notice


def test_the_census_does_not_count_by_the_plain_rule(player):
    player.open(replace(R_PENTOMINO, environment=Environment(GROUND, death_chance=1)))
    screen = player.press(cmd.CENSUS.keys[0]).screen()
    assert "Chance is at work" in screen
    assert "no census" in screen


def test_scenarios_start_from_the_title_and_lead_back_to_their_list(player):
    player.press("o e down down").frames(40)
    assert SCENARIOS[2].story[:20] in player.screen()
    assert player.press("return").frames(10).board.sim.name == SCENARIOS[2].name
    assert player.press("escape").scene == "scenarios"


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario.name)
def test_each_scenario_stays_lively_because_of_its_factors(scenario):
    start = scenario.make()
    world = make_world(start).advanced(400)
    assert len(world.cells().points() ^ world.advanced(1).cells().points()) > 100
    assert world.cells() != make_world(replace(start, environment=NO_ENVIRONMENT)).advanced(400).cells()


def test_the_autosave_holds_the_ground_and_the_ages(player):
    player.open(GARDEN).press("space space space ctrl+e p space").app.frame((), KEEP_INTERVAL + 1)
    player.frames(1)
    kept = kept_game().pattern
    assert kept.environment == pattern(player).environment
    assert kept.environment.ages.population
    assert kept.environment.ground != GROUND


def test_a_saved_block_keeps_its_factors_or_says_that_it_cannot(player, tmp_path):
    wall = Environment(Cells.from_points([(7, 6)], WALL), old_age=9)
    player.open(Pattern(Cells.from_points([(5, 5), (9, 9)]), environment=wall)).press("e ctrl+shift+s")
    assert "a.rle cannot hold the environment" in player.type(str(tmp_path / "a.rle")).press("return").notice
    player.press("ctrl+shift+s").type(str(tmp_path / "a.vga")).press("return")
    kept = load_game(tmp_path / "a.vga").pattern.environment
    assert (as_dict(kept.ground), kept.old_age) == ({(2, 1): WALL}, 9)

    player.open(EMPTY).press("e ctrl+shift+o").type(str(tmp_path / "a.vga")).press("return")
    assert "cells alone" in player.notice
    assert (player.press("return").population, environment(player).in_force) == (2, False)
