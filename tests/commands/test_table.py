import shutil
from collections import Counter
from pathlib import Path

import pytest

from game.app.everywhere import bindings_in_force
from game.app.input import groups_of
from game.commands import table as cmd
from game.commands.keymap import REBINDABLE_SCREENS, rebindable
from game.commands.table import COMMANDS, SECTIONS
from game.scenes.editor.editor import EditorScene
from game.scenes.play import PlayScene
from game.ui.keyboard import key_events, key_name
from tests.app.places import PLACES, Place


def test_no_two_commands_share_a_name():
    names = Counter(command.name for section in SECTIONS for command in section.commands)
    assert [name for name, count in names.items() if count > 1] == []


def test_no_key_is_bound_twice_in_a_group():
    bindings = Counter((command.group, key) for command in COMMANDS for key in command.keys)
    assert [binding for binding, count in bindings.items() if count > 1] == []


@pytest.mark.parametrize("own", ["play", "editor", "painter"])
def test_no_key_of_a_game_hides_another(own):
    groups = (own, "game", "everywhere", "files" if own == "play" else "cursor")
    keys = Counter(key for command in COMMANDS if command.group in groups for key in command.keys)
    assert [key for key, count in keys.items() if count > 1] == []


def test_every_key_of_the_table_can_be_pressed():
    keys = [key for command in COMMANDS for key in command.keys]
    assert [key for key in keys if key_name(key_events(key)[0]) != key] == []


FLAT_ONLY = {cmd.CENSUS, cmd.CONVERT, cmd.ENVIRONMENT, cmd.FOLLOW, cmd.PRINT_PAGE, cmd.EXPORT_MENU}


def test_every_scene_binds_the_commands_of_its_groups_and_every_command_is_some_scenes(start, home):
    unbound, offered = {}, set()
    by_rule = {"editing hexagons": Place("e", "honeycomb"), "stamping them": Place("3", "honeycomb")}
    by_rule["pasting another rule"] = Place("e ctrl+l shift+tab return", "small")
    for name, place in {**PLACES, **by_rule}.items():
        shutil.rmtree(home, ignore_errors=True)
        stack = place.reach(player := start()).app.stack
        commands = {command for command in COMMANDS if command.group in groups_of(stack.top)}
        unbound[name] = commands - set(bindings_in_force(stack))
        offered |= commands - unbound[name]
        player.app.close()
    assert {name: left for name, left in unbound.items() if left} == dict.fromkeys(
        ("CubePlay", "CubeEditor"), FLAT_ONLY
    )
    assert offered == set(COMMANDS)


def test_rebound_keys_are_stored_under_the_released_names():
    released = (Path(__file__).parents[1] / "data" / "rebindable-1.txt").read_text().split()
    assert set(released) <= {command.name for command in COMMANDS if rebindable(command)}


def test_rebinding_knows_every_group_of_play_and_the_editor():
    screens = [{*groups, "everywhere"} for groups in (PlayScene.groups, EditorScene.own_groups)]
    assert [set(groups) for groups in REBINDABLE_SCREENS] == screens
