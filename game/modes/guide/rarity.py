"""How rare each kind of object is, by our own census of Life's 16x16 soups."""

from collections.abc import Mapping
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from game.base.assets import asset_path
from game.judge.names import name_of
from game.life.rules.lifelike import LIFE
from game.life.rules.rule import Rule
from game.render import inks
from game.search.soups import Soups


class Tier(IntEnum):
    """Its number is its stars. What the census cannot speak for is unrated."""

    UNRATED = 0
    COMMON = 1
    UNCOMMON = 2
    RARE = 3
    VERY_RARE = 4
    LEGENDARY = 5

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").capitalize()

    @property
    def ink(self) -> int:
        return (inks.WHITE, inks.GREEN, inks.CYAN, inks.RED, inks.MAGENTA, inks.YELLOW)[self]


# A kind is of the first tier in which it turns up at least once in so many soups.
MOST_SOUPS = {Tier.COMMON: 10, Tier.UNCOMMON: 200, Tier.RARE: 10_000, Tier.VERY_RARE: 1_000_000}


class Tally(NamedTuple):
    soups: int
    # By apgcode, the commonest first.
    counts: Mapping[str, int]


class Rarity(NamedTuple):
    tier: Tier
    # Such as `1 in 430 soups`.
    words: str
    # How many the census has, for sorting.
    number: int = 0


@cache
def measured() -> Tally:
    lines = asset_path("census.tsv").read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines if line and not line.startswith("#"))
    counts = {code: int(count) for code, count in rows}
    return Tally(counts.pop("soups"), counts)


def rarity_of(apgcode: str, rule: Rule) -> Rarity:
    if rule != LIFE:
        return Rarity(Tier.UNRATED, "Only Life has a census")
    soups, counts = measured()
    if not (count := counts.get(apgcode, 0)):
        return Rarity(Tier.LEGENDARY, f"None in {_rounded(soups)} soups")
    tier = next((tier for tier, most in MOST_SOUPS.items() if soups <= most * count), Tier.LEGENDARY)
    if 3 * count >= 2 * soups:
        return Rarity(tier, f"About {round(count / soups)} in a soup", count)
    return Rarity(tier, f"1 in {_rounded(soups / count)} soups", count)


def is_symmetric(soups: Soups) -> bool:
    """The symmetries that start with a digit are only strips."""
    return soups.symmetry != "C1" and not soups.symmetry[:1].isdigit()


def rarity_in(apgcode: str, soups: Soups) -> Rarity:
    """The census is of plain soups. Symmetric ones make its legends by the hundred, so those are unrated."""
    rarity = rarity_of(apgcode, soups.rule)
    if not is_symmetric(soups):
        return rarity
    if rarity.tier is Tier.LEGENDARY:
        return rarity._replace(tier=Tier.UNRATED, words="Made with the help of symmetry")
    return rarity._replace(words=rarity.words.replace("soup", "plain soup"))


@cache
def well_known() -> tuple[str, ...]:
    """The set to complete: Life's kinds that have a name, and are not too rare to hope for."""
    named = (code for code in measured().counts if name_of(code, LIFE))
    return tuple(code for code in named if rarity_of(code, LIFE).tier < Tier.LEGENDARY)


def _rounded(number: float) -> str:
    """To two digits, since a count of chance finds is good for no more."""
    near = round(float(f"{number:.2g}"))
    return f"{near / 10**6:g} million" if near >= 10**6 else f"{near:,}"
