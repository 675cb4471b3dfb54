from functools import partial

import numpy as np
import pytest

from game.commands import table as cmd
from game.commands.table import COMMANDS
from game.formats.reading import read_pattern
from game.library.cubes import STARTS
from game.life.geometry import Box
from game.storage.games import load_game
from game.ui.transitions import Perform
from tests.cubes import GLIDERS, cube, places_of
from tests.player import GLIDER as FLAT_GLIDER
from tests.player import R_PENTOMINO

GLIDER = GLIDERS["4555"].read_text()
START = places_of(read_pattern(GLIDER.encode()))


def places(player):
    return places_of(player.board.sim.world.pattern())


def pixel(player, x, y):
    return player.top._layout().plane.rect_of(Box(x, y, 1, 1)).center


def test_the_more_menu_leads_to_a_running_cube(player):
    player.press("o", "t", "return").frames(30)
    assert (player.scene, player.matrix, player.population) == ("play", "24x24x24", 150)
    assert player.generation > 0
    assert player.press("escape").scene == "three_dimensions"


def test_every_start_is_shown_and_the_last_opens_the_editor(player):
    player.press("o", "t", "down")
    for start in STARTS[1:]:
        assert start.name in player.press("right").frames(2).screen()
    player.press("down", "right", "down", "right", "return")
    assert (player.scene, player.matrix, player.rule) == ("editor", "20x20x20", "3D5..7/6")


@pytest.mark.parametrize(("typed", "cause"), [("B3/S23", "flat matrix"), ("3D4/27", "at most 26")])
def test_a_bad_rule_changes_nothing(player, typed, cause):
    assert cause in player.open(GLIDER).press("r").type(typed).press("return").screen().replace("\n", " ")
    assert player.press("escape").rule == "3D4,5/5"


def test_the_rule_changes_in_mid_game_and_is_undone(player):
    player.open(GLIDER).press("r").type("5766").press("return")
    assert (player.rule, places(player)) == ("3D5..7/6", START)
    assert player.press("ctrl+z").rule == "3D4,5/5"


def test_keys_and_mouse_turn_and_zoom_it(player):
    first = player.open(GLIDER).press("return").pixels()
    assert player.press("left", "down", "shift+down").angle == [37, 32]
    assert player.mouse("drag", 300, 300, 200, 300).angle[0] > 50
    angle = player.angle
    assert player.frames(30).angle == angle != player.press("v").frames(30).angle
    middle = np.s_[:, 100:-150]
    assert np.array_equal(player.press("v", "ctrl+f").pixels()[middle], first[middle])
    assert not np.array_equal(player.press("]").pixels()[middle], first[middle])
    assert (player.scene, places(player)) == ("play", START)


def test_it_steps_rewinds_and_goes_far(player):
    player.open(GLIDER).press(*["space"] * 5, "backspace")
    assert places(player) == {(x + 1, y - 1, z) for x, y, z in START}
    player.press("g").type("48e20").press("return")
    assert (player.generation, places(player)) == (48 * 10**20, START)
    assert player.press("home").generation == 0


def test_cells_are_drawn_in_their_birth_colors(player):
    def reds():
        pixels = player.pixels()[:, 100:-150].astype(int)
        return np.count_nonzero(pixels[..., 0] > pixels[..., 1] + 60)

    player.open(GLIDER).press("return", "a", "c", "c")
    assert reds() == 0
    player.press("space")
    assert reds() > 200


def test_the_editor_works_plane_by_plane(player):
    player.open(cube([], 8)).press("e", "space", "pageup", "right", "space", *["pagedown"] * 6, "up", "space")
    assert places(player) == {(4, 4, 4), (5, 4, 5), (5, 3, 7)}
    assert (player.cursor, player.plane) == ([5, 3], 7)
    player.press("delete")
    assert places(player) == {(4, 4, 4), (5, 4, 5)}
    assert player.press("shift+delete").population == 0
    assert player.press("ctrl+z", "ctrl+z").population == 3
    assert {z for _, _, z in places(player.press("shift+delete", "d"))} == {7}


