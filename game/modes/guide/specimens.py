"""The object behind an apgcode, for its portrait, its name and its description."""

from functools import lru_cache

from game.base.errors import GameError
from game.base.numbers import counted
from game.judge.known import title_of
from game.judge.names import object_of
from game.judge.verdict import ObjectType
from game.life.rules.rule import Rule
from game.modes.guide.sightings import APGCODE


@lru_cache(maxsize=1024)
def specimen(apgcode: str, rule: Rule) -> ObjectType | None:
    """None if the code spells no object, as one in a file that was edited by hand may not."""
    try:
        return object_of(apgcode, rule) if APGCODE.fullmatch(apgcode) else None
    except (GameError, ValueError, OverflowError):
        return None


def name_or_code(apgcode: str, rule: Rule) -> str:
    return title_of(apgcode, rule) or apgcode


def headline(apgcode: str, rule: Rule) -> str:
    """For a glance, at which an apgcode says nothing."""
    return title_of(apgcode, rule) or description(apgcode, rule)


def liveliness(apgcode: str) -> int:
    """For sorting: a ship is above an oscillator, and that above a still life."""
    return "spq".find(apgcode[1])


def description(apgcode: str, rule: Rule) -> str:
    """`Still life, 4 cells`, `Oscillator, period 2` or `c/4 spaceship`."""
    number = int(apgcode.partition("_")[0][2:])
    if apgcode[1] == "s":
        return f"Still life, {counted(number, 'cell')}"
    if apgcode[1] == "p":
        return f"Oscillator, period {number:,}"
    ship = specimen(apgcode, rule)
    return ship.kind if ship else "Spaceship"
