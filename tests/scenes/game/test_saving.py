import numpy as np
import pytest

from tests.guides import put_away_card
from tests.player import GLIDER, R_PENTOMINO


def save(player, name):
    return player.press("s", "y").type(name).press("return")


def restore(player, name):
    return player.press("ctrl+o").type(name).press("return")


def test_answering_no_to_save_resumes_play(player):
    player.open(R_PENTOMINO).press("s").frames(60)
    assert player.generation == 0
    player.press("n").frames(60)
    assert player.generation > 0


@pytest.mark.parametrize("name", ["my game", "Жизнь", "生命 1", "sway fab"])
def test_a_restored_game_goes_on_as_the_saved_one_does(start, home, name):
    player = save(start().open(R_PENTOMINO).press("c", "b", *["f"] * 7).frames(100), name)
    assert (player.scene, (home / "saves" / f"{name}.VGA").exists()) == ("play", True)
    player.frames(50).context.notice = None
    put_away_card(player)
    state, board = player.app.state(), player.pixels()[:, 40:500]
    player = restore(start(), name.upper()).frames(50)
    assert player.app.state() == state
    assert np.array_equal(player.pixels()[:, 40:500], board)


def test_the_editor_saves_too(player, home):
    assert save(player.open(GLIDER).press("e"), "drawn").scene == "editor"
    assert (home / "saves" / "drawn.VGA").exists()


def test_overwriting_asks_first(player, home):
    save(player.open(R_PENTOMINO), "twice")
    first = (home / "saves" / "twice.VGA").read_bytes()
    assert save(player.frames(60), "twice").scene == "confirm"
    assert player.press("n").scene == "name"
    assert (home / "saves" / "twice.VGA").read_bytes() == first
    player.press("return", "y")
    assert (home / "saves" / "twice.VGA").read_bytes() != first


def test_the_suggested_name_overwrites_no_other_game(player, home):
    for _ in range(2):
        player.open(R_PENTOMINO).press("s", "return", "return")
    assert len(list((home / "saves").glob("*.VGA"))) == 2


def test_a_save_that_fails_says_why_and_keeps_the_name_and_the_game(player, tmp_path):
    (tmp_path / "file").write_text("")
    save(player.open(R_PENTOMINO), str(tmp_path / "file" / "game"))
    assert player.scene == "name"
    assert player.top.error
    assert player.press("escape").frames(30).generation > 0


def test_a_pattern_ending_saves_that_format(player, home):
    save(player.open(GLIDER), "glider.rle")
    assert "bo$2bo$3o!" in (home / "saves" / "glider.rle").read_text()


def test_a_replay_overwrites_nothing_outside_the_user_folder(player, tmp_path):
    (tmp_path / "mine.VGA").write_text("mine")
    save(player.open(GLIDER), str(tmp_path / "mine.VGA")).press("y")
    assert (tmp_path / "mine.VGA").read_text() == "mine"
