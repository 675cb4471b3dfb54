"""What a pattern file cannot hold: too many cells to list, or an environment."""

from game.base.errors import InputError
from game.base.numbers import brief
from game.formats import limits
from game.life.cells import Cells
from game.life.environment import Environment
from game.life.pattern import Pattern
from game.life.quadtree import Quadtree


def listable(pattern: Pattern, format_name: str) -> Cells | Quadtree:
    """The cells. Raises InputError if a file that lists them one by one could not be read again."""
    population, bounds = pattern.cells.population, pattern.cells.bounds
    if population > limits.MOST_CELLS:
        raise InputError(
            f"{format_name} cannot hold {brief(population)} cells: the limit is 100 million. "
            "Save the pattern as .mc or .vga."
        )
    if bounds and not limits.REACH.covers(bounds):
        raise InputError(f"{format_name} cannot hold cells beyond 2^62. Save the pattern as .mc or .vga.")
    return pattern.cells


def left_out(environment: Environment, format_name: str) -> str:
    """A warning that only a saved game keeps the environment. Empty if no factor is in force."""
    if not environment.in_force:
        return ""
    factors = ", ".join(environment.factors)
    return f"{format_name} cannot hold the environment ({factors}), only the cells. A .VGA file keeps it."
