"""What a format cannot hold, it refuses by name."""

from game.base.errors import InputError
from game.base.numbers import brief
from game.formats import limits
from game.life.cells import Cells
from game.life.environment import Environment
from game.life.pattern import Pattern
from game.life.quadtree import Quadtree
from game.life.rules.lifelike import LIFE
from game.life.rules.rule import Rule


def listable(pattern: Pattern, format_name: str) -> Cells | Quadtree:
    """The cells, if a file that lists them could be read again."""
    population, bounds = pattern.cells.population, pattern.cells.bounds
    if population > limits.MOST_CELLS:
        raise InputError(
            f"{format_name} cannot hold {brief(population)} cells: the limit is 100 million. "
            "Save the pattern as .mc or .vga."
        )
    if bounds and not limits.REACH.covers(bounds):
        raise InputError(f"{format_name} cannot hold cells beyond 2^62. Save the pattern as .mc or .vga.")
    return pattern.cells


def require_life(rule: Rule, format_name: str) -> None:
    """For formats with no place for a rule: whoever reads them runs Life."""
    if rule != LIFE:
        what = f"the {rule.states} states of the rule" if rule.states > 2 else "the rule"
        raise InputError(
            f"{format_name} cannot hold {what} {rule.notation}, only Life (B3/S23). "
            "Save the pattern as .rle, .mc or .vga."
        )


def left_out(environment: Environment, format_name: str) -> str:
    """A warning for the cells of a game with factors, which only a saved game holds. Empty if it has none."""
    if not environment.in_force:
        return ""
    factors = ", ".join(environment.factors)
    return f"{format_name} cannot hold the environment ({factors}), only the cells. A .VGA file keeps it."
