import pytest

from game.judge.names import name_of
from game.life.rules.lifelike import LIFE
from game.life.rules.notation import parse_rule
from game.modes.guide import rarity
from game.modes.guide.rarity import Tally, Tier, measured, rarity_of, well_known
from game.modes.guide.specimens import specimen
from tests.guides import BLINKER, BLOCK, GLIDER


@pytest.mark.parametrize(
    ("count", "tier", "words"),
    [
        (67_000_000, Tier.COMMON, "About 7 in a soup"),
        (1_000_000, Tier.COMMON, "1 in 10 soups"),
        (999_999, Tier.UNCOMMON, "1 in 10 soups"),
        (23_456, Tier.RARE, "1 in 430 soups"),
        (600, Tier.VERY_RARE, "1 in 17,000 soups"),
        (4, Tier.LEGENDARY, "1 in 2.5 million soups"),
        (0, Tier.LEGENDARY, "None in 10 million soups"),
    ],
)
def test_a_count_gives_a_tier_and_words(monkeypatch, count, tier, words):
    monkeypatch.setattr(rarity, "measured", lambda: Tally(10**7, {BLOCK: count} if count else {}))
    assert rarity_of(BLOCK, LIFE) == (tier, words, count)


def test_the_census_has_the_usual_ash_on_top():
    assert list(measured().counts)[:2] == [BLOCK, BLINKER]
    assert rarity_of(GLIDER, LIFE).tier is Tier.COMMON
    assert rarity_of(GLIDER, parse_rule("B36/S23")).tier is Tier.UNRATED


def test_each_well_known_kind_has_a_name_of_its_own_and_a_portrait():
    assert len({name_of(code, LIFE) for code in well_known()}) == len(well_known()) > 20
    assert [code for code in well_known() if specimen(code, LIFE).apgcode != code] == []
