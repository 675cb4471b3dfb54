"""When the judge gives up."""

from typing import NamedTuple


class Limits(NamedTuple):
    """When the judge gives up. These are counts and not seconds, so a verdict is the same on any machine."""

    generations: int = 2_000_000
    population: int = 1_000_000
    # Live cells, summed over the generations stepped.
    work: int = 5_000_000_000

    def for_generations(self, generations: int) -> "Limits":
        """Limits that allow that many generations, whatever work they take."""
        return Limits(generations, self.population, max(self.work, 1000 * generations * self.population))


LIMITS = Limits()
