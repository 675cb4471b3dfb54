import shutil
from pathlib import Path

import pytest

from tests.player import R_PENTOMINO, Player

GOLDEN = Path(__file__).parents[1] / "data" / "settings-1.json"


def rebind(player, words, key):
    player.press("f2", "k")
    while words not in player.top.menu.row.label:
        player.press("down")
    return player.press("return", key)


def test_settings_are_remembered(start):
    player = start().press("m", "f2", "down", "left", "down", "right", "down", "down", "right")
    changed = player.context.settings
    assert (changed.sound, changed.text_size, changed.calm) == (False, "small", True)
    player = start()
    assert (player.context.settings, player.context.metrics.scale) == (changed, 1)
    assert player.context.palette.name == changed.palette != "EGA"


def test_f11_switches_the_window_and_is_remembered(start):
    assert start().press("f11").app.window.is_full_screen
    assert start().context.settings.full_screen


def test_a_rebound_key_works_shows_in_the_hints_and_is_remembered(start):
    rebind(start(), "Open the editor", "f3")
    player = start().open(R_PENTOMINO)
    assert "F3 Edit" in player.screen()
    assert (player.press("e").scene, player.press("f3").scene) == ("play", "editor")
    player.press("escape", "f2", "k", "return", "y", "escape", "escape")
    assert player.press("e").scene == "editor"


def test_taking_another_commands_key_asks_first(player):
    assert rebind(player, "Grid lines", "e").scene == "confirm"
    player.press("y", "escape", "escape").open(R_PENTOMINO).press("e")
    assert (player.scene, player.board.grid) == ("play", True)


def test_the_keys_of_1988_cannot_be_taken(player):
    assert "always means" in rebind(player, "Grid lines", "s").notice
    assert player.context.settings.keys == {}


@pytest.mark.parametrize(
    "text", ["{", "[]", '{"sound": 3}', '{"keys": {"edit": 5}}', '{"window_width": 99999999}'], ids=range(5)
)
def test_a_damaged_file_is_set_aside_with_a_notice(start, home, text):
    home.mkdir()
    (home / "settings.json").write_text(text)
    assert "settings.json" in start().notice
    assert (home / "settings.json.damaged").read_text() == text


def test_the_first_format_opens_whole(start, home):
    home.mkdir()
    shutil.copy(GOLDEN, home / "settings.json")
    player = start().open(R_PENTOMINO)
    settings = player.context.settings
    assert (settings.window_width, settings.palette, settings.sound, player.notice) == (800, "CGA", False, "")
    assert player.press("f3").scene == "editor"


def test_taking_the_key_of_a_long_move_asks_first_and_works_in_the_editor(player):
    assert rebind(player, "Grid lines", "ctrl+up").scene == "confirm"
    player.press("y", "escape", "escape").open(R_PENTOMINO).press("e", "ctrl+up")
    assert (player.scene, player.board.grid) == ("editor", True)


def test_two_windows_do_not_undo_each_others_settings(start):
    first, second = start(), Player()
    first.press("m")
    second.press("f11").close()
    settings = start().context.settings
    assert (settings.sound, settings.full_screen) == (False, True)


@pytest.mark.parametrize("keys", ["up", "end", "pagedown", "down " * 6, "down " * 13, "up right up down"])
def test_the_arrows_reach_keys_as_they_do_in_released_replays(player, keys):
    assert player.press("f2", keys, "return").scene == "keys"


@pytest.mark.parametrize(
    "way",
    [
        lambda player: player.press("g return down return"),
        lambda player: player.press("up right return left down right"),
        lambda player: player.pad("↑ → A A ↓ A"),
        lambda player: player.click("scan lines").click("Glow", exactly=True).click("Scan lines"),
    ],
    ids=["letter", "arrows", "gamepad", "mouse"],
)
def test_the_glow_and_the_scan_lines_are_turned_off_and_remembered(start, way):
    player = start().press("f2")
    assert (player.context.settings.glow, player.context.settings.scan_lines) == (True, True)
    assert way(player).scene == "screen look"
    settings = start().context.settings
    assert (settings.glow, settings.scan_lines) == (False, False)
