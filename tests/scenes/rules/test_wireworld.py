"""WireWorld in the window. No scene knows of it: they all go by its legend."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from game.life.rules.notation import parse_rule
from tests.player import EMPTY, R_PENTOMINO

CLOCK = "x = 8, y = 3, rule = WireWorld\n.BAC$C3.4C$.3C!"
HEAD, TAIL, CONDUCTOR = (state.color for state in parse_rule("WireWorld").legend[1:])


def cells(player):
    return player.board.sim.world.cells()


def test_it_is_on_a_page_of_its_own_and_its_start_plays(player):
    assert "WireWorld" not in player.press("o r n").screen()
    assert "clocks, diodes" in player.click("Machines", exactly=True).screen().replace("\n", " ")
    assert player.press("return return").frames(30).rule == "WireWorld"
    assert player.generation > 0
    assert player.press("r n").top.menu.row.label == "WireWorld"


@pytest.mark.parametrize(
    ("keys", "rule"),
    [
        ("end", "LifeHistory"),
        ("up", "LifeHistory"),
        ("end down", "B3/S23"),
        ("w w w", "B45678/S2345"),
        ("right", "WireWorld"),
    ],
)
def test_the_released_keys_reach_the_released_rules(player, keys, rule):
    assert player.press("o r n", keys, "return").draft == rule


def test_the_editor_draws_in_named_and_colored_states(player):
    player.open(replace(EMPTY, rule=parse_rule("WireWorld"))).press("e . space right")
    assert player.press(".").notice == "State 2: electron tail"
    assert "EDIT conductor" in player.press("space right . space right").screen()
    player.press("down down")
    assert [player.color_at(x, 0) for x in range(3)] == [HEAD, TAIL, CONDUCTOR]


def test_each_state_has_a_button(player):
    pixels = player.open(CLOCK).press("e").pixels()
    x = player.context.metrics.column // 2
    y = pixels[x].tolist().index(list(TAIL))
    assert "State 2: electron tail" in player.mouse("move", x, y).screen()
    assert "EDIT electron tail" in player.mouse("click", x, y).screen()


def test_it_steps_saves_restores_and_continues(start):
    player = start().open(CLOCK)
    first, later = cells(player), cells(player.press("space space space"))
    assert first != later
    player.press("s y").type("clock").press("return")
    for keys in ("p c", "ctrl+o return"):
        player = start().press(keys)
        assert (player.rule, player.generation, cells(player)) == ("WireWorld", 3, later)
        assert cells(player.press("home")) == first
        player.press("end")


@pytest.mark.parametrize(("key", "ending", "frames"), [("f7", "png", 1), ("f8", "gif", 8)])
def test_its_pictures_have_its_colors(player, key, ending, frames):
    player.open(CLOCK).press("return", *["space"] * 8, key)
    with Image.open(next(player.context.folders.pictures.glob(f"*.{ending}"))) as image:
        assert {HEAD, TAIL, CONDUCTOR} <= {color for _, color in image.convert("RGB").getcolors()}
        assert image.n_frames == frames


def test_a_change_of_rule_asks_before_it_drops_cells_and_can_be_undone(player):
    before = cells(player.open(CLOCK))
    player.press("r t").type("B3/S23").press("return u")
    assert "11 cells would be dropped" in player.screen().replace("\n", " ")
    assert (player.press("return").scene, player.rule, cells(player)) == ("rules", "WireWorld", before)
    assert (player.press("u y").scene, player.rule, player.population) == ("play", "B3/S23", 0)
    assert (player.press("ctrl+z").rule, cells(player)) == ("WireWorld", before)


def test_a_drawing_becomes_wire_without_a_question(player):
    player.open(R_PENTOMINO).press("r t").type("wireworld").press("return u space space")
    assert (player.scene, player.population, player.color_at(0, 0)) == ("play", 5, CONDUCTOR)


def test_a_circuit_is_not_pasted_into_life_as_nothing(player):
    player.open(R_PENTOMINO).press("e").context.system.copy(CLOCK)
    assert "made for the rule WireWorld" in player.press("ctrl+v").notice
    assert player.ghost is None


def test_the_pencil_starts_as_wire_and_stays_as_it_was_left(player):
    assert "EDIT conductor" in player.open(CLOCK).press("e").screen()
    assert "EDIT electron head" in player.press(". escape e").screen()
    assert "EDIT State 1" in player.open("x = 1, y = 1, rule = /2/4\nA!").press("e . escape e").screen()


def test_a_ghost_shows_its_states(player):
    player.open(CLOCK).press("e ctrl+a ctrl+x ctrl+v").context.notice = None
    board = player.pixels()[player.context.metrics.width // 4 :].reshape(-1, 3).astype(int)
    assert player.population == 0
    assert [np.abs(board - color).max(axis=1).min() < 30 for color in (HEAD, TAIL, CONDUCTOR)] == [True] * 3


def test_zoomed_out_electrons_still_show_on_the_wire(player):
    player.open("x = 64, y = 1, rule = WireWorld\n30CBA32C!").press(*["["] * 10).context.notice = None
    assert player.board.view.zoom >= 2
    left = player.board.sim.world.bounds.left
    assert [player.color_at(left + x, 0) for x in (0, 31, 63)] == [CONDUCTOR, HEAD, CONDUCTOR]


def test_help_gives_its_rule(player):
    assert "A conductor beside 1 or 2 heads" in player.open(CLOCK).press("h").screen()
    assert "An empty cell with 3 neighbors" in player.press("escape").open(R_PENTOMINO).press("h").screen()


def test_the_census_gives_its_period_and_says_once_that_it_has_no_objects(player):
    screen = player.open(CLOCK).press("i").frames(1).screen()
    assert ("period 8" in screen, screen.count("two-state rules")) == (True, 1)


def test_the_cursor_leaves_no_unseen_white_on_a_head(player):
    sim = player.open(CLOCK).press("space e").board.sim
    before = sim.history.now
    x, y = player.cursor
    ((head_x, head_y),) = cells(player).without_states_from(2).points()
    player.press("g").type(f"{head_x},{head_y}").press("return")
    assert (x, y) != tuple(player.cursor) == (head_x, head_y)
    assert sim.history.now is before
