import shutil

import pytest

from game.base.errors import InputError
from game.library.listing import Entry
from game.scenes.browser.browser import BrowserScene
from game.scenes.browser.cards import file_size
from game.ui.scene import Push
from tests.library.folders import BLINKER, GLIDER, fill, pack


@pytest.fixture
def saves(home):
    return home / "saves"


def browse(player, folder=None):
    player.press("ctrl+o")
    return player.type(str(folder)).press("return") if folder else player


def test_restore_opens_the_browser_which_says_when_it_is_empty(player):
    assert player.press("return", "r").scene == "browser"
    assert "no saved games yet" in player.screen()
    assert player.press("return", "delete", "down", "end", "right").scene == "browser"
    assert player.press("escape").scene == "prompt"


def test_a_row_shows_size_rule_and_date(player, saves):
    fill(saves, {"b.rle": BLINKER})
    screen = browse(player).screen()
    modified = player.top.details.known[player.top.marked].modified
    for words in ("b.rle", f"{len(BLINKER)} B", "3×1  B36/S23", f"{modified:%Y-%m-%d}", "It blinks."):
        assert words in screen


@pytest.mark.parametrize("typed", ["my game", "MY GAME", "my game.vga", "My Game.VGA", "my g", "game my"])
def test_a_typed_name_opens_the_saved_game(player, saves, typed):
    fill(saves, {"my game.rle": BLINKER} if typed == "my game" else {})
    player.open(GLIDER).press("space", "s", "y").type("My game").press("return", "space")
    assert browse(player).type(typed).press("return").scene == "play"
    assert (player.generation, player.population) == (1, 5)


def test_a_typed_path_opens_a_file_of_any_ending(player, tmp_path):
    fill(tmp_path, {"odd name.xyz": BLINKER})
    assert browse(player, f'"{tmp_path / "odd name.xyz"}"').population == 3


def test_a_wrong_name_is_refused_and_typing_replaces_it(player, saves):
    fill(saves, {"b.rle": BLINKER})
    assert browse(player, "lost").scene == "browser"
    assert "no game named lost" in player.notice
    assert player.type("b").press("return").population == 3


def test_arrows_choose_among_what_the_search_finds(player, saves):
    fill(saves, {"gun.rle": GLIDER, "gun 2.rle": BLINKER, "ship.rle": GLIDER})
    assert browse(player).type("gun").files == 2
    assert player.press(*["backspace"] * 3).files == 3
    assert player.type("gun").press("down", "return").population == 3


def test_a_bad_file_shows_its_fault_and_spoils_nothing(player, saves):
    fill(saves, {"a.rle": "x = 1, y = 1, rule = B9/S\no!", "b.rle": BLINKER, "c.zip": b"PK\x03\x04"})
    assert "zip archive is damaged" in browse(player.open(GLIDER)).press("return").screen().replace("\n", " ")
    assert "Cannot be opened" in player.press("left", "down").screen()
    assert (player.press("return").scene, player.population) == ("browser", 5)
    assert "a.rle, line 1" in player.notice
    assert player.press("down", "return").population == 3


def test_folders_and_archives_are_entered_and_left(player, saves):
    pack(saves / "sub" / "all.zip", {"a/b.rle": GLIDER, "in/b.rle": BLINKER})
    assert browse(player).press("return", "right", "down", "return").marked == "b.rle"
    assert [player.press("left").marked for _ in range(4)] == ["in", "all.zip", "sub", "saves"]
    assert player.press("return", "return", "return", "down", "return", "return").population == 3


def test_recent_files_are_what_was_opened_dropped_or_saved(start, tmp_path):
    archive = pack(tmp_path / "all.zip", {"b.rle": BLINKER})
    player = browse(start(), archive).press("return").drop(fill(tmp_path, {"g.rle": GLIDER}) / "g.rle")
    player.press("s", "y").type("mine").press("return")
    player = browse(start()).press("tab")
    assert [entry.name for entry in player.top.items] == ["mine.VGA", "g.rle", "b.rle"]
    assert player.press("end", "return").population == 3


