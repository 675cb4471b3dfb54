import random

import numpy as np
import pygame
import pytest

from game.engines.options import EngineOptions
from game.life.geometry import Box
from tests import oracle
from tests.cubes import GLIDERS
from tests.player import GLIDER, R_PENTOMINO


def test_play_follows_the_rule(player):
    first = player.open(R_PENTOMINO).points
    player.frames(300)
    assert player.points == oracle.run(first, player.generation) != first


def test_w_and_f_change_the_delay_by_one_and_then_the_step(player):
    delay = player.open(R_PENTOMINO).delay
    assert player.press("w").delay == delay + 1
    assert player.press(*["f"] * (delay + 1)).frames(10).generation == 10
    assert player.press("f", "+").frames(10).generation == 50
    assert player.press("w", "-", "w").delay == 1


def test_enter_pauses_and_space_steps(player):
    assert player.open(R_PENTOMINO).press("return").frames(60).generation == 0
    assert player.press("return", "space", "space").frames(60).generation == 2
    assert player.press("return").frames(60).generation > 2


def test_the_birth_color_advances_every_twelve_generations_unless_auto_is_off(player):
    color = player.open(R_PENTOMINO).color
    assert player.press(*["space"] * 11).color == color
    assert player.press("space").color == color + 1
    assert player.press("a", *["space"] * 30).color == color + 1
    assert player.press("c").color == color + 2


def test_cells_show_on_every_background(player):
    player.open(R_PENTOMINO)
    grounds = [player.press("b").color_at(20, 20) for _ in range(3)]
    assert len(set(grounds)) == 3
    assert all(player.press("b").color_at(0, 0) != player.color_at(20, 20) for _ in range(16))


@pytest.mark.parametrize("key", ["p", "l", "]", "[", "ctrl+f", "left", "b"])
def test_a_key_changes_the_board(player, key):
    board = np.s_[:, 40:560]
    before = player.open(R_PENTOMINO).press("space").pixels()[board]
    assert not np.array_equal(player.press(key).pixels()[board], before)


def test_hints_can_be_clicked(player):
    assert player.open(R_PENTOMINO).click("acer").pacer
    assert player.click("dit").scene == "editor"


@pytest.mark.parametrize("size", [(640, 480), (1280, 720), (1920, 1080)])
def test_the_whole_matrix_and_the_classic_hints_fit_the_window(player, size):
    player.open(R_PENTOMINO).resize(*size)
    view = player.board.view
    assert view.box.covers(Box.centered(126, 85))
    assert view.size == min(view.area.width // 126, view.area.height // 85)
    assert "Save sloW Faster Auto Color Background Pacer Edit Help" in " ".join(player.screen().split())


def test_the_wheel_zooms_at_the_pointer_and_a_right_drag_pans(player):
    view = player.open(GLIDER).board.view
    cell, size = view.cell_at((900, 200)), view.size
    player.mouse("wheel", 900, 200, 1).mouse("wheel", 900, 200, 1)
    assert view.size > size
    assert view.cell_at((900, 200)) == cell
    assert player.mouse("rightdrag", 900, 200, 300, 500).board.view.cell_at((300, 500)) == cell


def test_fit_frames_the_ash_and_then_the_gliders_too(player):
    player.open("b2o$2o$bo!").board.sim.go_to(1400)
    bounds, view = player.board.sim.world.bounds, player.board.view
    ash = player.points & oracle.run(player.points, 8)
    player.press("ctrl+f")
    assert all(view.box.holds(*cell) for cell in ash)
    assert view.box.height < bounds.height // 4
    assert player.press("ctrl+f").board.view.box.covers(bounds)


def test_follow_keeps_a_ship_in_view(player):
    player.open(GLIDER).press("v", *["f"] * 7).frames(600)
    assert player.board.view.box.covers(player.board.sim.world.bounds)
    assert player.board.sim.world.bounds.left > 100


def test_a_paused_game_draws_nothing(player):
    assert player.open(R_PENTOMINO).press("return").frames(400).app.show()
    assert not player.frames(60).app.show()


def test_a_pattern_goes_out_and_in_by_the_clipboard(player):
    player.open(R_PENTOMINO).press(*["space"] * 9, "ctrl+c")
    points = player.points
    assert player.open(GLIDER).press("ctrl+v").points == points


def test_a_dropped_file_opens_and_a_bad_one_changes_nothing(player, tmp_path):
    (tmp_path / "good.rle").write_text("3o!")
    (tmp_path / "bad.rle").write_text("x = 1, y = 1, rule = B9/S\no!")
    assert player.open(R_PENTOMINO).drop(tmp_path / "bad.rle").population == 5
    assert "bad.rle" in player.notice
    assert player.drop(tmp_path / "good.rle").population == 3
    assert player.press("escape").scene == "prompt"


def test_closing_the_window_exits(player):
    assert player.open(R_PENTOMINO).send([pygame.Event(pygame.QUIT)]).scene == "exit"


def test_help_freezes_the_game_and_lists_its_keys(player):
    assert player.open(R_PENTOMINO).press("h").frames(60).generation == 0
    assert "Open the editor" in player.screen()
    assert player.press("escape").scene == "play"


def test_the_command_menu_finds_and_gives_a_command(player):
    assert player.open(R_PENTOMINO).press("tab").type("pacer").press("return").pacer
    assert player.scene == "play"


def test_copying_a_single_cell_says_so_in_the_singular(player):
    assert player.open("o!").press("ctrl+c").notice == "Copied 1 cell as RLE"


TWO_PATTERNS = "x = 3, y = 1\n3o!\nx = 2, y = 2\n2o$2o!\n"
WAYS_IN = {
    "drop": lambda player, file: player.drop(file),
    "browser": lambda player, file: player.press("ctrl+o").type(str(file)).press("return"),
    "paste": lambda player, file: player.context.system.copy(file.read_text()) or player.press("ctrl+v"),
}


@pytest.mark.parametrize("way", WAYS_IN)
def test_a_file_with_two_patterns_says_which_it_opened(player, tmp_path, way):
    (file := tmp_path / "two.rle").write_text(TWO_PATTERNS)
    assert WAYS_IN[way](player, file).population == 3
    assert "Only the first, on lines 1 to 2" in player.notice


def test_so_does_a_paste_into_a_cube(player):
    player.open(GLIDERS["4555"].read_text()).press("e").context.system.copy(TWO_PATTERNS)
    assert "Only the first" in player.press("ctrl+v").notice


@pytest.mark.parametrize("way", WAYS_IN)
def test_a_file_opened_in_the_window_is_read_under_the_memory_cap(start, tmp_path, way):
    chance = random.Random(1)
    (file := tmp_path / "far.lif").write_text(
        "".join(f"{chance.getrandbits(24)} {y * 999}\n" for y in range(20_000))
    )
    player = WAYS_IN[way](start(options=EngineOptions(memory_mb=1)), file)
    assert "Cannot open" in player.screen()
    assert "--memory" in player.screen()
