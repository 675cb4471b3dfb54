"""Time in the editor, against the oracle."""

from random import Random

import pytest

from game.engines.choose import make_world
from game.life.cells import Cells
from game.life.environment import SPRING, WALL, Environment
from game.life.matrix import INFINITE, Matrix, Topology
from game.life.pattern import Pattern
from game.storage.games import game_from_bytes, game_to_bytes
from tests import oracle
from tests.app.places import GAMES
from tests.player import GLIDER, R_PENTOMINO
from tests.scenes.editor.moves import GUN, ghost_points, go, paste, points_of, select

FLIER, BLINKER = points_of(GLIDER), points_of("3o!", 8, 0)
TORUS = Matrix(24, 16, Topology.TORUS)


def editing(player, points, **named):
    return player.open(Pattern(Cells.from_points(points), **named)).press("e")


def test_two_gliders_are_timed_into_a_chosen_collision_by_keys_alone(player):
    """The same two lanes give different things. The builder turns one glider's phase until it reads block."""
    player.open(GLIDER).press("e ctrl+a ctrl+c ctrl+v x")
    go(player, 20, 2)
    outcomes = []
    while "\nThat leaves: block\n" not in (screen := player.frames(8).screen()):
        outcomes.append(len(oracle.run(FLIER | ghost_points(player), 100)))
        assert len(outcomes) < 12, screen
        player.press("e")
    assert len(set(outcomes)) > 1
    built = player.press("return").points
    assert (player.generation, len(built)) == (0, 10)
    left = Cells.from_points(oracle.run(built, 100))
    assert (left.population, left.bounds[2:]) == (4, (2, 2))
    assert player.press(*["n"] * 100).points == left.points()
    assert player.scene == "editor"


def test_stepping_goes_along_the_timeline_and_each_step_can_be_undone(player):
    start = player.open(R_PENTOMINO).points
    assert player.press("e j").notice == "This is the start"
    assert player.press("n n n").points == oracle.run(start, 3)
    edited = go(player, 30, 30).press("space").points
    assert player.press("j j").points == oracle.run(start, 1)
    assert player.press("n n").points == edited
    assert [player.press("ctrl+z").generation for _ in range(6)] == [2, 1, 2, 3, 3, 2]
    assert player.press("ctrl+y ctrl+y").points == edited


def test_a_look_at_the_past_leaves_no_edits_behind(player, home):
    player.open(R_PENTOMINO).press("e n n space j j n n ctrl+q")
    player.context.continue_writer.wait()
    assert not list(home.glob("saves/unfinished/*"))


def test_the_selection_advances_alone_and_follows_its_cells(player):
    select(editing(player, FLIER | BLINKER), 0, 0, 2, 2).press(*["e"] * 41)
    assert (player.points, player.generation) == (oracle.run(FLIER, 41) | BLINKER, 0)
    assert player.selection == list(Cells.from_points(oracle.run(FLIER, 41)).bounds)
    assert player.press(*["ctrl+z"] * 41).points == FLIER | BLINKER
    assert player.selection == [0, 0, 3, 3]


def test_a_part_passes_through_the_other_and_harms_nothing(player):
    block = points_of("2o$2o!", 5, 6)
    select(editing(player, FLIER | block), 0, 0, 2, 2).press(*["ctrl+space"] * 40)
    assert player.points == oracle.run(FLIER, 40) | block
    select(editing(player, FLIER | block), 4, 5, 7, 8).press(*["shift+n"] * 40)
    assert (player.points, player.selection) == (oracle.run(FLIER, 40) | block, [4, 5, 4, 4])


def test_the_selection_crosses_a_seam_both_ways(player):
    select(editing(player, FLIER | BLINKER, matrix=TORUS), 0, 0, 2, 2).press(*["e"] * 50)
    assert player.points == oracle.run(FLIER, 50, box=TORUS.box, wrap=True) | BLINKER
    at_edge = points_of(GLIDER, -12, -8)
    select(editing(player, at_edge, matrix=TORUS), -12, -8, -10, -6).press("shift+e")
    assert oracle.step(player.points, box=TORUS.box, wrap=True) == at_edge


def test_walls_act_on_a_part_and_a_spring_outside_it_stays_still(player):
    ground = Cells.from_coordinates([9, -9, -8, -7], [-1, 0, 0, 0], [WALL, SPRING, SPRING, SPRING])
    before = editing(player, BLINKER, environment=Environment(ground)).points
    assert select(player, 8, 0, 10, 0).press("e").points == before - {(8, 0), (10, 0)} | {(9, 1)}


@pytest.mark.parametrize("text", [GLIDER, "bo2bo$o$o3bo$4o!", "3o!"])
def test_what_repeats_goes_back_from_where_it_was_taken(player, text):
    first = ghost_points(paste(editing(player, BLINKER), text))
    earlier = ghost_points(player.press(*["shift+e"] * 33))
    assert oracle.run(earlier, 33) == first
    assert player.notice == "The ghost: 33 generations back"


