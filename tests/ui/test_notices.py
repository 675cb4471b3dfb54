"""A notice goes with its screen, and a failure has its time."""

import pytest

from tests.player import R_PENTOMINO
from tests.screens import visit


@pytest.mark.parametrize("leaving", ["escape", "e", "s", "h"])
def test_a_notice_goes_with_its_screen(player, leaving):
    assert "Pacer on" in player.open(R_PENTOMINO).press("p").screen()
    assert "Pacer on" not in player.press(leaving).screen()


def test_a_notice_goes_when_another_game_begins(player):
    assert "Pacer on" not in player.open(R_PENTOMINO).press("p").open(R_PENTOMINO).screen()


def test_a_dialogs_notice_goes_with_the_dialog(player):
    assert visit(player, "save").press("j n").notice == ""


def test_a_refusal_goes_with_its_screen(player):
    assert "more cells first" in visit(player, "challenge_placing").press("g").screen()
    assert "more cells first" not in player.press("escape").screen()


def test_what_a_screen_says_as_it_closes_shows_on_the_one_beneath(player):
    assert visit(player, "name").press("return").frames(5).scene == "play"
    assert "Saved" in player.screen()


def test_a_notice_outlasts_the_work_that_it_announces(player, monkeypatch):
    monkeypatch.setattr("game.scenes.game.game.QUICK_ALTERED_BYTES", -1)
    visit(player, "painter").press("space escape ctrl+e")
    monkeypatch.setattr("game.ui.dialogs.ProgressDialog.entered", lambda self: None)
    player.press("e").top.job.wait(None)
    assert player.frames(1).scene == "play"
    assert player.notice.startswith("The ground is gone")


@pytest.fixture
def failed(player, home):
    """The settings cannot be written, and the same key has a notice of its own."""
    player.open(R_PENTOMINO)
    home.mkdir(exist_ok=True)
    (home / "settings.json").write_text('{"version": 99}')
    return player.press("f6")


def test_a_notice_does_not_hide_a_failure(failed):
    (failure,) = [rect for text, rect in failed.texts() if "Cannot write" in text]
    (notice,) = [rect for text, rect in failed.texts() if text == "Calm mode on"]
    assert not failure.colliderect(notice)


def test_a_failure_stays_through_other_screens_until_it_has_had_its_time(failed):
    assert "Cannot write" in failed.frames(5).press("e escape escape").screen()
    assert "Cannot write" not in failed.frames(1200).screen()


@pytest.mark.parametrize("size", [(640, 480), (1280, 720), (1920, 1080)])
@pytest.mark.parametrize(
    "screen", ["classroom_entry", "classroom_compare", "lesson_question", "duel", "editor"]
)
def test_a_notice_leaves_the_top_bars_words_whole_or_hides_them_all(player, screen, size):
    visit(player.resize(*size), screen)
    bar = player.context.metrics.top_bar
    words = [rect for text, rect in player.texts() if text.strip() and bar.contains(rect)]
    before = player.pixels()
    for length in range(10, 80, 13):
        player.context.notify("!" * length)
        same = (player.pixels() == before).all(axis=2)
        # A notice's frame runs along the top row of pixels.
        hidden = {(~same[rect.left : rect.right, 0]).mean() for rect in words}
        assert hidden in ({0}, {1})
