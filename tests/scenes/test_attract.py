import pytest

from game.library import catalog
from game.scenes.showcase import LONGEST_SHOW
from game.scenes.title.title import ATTRACT_AFTER_SECONDS
from tests.player import GLIDER


def wait(player, seconds):
    """In long frames, since each shows at most one generation."""
    for _ in range(round(seconds * 4)):
        player.app.frame((), 0.25)
    return player


def left_alone(player):
    return wait(player, ATTRACT_AFTER_SECONDS + 1)


def next_shown(player, shows=1):
    for _ in range(shows):
        before = player.showing
        while player.showing == before:
            wait(player, 0.25)
    return player


def test_the_title_left_alone_shows_a_classic_with_its_line(player):
    assert left_alone(player).scene == "attract"
    assert catalog.named(player.showing).about[:40] in player.screen()
    assert player.showing in player.screen()


def test_any_input_puts_it_off(player):
    wait(player, ATTRACT_AFTER_SECONDS - 1).press("down")
    assert wait(player, ATTRACT_AFTER_SECONDS - 1).scene == "title"


@pytest.mark.parametrize("key", ["return", "escape", "x", "h", "f5", "ctrl+o"])
def test_any_key_returns_to_the_title_and_does_no_more(player, key):
    assert wait(left_alone(player).press(key), 2).scene == "title"


def test_a_click_returns_too(player):
    assert left_alone(player).mouse("click", 640, 400).scene == "title"


def test_it_moves_on_when_a_pattern_settles_or_has_had_its_time(player, monkeypatch):
    monkeypatch.setattr(catalog, "PICKS", ("Blinker", "Gosper glider gun", "Pulsar"))
    assert left_alone(player).showing == "Blinker"
    assert wait(player, 15).showing.startswith("Puzzle")
    assert next_shown(player, 2).showing == "Gosper glider gun"
    assert wait(player, LONGEST_SHOW - 1).showing == "Gosper glider gun"
    assert wait(player, 2).showing == "Pulsar"


def test_it_plays_a_level_to_its_win_and_a_duel_and_stores_nothing(player, home):
    assert next_shown(left_alone(player)).showing.startswith("Puzzle: ")
    assert "X 0/1" in player.screen()
    assert "X 1/1" in wait(player, 7).screen()
    assert next_shown(player).showing.startswith("Duel: ")
    assert "Move 1 of" not in wait(player, 5).screen()
    assert list(home.rglob("*.json")) == []


def test_the_kept_game_is_left_alone(start, home):
    start().open(GLIDER).press("space")
    player = start()
    kept = {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}
    wait(left_alone(player), LONGEST_SHOW + 1)
    player = start()
    assert {path: path.read_bytes() for path in home.rglob("*") if path.is_file()} == kept
    assert (player.press("return", "c").generation, player.population) == (1, 5)


def test_a_pattern_pasted_during_the_show_is_played(player):
    player.context.system.copy(GLIDER)
    assert left_alone(player).press("ctrl+v").population == 5


@pytest.mark.parametrize("button", ["A", "B", "↓", "Start"])
def test_a_pad_ends_the_show(player, button):
    assert left_alone(player).pad(button).scene == "title"
