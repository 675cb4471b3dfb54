import numpy as np

from game.scenes.tutorial import PAGES


def test_the_offer_costs_no_key_press(player):
    assert "New here?" in player.screen()
    assert player.press("return", "return").frames(30).generation > 0
    assert player.population > 100


def test_every_page_moves_and_the_last_leads_to_play(player):
    player.press("t")
    for page in PAGES:
        assert page.heading in player.screen()
        assert "…" not in player.screen()
        assert not np.array_equal(player.pixels(), player.frames(100).pixels())
        player.press("return")
    assert player.press("return").scene == "play"


def test_the_rules_page_tells_the_truth(player):
    lines = player.press("t", "right").screen().splitlines()
    fates = [line for line in lines if line.startswith("It ")]
    assert fates == ["It dies", "It lives on", "It dies", "It is born"]


def test_it_can_be_skipped_and_is_not_offered_again(start):
    assert start().press("t").click("Next").press("left", "left").page == 1
    assert start().press("t").click("Skip").scene == "title"
    assert "New here?" not in start().screen()


def test_it_is_in_the_more_menu(player):
    assert player.click("More").click("How Life works").resize(640, 480).scene == "tutorial"