def test_a_gun_goes_back_and_then_fires_that_much_later(player):
    first = ghost_points(paste(editing(player, BLINKER), GUN))
    later = oracle.run(ghost_points(player.press(*["shift+e"] * 37)), 37)
    assert (later >= first, len(later - first)) == (True, 5)


def test_anything_goes_back_as_far_as_it_came_even_after_a_turn(player):
    paste(editing(player, BLINKER), "b2o$2o$bo!").press("e e e e e >")
    later, earlier = ghost_points(player), ghost_points(player.press(*["shift+e"] * 5))
    assert (len(earlier), oracle.run(earlier, 5)) == (5, later)
    assert player.press("shift+e").notice.startswith("Only what repeats")
    assert ghost_points(player) == earlier


def test_undo_takes_back_the_ghosts_steps_before_any_edit(player):
    first = ghost_points(paste(editing(player, BLINKER).press("down space"), GLIDER))
    assert ghost_points(player.press("e e ctrl+z ctrl+z")) == first
    assert ghost_points(player.press("ctrl+y")) == oracle.step(first)
    assert player.population == 4
    assert player.press("ctrl+z ctrl+z").population == 3


def test_a_block_that_was_picked_up_lands_in_its_new_phase(player):
    select(editing(player, FLIER | BLINKER), 0, 0, 2, 2).press("d e e n")
    assert player.notice.startswith("Put the block down first")
    assert player.press("return").points == oracle.run(FLIER, 2) | BLINKER


@pytest.mark.parametrize(
    ("keys", "answer"),
    [
        ("e", "Select a block first, or take a ghost"),
        ("shift+n", "Select a block first"),
        ("ctrl+a shift+n", "There are no cells outside"),
        ("ctrl+down shift+down e", "There are no cells in"),
        ("ctrl+c ctrl+v e", "The ghost would die out"),
    ],
)
def test_refusals_say_why(player, keys, answer):
    assert editing(player, {(0, 0)}).press(keys).notice.startswith(answer)
    assert player.points == {(0, 0)}


def step_by_mouse(player, words, way):
    """Clicks the left or the right half of that row of the dock."""
    row = next(rect for text, rect in player.texts() if text == words)
    return player.mouse("click", player.board.dock.centerx + 20 * way, row.centery)


def test_the_docks_buttons_do_the_same(player):
    select(editing(player, FLIER | BLINKER), 0, 0, 2, 2)
    for words, way in ("Inside", 1), ("Inside", 1), ("Inside", -1), ("Outside", 1):
        step_by_mouse(player, words, way)
    assert player.points == oracle.step(FLIER | BLINKER)
    assert [step_by_mouse(player, "All", way).generation for way in (1, 1, -1)] == [1, 2, 1]
    assert player.click("Set Gen 0").generation == 0
    first = ghost_points(paste(player, GLIDER))
    assert ghost_points(step_by_mouse(player, "In hand", 1)) == oracle.step(first)


@pytest.mark.parametrize("seed", range(6))
def test_any_mix_of_steps_and_edits_is_saved_rewound_undone_and_redone(player, seed):
    chance, keys = Random(seed), ["n", "n", "j", "e", "e", "shift+e", "shift+n", "d", "return", "x"]
    editing(player, FLIER | BLINKER, matrix=TORUS if seed % 2 else INFINITE)
    select(player, 0, 0, 2, 2).press(*chance.choices([*keys, "ctrl+b", "ctrl+z", "ctrl+y"], k=30))
    last = player.press("1 g").type("0, 0").press("return space").generation, player.points
    saved = game_to_bytes(player.board.sim.saved())
    assert (player.press(*["ctrl+z"] * 32).generation, player.points) == (0, FLIER | BLINKER)
    assert (player.press(*["ctrl+y"] * 32).generation, player.points) == last
    player.open(game_from_bytes(saved, "mix")).press("home g").type(str(last[0])).press("return")
    assert (player.generation, player.points) == last


def test_a_glider_goes_back_in_life_history(player):
    player.open("x = 3, y = 3, rule = LifeHistory\n.A$2.A$3A!").press(
        "e ctrl+a e e e shift+e shift+e shift+e shift+e"
    )
    world = player.board.sim.world
    assert oracle.step(world.rule.alive(world.cells()).points()) == FLIER


@pytest.mark.parametrize("game", [name for name in GAMES if name not in ("cube", "empty", "garden", "huge")])
def test_under_every_rule_and_matrix_a_part_evolves_as_the_whole_would(player, game):
    sim = player.open(GAMES[game]).press("e").board.sim
    before = sim.world.pattern()
    expected = make_world(before).advanced(before.rule.phases).cells()
    assert player.press("ctrl+a e").generation == before.generation
    assert sim.world.cells() == expected
    assert player.press("shift+e").board.sim.world.cells() == before.to_cells()
    player.press("ctrl+c ctrl+v e shift+e shift+e").frames(8).pixels()
    assert "Looking ahead" not in player.screen()


def test_under_a_rule_that_fills_space_a_part_spreads_no_faster_than_light(player):
    player.open("x = 1, y = 1, rule = W1:T40,20\no!").press("e ctrl+a e e")
    assert player.board.sim.world.bounds.width <= 5
