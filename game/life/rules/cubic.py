"""Rules for three dimensions, in Bays' notation and in Golly's."""

import re
from collections.abc import Iterable
from enum import Enum
from itertools import product

import numpy as np

from game.base.errors import InputError
from game.life.cells import States
from game.life.matrix import Matrix
from game.life.rules.family import Family
from game.life.rules.larger import Span, in_spans, merged_spans
from game.life.rules.rule import Rule

_BAYS = r"(?:LIFE|3D)?\(?(?:(\d)(\d)(\d)(\d)|(\d{1,9}),(\d{1,9}),(\d{1,9}),(\d{1,9}))\)?"


class CubeNeighborhood(Enum):
    """Which of the 26 cells around are neighbors, by where they touch. The values are Golly's letters."""

    ANY = ""
    FACE = "F"
    EDGE = "E"
    CORNER = "C"

    @property
    def offsets(self) -> list[tuple[int, ...]]:
        axes = {"": (1, 2, 3), "F": (1,), "E": (2,), "C": (3,)}[self.value]
        return [offset for offset in product((-1, 0, 1), repeat=3) if 3 - offset.count(0) in axes]


class CubeRule(Rule):
    dimensions = 3
    summary = "Of 26 neighbors, rule 4555 needs 5 for a birth, and 4 or 5 to live on."

    def __init__(
        self, survival: Iterable[Span], birth: Iterable[Span], neighborhood: CubeNeighborhood
    ) -> None:
        self.survival, self.birth = merged_spans(survival), merged_spans(birth)
        self.neighborhood = neighborhood
        self.notation = f"3D{_listed(self.survival)}/{_listed(self.birth)}{neighborhood.value}"

    @property
    def bays(self) -> str | None:
        """Its four digits, if Bays' notation can say it."""
        if self.neighborhood is not CubeNeighborhood.ANY or len(self.survival) != 1 or len(self.birth) != 1:
            return None
        digits = "".join(map(str, (*self.survival[0], *self.birth[0])))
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
        result = in_spans(counts, self.survival).view(np.uint8) & alive
        result |= in_spans(counts, self.birth).view(np.uint8) > alive
        return result

    def _counts(self, blocks: States) -> States:
        if self.neighborhood is CubeNeighborhood.ANY:
            sums = blocks[:-2] + blocks[1:-1] + blocks[2:]
            sums = sums[:, :-2] + sums[:, 1:-1] + sums[:, 2:]
            sums = sums[:, :, :-2] + sums[:, :, 1:-1] + sums[:, :, 2:]
            return np.asarray(sums - blocks[1:-1, 1:-1, 1:-1])
        counts = np.zeros_like(blocks[1:-1, 1:-1, 1:-1])
        for offset in self.neighborhood.offsets:
            counts += blocks[tuple(slice(1 + step, step - 1 or None) for step in offset)]
        return counts


def _listed(spans: Iterable[Span]) -> str:
    return ",".join(
        f"{low}..{high}" if high - low > 1 else ",".join(map(str, range(low, high + 1)))
        for low, high in spans
    )


def _parse(text: str) -> CubeRule | None:
    text = text.upper().replace("…", "..")
    if re.fullmatch(r"(?:BUSYBOXES|BB)[MW]?", text):
        raise InputError("Golly's Busy Boxes is not supported; a cube's rule counts neighbors, as 4555 does")
    if bays := re.fullmatch(_BAYS, text, re.ASCII):
        text = "3D{}..{}/{}..{}".format(*filter(None, bays.groups()))
    if not text.startswith("3D"):
        return None
    if text.endswith("H"):
        raise InputError("the hexahedral neighborhood H is not supported; use F, E, C or no letter")
    # Golly takes V, for von Neumann, as F.
    parts = re.fullmatch(r"3D([-0-9.,]*)/([-0-9.,]*)([FEC]?)", re.sub("V$", "F", text))
    if parts is None:
        raise InputError("after 3D come the counts for survival, a slash and those for birth, as in 3D4,5/5")
    neighborhood = CubeNeighborhood(parts[3])
    survival, birth = (_parse_spans(counts, len(neighborhood.offsets)) for counts in parts.group(1, 2))
    if any(low == 0 for low, _ in birth):
        raise InputError("in a cube no cell can be born with 0 neighbors")
    return CubeRule(survival, birth, neighborhood)


def _parse_spans(text: str, most: int) -> list[Span]:
    spans = []
    for item in filter(None, text.split(",")):
        ends = re.fullmatch(r"([0-9]{1,9})(?:(?:\.\.\.?|-)([0-9]{1,9}))?", item)
        if ends is None:
            raise InputError(f"{item[:20]} is neither a count nor a range such as 5..7")
        low, high = int(ends[1]), int(ends[2] or ends[1])
        if max(low, high) > most:
            raise InputError(f"a cell has at most {most} neighbors, not {max(low, high)}")
        if low > high:
            raise InputError(f"the range from {low} to {high} runs backward")
        spans.append((low, high))
    return spans


FAMILY = Family(_parse, ("4555", "3D4,5/5"), for_cube=True)
