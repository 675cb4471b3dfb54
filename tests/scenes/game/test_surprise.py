"""A game from the prompt or the Sandbox does not give its ending away."""

import pytest

from game.formats.reading import read_pattern
from game.life.saved_game import SavedGame
from game.ui.transitions import Begin
from tests.player import GLIDER

QUESTION = "Ending? Press I"
DIEHARD, PI = "6bo$2o$bo3b3o!", "3o$obo$obo!"


def begin(player, text):
    player.app.attempt(lambda: Begin(SavedGame(read_pattern(text.encode()), delay=0), surprise=True))
    return player


@pytest.mark.parametrize("keys", ["return return", "s"])
def test_a_new_game_asks_where_an_opened_one_tells(player, keys):
    assert QUESTION in player.press(keys).frames(60).screen()
    assert player.board.judge.verdict is not None
    assert "Period 2 at 173" in player.open(PI).frames(30).screen()


def test_a_continued_game_keeps_its_secret(player):
    assert QUESTION in player.press("return return").frames(60).press("escape c").frames(60).screen()


@pytest.mark.parametrize(
    ("text", "due", "status", "sentence"),
    [
        (DIEHARD, 130, "Dies out at 130", "At generation 130 it dies out."),
        (
            PI,
            173,
            "Repeats from 173",
            "At generation 173 it calms down, and repeats itself every 2 generations.",
        ),
    ],
)
def test_the_ending_is_told_in_plain_words_when_it_comes(player, text, due, status, sentence):
    assert QUESTION in begin(player, text).frames(due - 1).screen()
    assert not player.notice
    assert status in player.frames(1).screen()
    assert player.notice.startswith(sentence)


def test_a_glider_is_told_once_it_has_flown(player):
    assert "Flies on" in begin(player, GLIDER).frames(30).screen()
    assert player.notice.startswith("It flies to the southeast, forever.")


def test_asking_tells_it_at_once_and_an_edit_makes_it_a_secret_again(player):
    assert "At generation 130 it dies out." in begin(player, DIEHARD).frames(5).press("i").screen()
    assert "Dies out at 130" in player.press("escape").screen()
    assert QUESTION in player.press("2 space").frames(1).screen()


def test_an_empty_world_has_no_ending_to_ask_for(player):
    assert QUESTION not in player.press("s delete").frames(60).screen()
