"""The guide as it is read: Life's well-known kinds, its other finds, and a chapter for each other rule."""

from typing import NamedTuple

from game.base.numbers import counted
from game.base.text import safe_line
from game.life.rules.lifelike import LIFE
from game.life.rules.notation import NAMED_RULES
from game.life.rules.rule import Rule
from game.modes.guide.book import Entry, Guide
from game.modes.guide.rarity import well_known
from game.modes.guide.sightings import Sighting, Where
from game.modes.guide.specimens import liveliness

PLACES = {
    Where.PLAY: "in free play",
    Where.SANDBOX: "in the Sandbox",
    Where.CHALLENGE: "in the Challenge",
    Where.HUNT: "in a hunt",
}
MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


class Chapter(NamedTuple):
    title: str
    rule: Rule
    entries: list[Entry]
    # Whether it is a set to complete, which lists the missing kinds too.
    is_set: bool
    # How many have arisen at all, and how many in the player's own games.
    found: int
    played: int

    @property
    def complete(self) -> bool:
        return self.is_set and self.found == len(self.entries)

    @property
    def summary(self) -> str:
        found = f"{self.found} of {len(self.entries)}" if self.is_set else counted(self.found, "kind")
        return f"{found} found, ♥ {self.played:,} in your own games"


def chapters_of(guide: Guide) -> list[Chapter]:
    life = guide.entries(LIFE)
    known = [life.pop(code, Entry(code, LIFE)) for code in well_known()]
    chapters = [_chapter("Well known", LIFE, known, True), _chapter("Other finds", LIFE, _by_interest(life))]
    names = {named.notation: named.name for named in NAMED_RULES}
    for rule in sorted((rule for rule in guide.rules if rule != LIFE), key=lambda rule: rule.notation):
        chapters.append(
            _chapter(names.get(rule.notation, rule.notation), rule, _by_interest(guide.entries(rule)))
        )
    return chapters


def when_and_where(sighting: Sighting) -> str:
    """`Jan 2, 2027 in a hunt`"""
    day, place = sighting.day, PLACES[sighting.where]
    if soups := sighting.symmetric_soups:
        place = f"in a {safe_line(soups.symmetry, 8)} hunt"
    return f"{MONTHS[day.month - 1]} {day.day}, {day.year} {place}"


def _chapter(title: str, rule: Rule, entries: list[Entry], is_set: bool = False) -> Chapter:
    found, played = sum(bool(it.sighting) for it in entries), sum(bool(it.played) for it in entries)
    return Chapter(title, rule, entries, is_set, found, played)


def _by_interest(entries: dict[str, Entry]) -> list[Entry]:
    """Ships, then oscillators, then still lifes. Of each the rarest first, and of equals the largest."""

    def order(entry: Entry) -> tuple[int, int, int, int, str]:
        code, (tier, _, number) = entry.apgcode, entry.rarity
        return -liveliness(code), -tier, number, -int(code.partition("_")[0][2:]), code

    return sorted(entries.values(), key=order)
