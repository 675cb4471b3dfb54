import os
from pathlib import Path

import pytest

from game.library.listing import FILE_NAME, MOST_RECENT, Place, list_recent, read_recent, remember
from tests.library.folders import fill

GOLDEN = (Path(__file__).parents[1] / "data" / FILE_NAME).read_bytes()
GOLDEN_PLACES = [Place(Path("/patterns/all.zip"), "guns/gosper.rle"), Place(Path("/saves/Жизнь.VGA"))]


def test_the_golden_file_is_read(home):
    assert read_recent(fill(home, {FILE_NAME: GOLDEN})) == (GOLDEN_PLACES, None)


@pytest.mark.skipif(os.name == "nt", reason="its paths have no drive")
def test_the_golden_file_is_written(home):
    for place in reversed(GOLDEN_PLACES):
        remember(home, place)
    assert (home / FILE_NAME).read_bytes() == GOLDEN


def test_the_newest_is_first_and_none_stands_twice(home, tmp_path):
    places = [Place(tmp_path / f"{number}.rle") for number in range(MOST_RECENT + 2)]
    for place in (*places, places[-3]):
        remember(home, place)
    assert read_recent(home).value == [places[-3], places[-1], places[-2], *places[-4:1:-1]]


def test_files_that_have_gone_are_not_listed(tmp_path):
    places = [Place(tmp_path / "gone.rle"), Place(fill(tmp_path, {"here.rle": ""}) / "here.rle")]
    assert [entry.name for entry in list_recent(places).search()] == ["here.rle"]


@pytest.mark.parametrize("text", ["{", '{"files": 3}', '{"files": [{"path": "a", "member": 1}]}'])
def test_a_damaged_list_is_set_aside(home, text):
    places, notice = read_recent(fill(home, {FILE_NAME: text}))
    assert (places, "set aside" in notice) == ([], True)


def test_a_newer_versions_list_is_left_alone(home):
    remember(fill(home, {FILE_NAME: '{"version": 2}'}), GOLDEN_PLACES[0])
    assert (home / FILE_NAME).read_text() == '{"version": 2}'
