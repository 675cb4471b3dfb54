from string import ascii_lowercase

import pytest

from tests.app.places import PLACES
from tests.screens import visit

QUESTIONS = ["SaveQuestion", "Confirm", "CutQuestion", "LossQuestion", "GiveUpQuestion"]


@pytest.mark.parametrize("question", QUESTIONS)
def test_a_letter_that_misses_the_answer_does_nothing_and_says_so(player, question):
    asking = PLACES[question].reach(player).top
    state, settings = player.app.state(), player.context.settings
    for key in sorted(set(ascii_lowercase) - set("ynh")):
        for stroke in (key, f"shift+{key}"):
            assert player.press(stroke).notice.startswith(f"{key.upper()} does nothing here")
            assert (player.top, player.app.state(), player.context.settings) == (asking, state, settings)


def test_m_mutes_again_once_the_question_is_answered(player):
    sound = visit(player, "save").context.settings.sound
    assert player.press("n m").context.settings.sound != sound


def test_nor_does_it_give_a_command_that_the_player_has_put_on_it(player):
    player.context.change_settings(keys={"quit": ["j"]})
    assert visit(player, "save").press("j").scene == "save"
    assert player.press("n j").scene == "exit"


def test_a_questions_help_offers_only_the_keys_that_work_there(player):
    assert visit(player, "save").press("h").scene == "help"
    assert "Sound off or on" not in player.screen()
    assert player.press("escape f2").scene == "settings"
