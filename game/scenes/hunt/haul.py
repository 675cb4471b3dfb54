"""A hunt's result, sorted for the screen. A worker does that, since there may be many thousand kinds."""

from enum import Enum, auto
from heapq import nlargest, nsmallest
from typing import NamedTuple

from game.modes.guide.rarity import rarity_in
from game.modes.guide.specimens import liveliness, specimen
from game.search.findings import Findings
from game.search.results import Result
from game.storage.documents import LARGEST_DOCUMENT

# The field guide has all the others.
LONGEST_SHELF = 200
LONGEST_TALLY = 40
# Some rules never run out of new kinds. A hunt ends well before its file would be too large to read.
FULL_BYTES = LARGEST_DOCUMENT // 2
# Of that file, besides the apgcode or the seed: a soup's number or a count, and the JSON around it.
BYTES_A_LINE = 20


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
    full: bool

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
        return cls(result, shelves, commonest, sum(found.objects.values()), _file_bytes(found) >= FULL_BYTES)


def object_prize(findings: Findings, apgcode: str) -> Prize:
    return Prize(Feat.OBJECT, findings.samples[apgcode][0], apgcode)


def _file_bytes(found: Findings) -> int:
    """Roughly."""
    names = sum(map(len, found.samples.values())) + len(found.undecided) + len(found.growing)
    codes = sum(map(len, found.objects)) + len(found.objects) * BYTES_A_LINE
    return 2 * codes + names * (len(found.soups.seed.encode()) + BYTES_A_LINE)


def _plainness(found: Findings, code: str) -> tuple[int, int, int, int, str]:
    """By the census, and then by this hunt. Of equals, ships come before oscillators, and the later first."""
    census = rarity_in(code, found.soups).number
    return census, found.objects[code], -liveliness(code), -found.samples[code][0], code
