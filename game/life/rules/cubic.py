"""Rules for three dimensions, in Bays' notation and in Golly's."""

import re
from enum import Enum
from itertools import groupby, product

import numpy as np

from game.base.errors import InputError
from game.life.cells import States
from game.life.matrix import Matrix
from game.life.rules.rule import Rule

_BAYS = r"(?:LIFE|3D)?\(?(?:(\d)(\d)(\d)(\d)|(\d{1,9}),(\d{1,9}),(\d{1,9}),(\d{1,9}))\)?"


class Touch(Enum):
    """Which of the 26 cells around are neighbors. The values are Golly's letters."""

    ANY = ""
    FACE = "F"
    EDGE = "E"
    CORNER = "C"

    @property
    def offsets(self) -> list[tuple[int, ...]]:
        axes = {"": (1, 2, 3), "F": (1,), "E": (2,), "C": (3,)}[self.value]
        return [offset for offset in product((-1, 0, 1), repeat=3) if 3 - offset.count(0) in axes]


class CubeRule(Rule):
    def __init__(self, survival: frozenset[int], birth: frozenset[int], touch: Touch = Touch.ANY) -> None:
        self.survival, self.birth, self.touch = survival, birth, touch
        self._survival_runs, self._birth_runs = _runs(survival), _runs(birth)

    @property
    def notation(self) -> str:
        return f"3D{_listed(self._survival_runs)}/{_listed(self._birth_runs)}{self.touch.value}"

    @property
    def bays(self) -> str | None:
        """Its four digits, if Bays' notation can say it."""
        if self.touch is not Touch.ANY or len(self._survival_runs) != 1 or len(self._birth_runs) != 1:
            return None
        digits = "".join(map(str, (*self._survival_runs[0], *self._birth_runs[0])))
        return digits if len(digits) == 4 else None

    def check_matrix(self, matrix: Matrix) -> None:
        if not matrix.depth:
            raise InputError(
                f"The rule {self.notation} is for a cube, and this matrix is flat. "
                "Open an RLE3 file, or choose Three dimensions in the More menu."
            )

    def step(self, blocks: States, generation: int) -> States:
        """Here the blocks are [z, y, x]."""
        alive = blocks[1:-1, 1:-1, 1:-1]
        counts = self._counts(blocks)
        result: States = _among(counts, self._survival_runs) & alive
        result |= _among(counts, self._birth_runs) > alive
        return result

    def _counts(self, blocks: States) -> States:
        if self.touch is Touch.ANY:
            sums = blocks[:-2] + blocks[1:-1] + blocks[2:]
            sums = sums[:, :-2] + sums[:, 1:-1] + sums[:, 2:]
            sums = sums[:, :, :-2] + sums[:, :, 1:-1] + sums[:, :, 2:]
            return np.asarray(sums - blocks[1:-1, 1:-1, 1:-1])
        counts = np.zeros_like(blocks[1:-1, 1:-1, 1:-1])
        for offset in self.touch.offsets:
            counts += blocks[tuple(slice(1 + step, step - 1 or None) for step in offset)]
        return counts


def _among(counts: States, runs: list[tuple[int, int]]) -> States:
    """Comparing is many times faster than a table. A count below the run wraps round to a large byte."""
    found = np.zeros(counts.shape, np.bool_)
    for low, high in runs:
        found |= counts - np.uint8(low) <= high - low
    return found.view(np.uint8)


def _runs(counts: frozenset[int]) -> list[tuple[int, int]]:
    groups = (list(run) for _, run in groupby(enumerate(sorted(counts)), lambda pair: pair[1] - pair[0]))
    return [(run[0][1], run[-1][1]) for run in groups]


def _listed(runs: list[tuple[int, int]]) -> str:
    return ",".join(
        f"{low}..{high}" if high - low > 1 else ",".join(map(str, range(low, high + 1))) for low, high in runs
    )


def parse_cubic(text: str) -> CubeRule | None:
    """None if it is no rule for a cube. Raises InputError with the cause alone."""
    text = text.upper().replace("…", "..")
    if re.fullmatch(r"(?:BUSYBOXES|BB)[MW]?", text):
        raise InputError("Golly's Busy Boxes is not supported; a cube's rule counts neighbors, as 4555 does")
    if bays := re.fullmatch(_BAYS, text, re.ASCII):
        least, most, first, last = filter(None, bays.groups())
        return _rule(f"{least}..{most}", f"{first}..{last}", Touch.ANY)
    if not text.startswith("3D"):
        return None
    if text.endswith("H"):
        raise InputError("the hexahedral neighborhood H is not supported; use F, E, C or no letter")
    # Golly takes V, for von Neumann, as F.
    parts = re.fullmatch(r"3D([-0-9.,]*)/([-0-9.,]*)([FEC]?)", re.sub("V$", "F", text))
    if parts is None:
        raise InputError("after 3D come the counts for survival, a slash and those for birth, as in 3D4,5/5")
    return _rule(parts[1], parts[2], Touch(parts[3]))


def _rule(survival: str, birth: str, touch: Touch) -> CubeRule:
    most = len(touch.offsets)
    rule = CubeRule(_parse_counts(survival, most), _parse_counts(birth, most), touch)
    if 0 in rule.birth:
        raise InputError("in a cube no cell can be born with 0 neighbors")
    return rule


def _parse_counts(text: str, most: int) -> frozenset[int]:
    counts: set[int] = set()
    for item in filter(None, text.split(",")):
        ends = re.fullmatch(r"([0-9]{1,9})(?:(?:\.\.\.?|-)([0-9]{1,9}))?", item)
        if ends is None:
            raise InputError(f"{item[:20]} is neither a count nor a range such as 5..7")
        low, high = int(ends[1]), int(ends[2] or ends[1])
        if max(low, high) > most:
            raise InputError(f"a cell has at most {most} neighbors, not {max(low, high)}")
        if low > high:
            raise InputError(f"the range from {low} to {high} runs backward")
        counts.update(range(low, high + 1))
    return frozenset(counts)
