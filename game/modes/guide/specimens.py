"""The object behind an apgcode, for its portrait and its description."""

from functools import lru_cache

from game.base.errors import GameError
from game.judge.names import object_of
from game.judge.verdict import ObjectType
from game.life.rules.rule import Rule


@lru_cache(maxsize=1024)
def specimen(apgcode: str, rule: Rule) -> ObjectType | None:
    """None if the code spells no object, as one in a file that was edited by hand may not."""
    try:
        return object_of(apgcode, rule)
    except (GameError, ValueError, OverflowError):
        return None


def description(apgcode: str, rule: Rule) -> str:
    """`Still life, 4 cells`, `Oscillator, period 2` or `c/4 spaceship`."""
    number = int(apgcode.partition("_")[0][2:])
    if apgcode[1] == "s":
        return f"Still life, {number:,} cell{'s' * (number > 1)}"
    if apgcode[1] == "p":
        return f"Oscillator, period {number:,}"
    ship = specimen(apgcode, rule)
    return ship.kind if ship else "Spaceship"
