"""What a run of soups has left. The findings of neighboring runs add up to those of one long run."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from game.native.searcher import MOST_SAMPLES as MOST_SAMPLES
from game.search.soups import Soups

MOST_LONGEST = 10


class LongLife(NamedTuple):
    number: int
    lifespan: int


def longest_of(lives: Iterable[LongLife]) -> tuple[LongLife, ...]:
    return tuple(sorted(lives, key=lambda life: (-life.lifespan, life.number))[:MOST_LONGEST])


@dataclass(frozen=True)
class Findings:
    """Of the soups `first` to `first + count - 1`, which go by their numbers here."""

    soups: Soups
    first: int = 0
    count: int = 0
    # By apgcode: how many there were, and the first few soups that left one.
    objects: Mapping[str, int] = field(default_factory=dict)
    samples: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    # The longest first, and of equals the earlier.
    longest: tuple[LongLife, ...] = ()
    # The soups that have no census, and those of them that grow forever.
    undecided: tuple[int, ...] = ()
    growing: tuple[int, ...] = ()

    @property
    def shortest_long_life(self) -> int:
        """No soup with a shorter lifespan can get among the longest."""
        return self.longest[-1].lifespan if len(self.longest) == MOST_LONGEST else 0

    def followed_by(self, later: "Findings") -> "Findings":
        """`later` must be of later soups of the same row."""
        objects, samples = Counter(self.objects), dict(self.samples)
        objects.update(later.objects)
        for code, numbers in later.samples.items():
            samples[code] = (*samples.get(code, ()), *numbers)[:MOST_SAMPLES]
        return Findings(
            self.soups,
            self.first,
            self.count + later.count,
            objects,
            samples,
            longest_of([*self.longest, *later.longest]),
            self.undecided + later.undecided,
            self.growing + later.growing,
        )
