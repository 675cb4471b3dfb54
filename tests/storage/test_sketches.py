import shutil
from pathlib import Path

import pytest

from game.storage.sketches import Sketches

GOLDEN = Path(__file__).parents[1] / "data" / "sketches-1.json"
VERSIONS = {"Classroom": [((6, 7),), ((6, 7), (7, 7), (8, 7))], "5 cells": [((8, 8), (9, 8))]}


def test_the_golden_file_still_opens_and_is_still_written(home, tmp_path):
    shutil.copy(GOLDEN, tmp_path / "sketches.json")
    assert {name: Sketches(tmp_path).versions(name)[:-1] for name in VERSIONS} == VERSIONS
    sketches = Sketches(home)
    for name, versions in VERSIONS.items():
        sketches.add(name, versions)
    sketches.write()
    assert (home / "sketches.json").read_bytes() == GOLDEN.read_bytes()


def test_what_two_windows_leave_is_all_there(home):
    for window, cell in zip((Sketches(home), Sketches(home)), [(1, 1), (2, 2)], strict=True):
        window.add("Classroom", [(cell,)])
        window.write()
    assert Sketches(home).versions("Classroom") == [((1, 1),), ((2, 2),), ()]


def test_only_drawing_writes_the_file(player, home):
    player.press("r escape c return return escape escape")
    assert not (home / "sketches.json").exists()
    player.press("r space escape")
    assert (home / "sketches.json").exists()


def test_a_damaged_file_is_set_aside_and_cells_outside_the_grid_are_not_used(start, home):
    home.mkdir()
    (home / "sketches.json").write_text('{"sketches": {"Classroom": ["1,x"]}}')
    assert "sketches.json is damaged" in start().press("r").notice
    (home / "sketches.json").write_text('{"sketches": {"Classroom": ["1,1 99,1 -1,0"]}}')
    assert start().press("r ctrl+z").population == 1


@pytest.mark.parametrize("keys", ["r space", "r space escape", "c return 5 return space"])
def test_cells_that_cannot_be_kept_are_asked_about_at_the_exit(start, home, keys):
    home.write_text("A file where the folder should be")
    player = start()
    assert player.press(keys, "ctrl+q").scene == "unkept"
    assert player.press("n ctrl+q y").scene == "exit"
