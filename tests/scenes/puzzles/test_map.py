import numpy as np
import pytest

from game.modes.puzzles.campaign import built_in_chapters, built_in_levels
from game.modes.puzzles.progress import Progress
from tests.levels import FRIENDS, click, dropped, watch
from tests.player import GLIDER

FIRST, SECOND, THIRD = (level.id for level in built_in_levels()[:3])


def win_the_first(player):
    for placed in player.press("n").top.level.solution:
        click(player, placed.x + 1, placed.y + 1)
    return watch(player.press("return"))


def test_z_opens_the_map_and_escape_goes_up_one_level_at_a_time(player):
    assert [player.press(key).scene for key in ("z", "return", "escape", "escape")] == [
        *("puzzle_map", "puzzle", "puzzle_map", "title")
    ]


def test_the_titles_released_keys_lead_where_they_did(start):
    assert start().press("left", "return").scene == start().press("right", "return").scene == "prompt"
    assert start().press("up", "return").scene == start().press("end", "return").scene == "exit"


def test_the_cards_are_clicked_or_reached_by_gamepad(start):
    assert start().click("Puzzles").scene == start().pad("←", "A").scene == "puzzle_map"
    assert start().click("Duel").scene == start().pad("→", "A").scene == start().press("d").scene != "title"
    assert start().pad("←", "→", "A").scene == "prompt"


@pytest.mark.parametrize("size", [(640, 480), (1280, 720), (1920, 1080)])
def test_every_chapter_shows_all_its_levels_in_motion(player, size):
    player.resize(*size).press("z")
    for chapter in built_in_chapters():
        player.click(chapter.name).frames(1)
        words = " ".join(player.screen().split())
        assert [level.name for level in chapter.levels if level.name not in words] == []
        assert not np.array_equal(player.pixels(), player.frames(70).pixels())


def test_a_card_is_played_by_a_click(player):
    assert player.press("z").click(built_in_levels()[2].name).level == THIRD
    assert player.scene == "puzzle"


def test_a_win_and_a_draft_are_on_disk_at_once(start, home):
    """The first game is never closed, as after a crash."""
    crashed = win_the_first(start()).press("return", "space")
    draft, files = crashed.pieces, {path: path.read_bytes() for path in (home / "puzzles").rglob("*.json*")}
    player = start()
    assert {path: path.read_bytes() for path in files} == files
    assert (player.press("z").level, player.total_stars) == (SECOND, 3)
    assert player.press("return").pieces == draft != []


def test_the_last_missing_level_ends_the_campaign(player, home):
    for level in built_in_levels()[1:]:
        Progress(home, lambda write: write()).keep_win(level, level.solution)
    assert "Champion!" in win_the_first(player).screen()


def test_a_skipped_level_is_marked_and_passed_over(start):
    assert start().press("z", "return", "s").level == SECOND
    player = start().press("z")
    assert (player.level, player.total_stars, "skipped" in player.screen()) == (SECOND, 0, True)


def test_a_damaged_file_is_reported_and_nothing_is_lost(start, home):
    win_the_first(start())
    (home / "puzzles" / "built-in" / f"{FIRST}.json").write_text("{")
    player = start().press("z")
    assert (player.total_stars, "is damaged" in player.notice) == (3, True)


def test_a_folder_that_cannot_be_written_is_reported_and_play_goes_on(player, home):
    home.mkdir(exist_ok=True)
    (home / "puzzles").write_text("in the way")
    assert win_the_first(player).scene == "puzzle_won"
    assert "Cannot write" in player.notice


def test_continue_is_left_alone(start, home):
    start().open(GLIDER).press("space")
    win_the_first(start())
    assert (start().press("return", "c").generation) == 1


@pytest.mark.parametrize("name", ["pond.puzzle", "Pond.PUZZLE.txt", "pond.txt"])
def test_a_dropped_level_is_played_and_joins_the_map(start, tmp_path, name):
    player = dropped(start(), tmp_path, FRIENDS, name)
    assert (player.scene, player.level) == ("puzzle", "pond")
    (tmp_path / name).unlink()
    assert start().press("z").click("Yours").click("Café friends").level == "pond"


def test_a_level_that_is_dropped_again_replaces_itself(player, tmp_path):
    click(click(dropped(player, tmp_path, FRIENDS), 2, 2), 4, 2)
    dropped(player, tmp_path, FRIENDS.replace(".@++.", ".@+.."))
    assert (player.pieces, "has changed" in player.notice) == (["cell 2 2"], True)
    assert player.press("escape", "escape").scene == "title"


def test_an_own_level_with_a_built_in_name_has_its_own_stars(start, tmp_path):
    player = dropped(start(), tmp_path, FRIENDS, f"{FIRST}.puzzle")
    assert watch(click(click(player, 2, 2), 4, 4).press("return")).stars == 3
    assert (start().press("z").level, start().press("z").total_stars) == (FIRST, 0)


def test_a_bad_level_gets_a_message_with_its_line_and_the_game_goes_on(player, tmp_path, home):
    dropped(player.open(GLIDER), tmp_path, FRIENDS.replace("alive: 3 3", "alive: 9 9"))
    assert (player.scene, "test.puzzle, line 8: " in player.notice) == ("play", True)
    assert not (home / "levels").exists()


def test_a_level_dropped_on_a_game_leaves_that_game_beneath(player, tmp_path):
    dropped(player.open(GLIDER).press("space"), tmp_path, FRIENDS)
    assert (player.press("escape", "escape").scene, player.generation) == ("play", 1)


def test_the_cards_move_and_look_as_if_drawn_afresh(player):
    def unmarked_cards():
        return player.pixels()[300:, 140:580]

    player.press("z 4").frames(2)
    start = unmarked_cards()
    player.frames(90)
    assert (unmarked_cards() != start).any()
    for change in ({"glow": False}, {"scan_lines": False}, {"palette": "Paper"}, {"calm": True}):
        player.context.change_settings(**change)
        kept = unmarked_cards()
        player.resize(640, 480).resize(1280, 720)
        assert (unmarked_cards() == kept).all()
