import pytest

from tests.app.places import GAMES
from tests.player import GLIDER
from tests.scenes.editor.moves import paste

HIGH_LIFE = "x = 3, y = 3, rule = B36/S23\nb2o$2o$bo!"


@pytest.mark.parametrize(
    "accept", [lambda player: player.press("ctrl+u"), lambda player: player.click("Use its")]
)
def test_it_offers_to_switch_and_keeps_the_ghost_as_it_was_turned(player, accept):
    turned = paste(player.open(GLIDER).press("e"), HIGH_LIFE).press(">").top.hand.ghost.block
    assert (player.scene, player.rule) == ("editor", "B3/S23")
    assert "Made for B36/S23" in player.screen()
    assert (accept(player).rule, player.top.hand.ghost.block) == ("B36/S23", turned)
    assert "Made for" not in player.screen()
    assert player.press("ctrl+z").rule == "B3/S23"


def test_the_offer_can_be_passed_over(player):
    paste(player.open(GLIDER).press("e ctrl+down"), HIGH_LIFE).press("return ctrl+u")
    assert (player.rule, player.population) == ("B3/S23", 10)
    assert "Made for" not in paste(player, GLIDER).screen()


def test_a_pattern_that_the_rule_cannot_hold_comes_in_hand_with_its_own(player):
    assert paste(player.open(GLIDER).press("e"), GAMES["wires"]).ghost is None
    assert (player.press("ctrl+u").rule, player.ghost[2:]) == ("WireWorld", [8, 3])


def test_it_asks_before_cells_are_dropped(player):
    before = paste(player.open(GAMES["wires"]).press("e"), HIGH_LIFE).population
    assert "would be dropped" in player.press("ctrl+u").screen()
    assert (player.press("n").rule, player.population) == ("WireWorld", before)
    assert player.press("ctrl+u y").rule == "B36/S23"


def test_a_rule_that_is_not_here_is_named(player):
    paste(player.open(GLIDER).press("e"), "x = 3, y = 1, rule = Elsewhere\n3o!")
    assert player.ghost
    assert "Elsewhere, which is not here" in player.notice