def test_a_drag_stays_in_its_plane_and_is_one_undo_step(player):
    player.open(cube([], 8)).press("e")
    player.mouse("drag", *pixel(player, 1, 5), *pixel(player, 1, 8))
    assert places(player) == {(1, y, 4) for y in (5, 6, 7)}
    player.mouse("click", *pixel(player, 1, 6))
    assert player.population == 2
    assert player.press("ctrl+z", "ctrl+z").population == 0
    strip = player.top._layout().strip
    assert player.mouse("click", strip.right - 2, strip.centery).plane == 7


def test_planes_flat_patterns_and_cubes_are_pasted(player):
    player.open(cube([(0, 1, 2), (7, 8, 2)], 9)).press("e", "ctrl+c", "pageup", "ctrl+v")
    assert places(player) == {(x, y, z) for x, y in ((0, 1), (7, 8)) for z in (2, 3)}
    for text, population in ((FLAT_GLIDER, 5), (GLIDER, 10), ("x = 0, y = 0\n10o!", 0)):
        player.context.system.copy(text)
        assert player.press("shift+delete", "ctrl+v").population == population
    assert "does not fit" in player.notice


def test_it_is_copied_as_rle3(player):
    player.open(GLIDER).press("ctrl+c")
    assert player.context.system.clipboard().split() == GLIDER.split()


def test_a_saved_cube_is_listed_and_rewinds_through_its_edit(player):
    player.open(GLIDER).press("space", "space", "e", "up", "up", "up", "up", "up", "space", "escape", "space")
    player.press("s", "y").type("box").press("return")
    path, saved = player.context.folders.saves / "box.VGA", places(player)
    assert "×3×4  3D4,5/5" in player.open(R_PENTOMINO).press("ctrl+o").frames(3).screen()
    player.open(load_game(path))
    assert (player.generation, places(player)) == (3, saved)
    assert player.press("backspace").population == 11
    assert places(player.press("home")) == START


def test_it_is_kept_for_continue(player):
    player.open(GLIDER).press("space", "escape").click("Continue")
    assert (player.scene, player.matrix, player.generation, player.population) == ("play", "12x12x12", 1, 10)


@pytest.mark.parametrize("keys", ["return", "e"])
def test_every_command_of_the_flat_game_leaves_the_cube_whole(player, keys):
    scene = player.resize(640, 480).open(GLIDER).press(keys).top
    skipped = cmd.EXPORT_GIF, cmd.SHELL, cmd.OPEN_CLIPBOARD
    groups = set(scene.groups) - {"everywhere"}
    for command in (each for each in COMMANDS if each.group in groups and each not in skipped):
        player.app.attempt(partial(Perform, command))
        player.frames(1).pixels()
        if command not in scene.bindings():
            assert (player.top, "only in a flat matrix" in player.notice) == (scene, True)
        while player.top is not scene:
            player.press("escape")
        assert (player.matrix, player.rule) == ("12x12x12", "3D4,5/5")


def test_help_leaves_out_what_a_cube_lacks(player):
    player.open(GLIDER).press("tab").type("census")
    assert "No command has those words" in player.screen()


@pytest.mark.parametrize("side", [1, 128])
def test_the_smallest_and_the_largest_cube_are_drawn(player, side):
    player.resize(640, 480).open(cube([(0, 0, 0)], side)).press("p", "]").pixels()
    assert "1 cell" in player.press("e").screen()


def test_a_cube_rule_is_refused_in_a_flat_game(player):
    player.open(R_PENTOMINO).press("r", "t").type("4555").frames(2).press("return")
    assert "is for a cube" in player.screen().replace("\n", " ")


def test_a_cube_is_not_pasted_into_a_flat_game(player):
    player.open(R_PENTOMINO).press("e").context.system.copy(GLIDER)
    assert "three-dimensional" in player.press("ctrl+v").notice


def test_the_cursor_has_a_dark_rim_among_live_cells(player):
    player.open(GLIDER).press("e", *["right"] * 3, "space")
    x, y = pixel(player, *player.cursor)
    half, pixels = player.top._layout().plane.size // 2, player.pixels()
    live = pixels[x, y].tolist()
    player.press("left", "space", "right")
    outward = player.pixels()[x - half - 12 : x - half - 1, y].tolist()
    assert outward[0] == live
    assert [0, 0, 0] in outward
