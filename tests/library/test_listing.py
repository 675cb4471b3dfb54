import os

import pytest

from game.base.errors import InputError
from game.base.jobs import Task
from game.library.listing import Place, list_place, typed_entry
from game.storage.paths import UserFolders
from tests.library.folders import BLINKER, GLIDER, fill, pack


def names(place, query=""):
    return [entry.name for entry in list_place(place, Task()).search(query)]


def test_folders_come_first_then_patterns_in_natural_order(tmp_path):
    files = ["gun 10.rle", "Gun 9.RLE", "a.VGA", "z/b.rle", "y.zip", "photo.jpg", ".hidden.rle", "é.mc.gz"]
    fill(tmp_path, dict.fromkeys(files, ""))
    assert names(Place(tmp_path)) == ["y.zip", "z", "a.VGA", "é.mc.gz", "Gun 9.RLE", "gun 10.rle"]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="no pipes in this file system")
def test_pipes_and_broken_links_are_left_out(tmp_path):
    fill(tmp_path, {"good.rle": GLIDER})
    os.mkfifo(tmp_path / "pipe.rle")
    (tmp_path / "nowhere.rle").symlink_to("gone")
    (tmp_path / "loop.rle").symlink_to("loop.rle")
    assert names(Place(tmp_path)) == ["good.rle"]


def test_search_ignores_case_accents_and_word_order(tmp_path):
    fill(tmp_path, dict.fromkeys(["big gun.rle", "Gunnér.rle", "gun.rle", "ship.rle"], ""))
    assert names(Place(tmp_path), "GUN") == ["gun.rle", "Gunnér.rle", "big gun.rle"]
    assert names(Place(tmp_path), "gunner") == ["Gunnér.rle"]
    assert names(Place(tmp_path), "gun big") == ["big gun.rle"]


def test_a_name_without_its_ending_means_the_saved_game(tmp_path):
    listing = list_place(Place(fill(tmp_path, {"a.rle": "", "A.VGA": "", "a/b.rle": ""})), Task())
    assert [listing.named(name).name for name in ("a", "a.RLE", '"a.vga"')] == ["A.VGA", "a.rle", "A.VGA"]
    assert listing.named("b") is None


def test_an_archive_lists_like_a_folder(tmp_path):
    files = {
        "top.rle": GLIDER,
        "in/deep/b.rle": BLINKER,
        "in/c.VGA": "",
        "README.txt": "",
        "__MACOSX/x.rle": "",
    }
    archive = pack(tmp_path / "all.ZIP", files)
    assert names(Place(archive)) == ["in", "top.rle"]
    assert names(Place(archive, "in/")) == ["deep", "c.VGA"]
    (entry,) = list_place(Place(archive, "in/deep/"), Task()).search()
    assert entry.load(Task()).pattern.cells.population == 3
    assert entry.place.parent.parent == Place(archive, "in/")
    assert Place(archive, "in/").parent.parent == Place(tmp_path)


def test_a_folder_named_like_an_archive_is_a_folder(tmp_path):
    assert names(Place(fill(tmp_path / "old.zip", {"a.rle": GLIDER}))) == ["a.rle"]


@pytest.mark.parametrize(("name", "cause"), [("gone", "no such"), ("cut.zip", "damaged or cut short")])
def test_a_place_that_cannot_be_listed_says_why(tmp_path, name, cause):
    fill(tmp_path, {"cut.zip": b"PK\x03\x04 and no more"})
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        names(Place(tmp_path / name))


def test_a_typed_name_is_looked_for_on_show_then_among_the_saves(tmp_path, home):
    shown, folders = Place(fill(tmp_path / "shown", {"both.VGA": "", "sub/x.rle": ""})), UserFolders(home)
    fill(folders.saves, {"both.VGA": "", "saved.VGA": ""})
    assert typed_entry("BOTH", shown, folders).place.path.samefile(shown.path / "both.VGA")
    assert typed_entry("saved", shown, folders).place.path == folders.saves / "saved.VGA"
    assert typed_entry("sub/x.rle", shown, folders).place.path == shown.path / "sub" / "x.rle"
    assert typed_entry("..", shown, folders).place.path == tmp_path
    with pytest.raises(InputError, match="no game named lost"):
        typed_entry("lost", shown, folders)
