import pytest

from tests.screens import visit


@pytest.mark.parametrize("key", ["m", "shift+m"])
@pytest.mark.parametrize("question", ["save", "cutting"])
def test_a_letter_that_misses_the_answer_does_not_mute(player, question, key):
    scene, sound = visit(player, question).scene, player.context.settings.sound
    assert player.press(key).notice.startswith("M does nothing here")
    assert (player.scene, player.context.settings.sound) == (scene, sound)


def test_nor_does_it_give_a_command_that_the_player_has_put_on_it(player):
    player.context.change_settings(keys={"quit": ["j"]})
    assert visit(player, "save").press("j").scene == "save"
    assert player.press("n j").scene == "exit"


def test_a_questions_help_offers_only_the_keys_that_work_there(player):
    assert visit(player, "save").press("h").scene == "help"
    assert "Sound off or on" not in player.screen()
    assert player.press("escape f2").scene == "settings"
