"""The editors' buttons: they can be read and told apart, and they cover no cell."""

from itertools import combinations

import pytest

from game.life.environment import ZONE_PRESETS
from game.life.geometry import Box
from game.render.palette import builtin_palettes
from tests.app.places import GAMES
from tests.player import EMPTY, R_PENTOMINO

SIZES = [(640, 480), (1280, 720), (1920, 1080)]
# The game, and the keys that lead from play to the editor.
EDITORS = {
    "cells": ("small", "e"),
    "wires": ("wires", "e"),
    "states": ("history", "e"),
    "ground": ("small", "ctrl+e p"),
    "ground over cells": ("small", "e ctrl+e p"),
    "cube": ("cube", "e"),
}
GROUNDS = {"Wall": "wall", "Spring": "spring", "Eraser": "eraser"} | {
    preset.name.replace(" & ", ""): preset.name.lower() for preset in ZONE_PRESETS
}


def editing(player, editor):
    game, keys = EDITORS[editor]
    return player.open(GAMES[game]).press(keys)


def buttons(player):
    """By their words: the places that can be clicked between the status line and the hints."""
    texts, body = player.texts(), player.context.metrics.body
    zones = [zone.rect for zone in player.app._canvas.zones if body.contains(zone.rect)]
    texts.sort(key=lambda drawn: drawn[1].left)
    # The words of a stepper lie across both its halves: "◄ All" and "All ►".
    found = {
        " ".join(text for text, rect in texts if zone.clipline(rect.midleft, rect.move(-1, 0).midright)): zone
        for zone in zones
    }
    found.pop("", None)
    assert len(found) == len(zones), "Each has words of its own"
    return found


def push(player, words):
    return player.mouse("click", *buttons(player)[words].center)


@pytest.mark.parametrize("editor", EDITORS)
def test_play_lets_even_a_paused_game_run(player, editor):
    game, keys = EDITORS[editor]
    assert player.open(GAMES[game]).press("return", keys).paused
    assert push(player, "► Play").scene == "play"
    assert player.frames(30).generation > 0


@pytest.mark.parametrize("keys", ["ctrl+a", "ctrl+c ctrl+v", "3 space right right"])
def test_play_drops_what_is_in_hand(player, keys):
    before = player.open(R_PENTOMINO).points
    assert push(player.press("e", keys), "► Play").scene == "play"
    assert (player.points, player.press("e").selection, player.ghost) == (before, None, None)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("editor", EDITORS)
def test_buttons_have_whole_words_and_cover_no_cell(player, editor, size):
    found = buttons(editing(player.resize(*size), editor))
    cells = player.top._layout().plane.area if editor == "cube" else player.board.view.area
    assert len(found) >= 7
    assert [words for words in found if words.endswith("…")] in ([], ["Tools…"])
    assert cells.collidelist(list(found.values())) == -1
    assert not any(one.colliderect(other) for one, other in combinations(found.values(), 2))


@pytest.mark.parametrize("size", SIZES)
def test_the_corners_of_the_matrix_can_be_drawn_on(player, size):
    box = player.resize(*size).open(EMPTY).press("e").board.sim.world.matrix.box
    corners = {(x, y) for x in (box.left, box.right - 1) for y in (box.top, box.bottom - 1)}
    for corner in corners:
        player.mouse("click", *player.pixel_of(*corner))
    assert player.points == corners


def test_the_cells_hold_still_from_play_to_the_editor_and_the_painter(player):
    player.open(R_PENTOMINO)
    assert (
        player.pixel_of(9, 9) == player.press("e").pixel_of(9, 9) == player.press("ctrl+e p").pixel_of(9, 9)
    )


def test_a_released_click_in_a_cube_lands_on_the_same_cell(player):
    editing(player, "cube")
    assert player.mouse("click", 100, 120).cursor == [0, 0]
    assert player.mouse("click", 560, 590).cursor == [11, 11]


def test_a_tip_names_the_key_in_the_status_line_until_a_key_is_pressed(player):
    editing(player, "cells").mouse("move", *buttons(player)["Line"].center)
    assert player.context.metrics.top_bar.contains(dict(player.texts())["Draw a line (3)"])
    assert "Draw a line" not in player.press("right").screen()


@pytest.mark.parametrize(("words", "state"), [("Head", 1), ("Tail", 2), ("Conductor", 3)])
def test_each_part_of_wireworld_has_a_button(player, words, state):
    push(editing(player, "wires"), words).press("ctrl+down space")
    assert player.board.sim.world.window(Box(*player.cursor, 1, 1)).item() == state


@pytest.mark.parametrize("game", ["small", "wires", "history", "ant"])
def test_every_row_has_room_for_its_words_with_a_selection_in_the_lowest_window(player, game):
    player.resize(1280, 720).open(GAMES[game]).press("e ctrl+a").pixels()
    rows = [zone.rect for zone in player.app._canvas.zones if player.board.dock.contains(zone.rect)]
    assert min(row.height for row in rows) >= 14 * player.context.metrics.scale
    assert {"All", "Inside", "Outside"} <= {text for text, _ in player.texts()}


def test_other_states_are_turned_both_ways(player):
    assert "State 3" in buttons(push(push(editing(player, "states"), "►"), "►"))
    assert "State 2" in buttons(push(player, "◄"))


def test_a_cubes_buttons_work_on_its_planes(player):
    plane, population = editing(player, "cube").plane, player.population
    assert push(player, "Behind").plane == plane + 1
    assert push(player, "Front").plane == plane
    assert push(push(player, "Copy"), "Clear").population < population
    assert push(player, "Paste").population == population
    assert push(player, "Dice").population > population


def test_each_ground_is_taken_by_its_name(player):
    editing(player, "ground")
    assert {words: push(player, words).brush for words in GROUNDS} == GROUNDS


def test_the_brush_is_shaped_by_mouse(player):
    assert "WALL 5×5" in push(push(editing(player, "ground"), "Wide"), "Wide").screen()
    assert "WALL 3×3" in push(player, "Thin").screen()
    assert "WALL box" in push(player, "Box").screen()
    assert "WALL 3×3" in push(player, "Brush").screen()


def pictures(player):
    """Of each ground: the pixels of its picture, inside the button's edge."""
    pixels = player.pixels().astype(int)
    return {
        words: pixels[rect.left + 1 : rect.left + 14, rect.centery - 6 : rect.centery + 6]
        for words, rect in buttons(player).items()
        if words in GROUNDS
    }


@pytest.mark.parametrize("palette", builtin_palettes())
def test_grounds_differ_in_shape_so_that_one_color_is_enough(player, palette):
    player.context.change_settings(palette=palette)
    drawn = pictures(editing(player.resize(640, 480), "ground")).values()
    shapes = [(picture != picture[-1, 0]).any(axis=2) for picture in drawn]
    assert len(shapes) == len(GROUNDS)
    assert min((one != other).sum() for one, other in combinations(shapes, 2)) >= 20


def test_the_zones_swatches_are_far_apart(player):
    drawn = pictures(editing(player.resize(640, 480), "ground"))
    swatches = [drawn[words][-1, 0] for words in list(GROUNDS)[3:]]
    assert min(abs(one - other).max() for one, other in combinations(swatches, 2)) >= 80


def test_a_zones_button_follows_its_rule(player):
    editing(player, "ground").press("3 z return").type("B35/S2").press("return escape")
    assert "Fertile" not in buttons(player)
    assert push(player.press("1"), "B35/S2").brush == "b35/s2"
