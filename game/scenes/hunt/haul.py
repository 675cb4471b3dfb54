"""A hunt's result, sorted for the screen. A worker does that, since there may be many thousand kinds."""

from enum import Enum, auto
from heapq import nlargest, nsmallest
from typing import NamedTuple

from game.modes.guide.rarity import rarity_of
from game.modes.guide.specimens import specimen
from game.search.findings import Findings
from game.search.results import Result

# The field guide has all the others.
LONGEST_SHELF = 200
LONGEST_TALLY = 40


class Feat(Enum):
    OBJECT = auto()
    LONG_LIFE = auto()
    GROWTH = auto()
    NO_VERDICT = auto()


class Prize(NamedTuple):
    """A soup, and what it is held up for."""

    feat: Feat
    number: int
    apgcode: str = ""
    lifespan: int = 0


class Haul(NamedTuple):
    result: Result
    # The rarest kinds, the longest lives, and the latest soups that never settled. The best of each is first.
    shelves: tuple[list[Prize], list[Prize], list[Prize]]
    commonest: list[str]
    objects: int

    @classmethod
    def of(cls, result: Result) -> "Haul":
        found = result.findings
        rarest = nsmallest(LONGEST_SHELF, found.objects, key=lambda code: _plainness(found, code))
        for code in rarest:
            # This spares the frame that first shows its portrait.
            specimen(code, found.soups.rule)
        growing = set(found.growing[-LONGEST_SHELF:])
        shelves = (
            [object_prize(found, code) for code in rarest],
            [Prize(Feat.LONG_LIFE, life.number, lifespan=life.lifespan) for life in found.longest],
            [
                Prize(Feat.GROWTH if number in growing else Feat.NO_VERDICT, number)
                for number in reversed(found.undecided[-LONGEST_SHELF:])
            ],
        )
        commonest = nlargest(LONGEST_TALLY, found.objects, key=lambda code: (found.objects[code], code))
        return cls(result, shelves, commonest, sum(found.objects.values()))


def object_prize(findings: Findings, apgcode: str) -> Prize:
    return Prize(Feat.OBJECT, findings.samples[apgcode][0], apgcode)


def _plainness(found: Findings, code: str) -> tuple[int, int, int, int, str]:
    """By the census, and then by this hunt. Of equals, ships come before oscillators, and the later first."""
    census = rarity_of(code, found.soups.rule).number
    return census, found.objects[code], "qps".find(code[1]), -found.samples[code][0], code