def test_deleting_asks_first(player, saves):
    fill(saves, {"a.rle": GLIDER, "b.rle": GLIDER, "c.rle": GLIDER})
    assert "Delete b.rle" in browse(player).press("down", "delete").screen()
    player.press("return", "delete", "escape", "delete", "n")
    assert (saves / "b.rle").exists()
    assert player.press("delete", "y").marked == "c.rle"
    assert sorted(path.name for path in saves.iterdir()) == ["a.rle", "c.rle"]


def test_a_replay_deletes_nothing_outside_the_user_folder(player, tmp_path):
    fill(tmp_path / "other", {"a.rle": GLIDER})
    browse(player, tmp_path / "other").press("delete")
    assert (player.scene, "outside the user folder" in player.notice) == ("browser", True)


def test_folders_and_members_are_not_deleted(player, saves):
    pack(saves / "sub" / "all.zip", {"a.rle": GLIDER})
    assert "sub is a folder" in browse(player).press("delete").notice
    assert "a.rle is in an archive" in player.press("return", "return", "delete").notice


def test_delete_inside_the_typed_text_erases_a_letter(player, saves):
    fill(saves, {"ac.rle": GLIDER})
    assert browse(player).type("abc").press("left", "left", "delete").marked == "ac.rle"


def test_of_a_large_folder_only_what_is_visible_is_read(player, saves, monkeypatch):
    fill(saves, {f"p{number}.rle": GLIDER for number in range(5000)})
    read, load = [], Entry.load
    monkeypatch.setattr(Entry, "load", lambda entry, task, **_: read.append(entry.name) or load(entry, task))
    assert browse(player).frames(3).files == 5000
    assert player.press("end").marked == "p4999.rle"
    assert len(read) == 2 * player.top.grid.rows


def test_the_mouse_does_it_all(player, saves):
    fill(saves / "many", {f"p{number}.rle": BLINKER if number == 99 else GLIDER for number in range(100)})
    browse(player).click("Open").mouse("wheel", 300, 300, -1)
    assert "p0.rle" not in player.screen()
    bar = player.top.layout.scroll_bar
    player.mouse("drag", *bar.midtop, *bar.midbottom).click("p98.rle").click("Delete").click("Yes")
    assert not (saves / "many" / "p98.rle").exists()
    assert player.click("p99.rle").click("p99.rle").population == 3


def test_it_picks_a_file_for_another_purpose(player, saves):
    fill(saves, {"a.rle": GLIDER, "b.rle": BLINKER})
    picked = []

    def pick(game):
        if game.pattern.cells.population > 3:
            raise InputError("That block is too large.")
        picked.append(game.pattern.name)

    player.open(GLIDER).app.attempt(lambda: Push(BrowserScene(player.context, "Restore a block", pick)))
    assert (player.press("return").scene, player.notice) == ("browser", "That block is too large.")
    assert (player.press("down", "return").scene, player.population, picked) == ("play", 5, ["Blinker"])


def test_file_sizes_are_short():
    assert [file_size(size) for size in (0, 999, 3500, 120 << 20)] == ["0 B", "999 B", "3.4 KB", "120 MB"]


def remembering(player):
    """The game as a player has it, and not as a replay does."""
    player.context.remembers_folder = True
    return player


def test_it_opens_where_it_was_last_used(player, tmp_path, saves):
    folder = fill(tmp_path / "mine", {"a.rle": BLINKER})
    fill(saves, {"saved.rle": GLIDER})
    assert browse(browse(remembering(player), folder).press("escape")).marked == "a.rle"
    assert browse(player.press("tab shift+tab return")).marked == "saved.rle"


def test_the_folder_outlasts_a_run(start, tmp_path):
    folder = fill(tmp_path / "mine", {"a.rle": BLINKER})
    browse(remembering(start()), folder / "a.rle")
    player = remembering(start())
    assert browse(player).marked == "a.rle"
    shutil.rmtree(folder)
    assert "no saved games yet" in browse(player.press("escape")).screen()
