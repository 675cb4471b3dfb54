"""Larger than Life: rules that count the live cells up to 500 cells away."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from itertools import pairwise
from math import isqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.base.errors import InputError
from game.life.cells import States
from game.life.matrix import Matrix, Topology
from game.life.rules.family import Family, NamedRule, Soup
from game.life.rules.rule import MOST_STATES, Rule, faded, fading_legend

LARGEST_RADIUS = 500
NUMBER = r"([0-9]{1,9})"
EXAMPLE = "R5,C0,M1,S34..58,B34..45,NM"

# The least and the greatest of a run of counts.
Span = tuple[int, int]
Counts = NDArray[np.unsignedinteger[Any]]

# A side with fewer rows than this is cheaper to add row by row.
SHORTEST_SIDE = 4
FEW_SIDES = 16
# numpy sums down one column at a time, which is far slower than adding rows once they are this wide.
WIDE_ROW = 256


class Outline(Enum):
    """The neighborhood's shape. The values are the letters after N."""

    SQUARE = "M"
    DIAMOND = "N"
    CIRCLE = "C"

    def reaches(self, radius: int) -> list[int]:
        """For each row from the top, how far the neighborhood goes to either side."""
        rows = range(-radius, radius + 1)
        if self is Outline.CIRCLE:
            return [isqrt(radius * radius + radius - row * row) for row in rows]
        return [radius - abs(row) if self is Outline.DIAMOND else radius for row in rows]

    def area(self, radius: int) -> int:
        return sum(2 * reach + 1 for reach in self.reaches(radius))


class LargerRule(Rule):
    """With `counts_middle`, a live cell is among its own neighbors."""

    def __init__(
        self,
        radius: int,
        birth: Iterable[Span],
        survival: Iterable[Span],
        states: int = 2,
        outline: Outline = Outline.SQUARE,
        counts_middle: bool = True,
    ) -> None:
        self.radius = radius
        self.legend = fading_legend(states)
        self.birth = merged_spans(birth)
        self.survival = merged_spans(survival)
        self.outline = outline
        self.counts_middle = counts_middle
        self.fills_space = bool(self.birth) and self.birth[0][0] == 0
        self.notation = self._notation()

    def _notation(self) -> str:
        if len(self.birth) == len(self.survival) == 1:
            limits = "S{}..{},B{}..{}".format(*self.survival[0], *self.birth[0])
            states = self.states if self.states > 2 else 0
            return f"R{self.radius},C{states},M{self.counts_middle:d},{limits},N{self.outline.value}"
        # Only newer versions of Golly read lists, and those never count the middle.
        own = self.counts_middle
        survival = [(max(low - own, 0), high - own) for low, high in self.survival if high >= own]
        outline = "" if self.outline is Outline.SQUARE else f",N{self.outline.value}"
        return f"R{self.radius},C{self.states},S{_listed(survival)},B{_listed(self.birth)}{outline}"

    def varied(self, states: int, outline: Outline) -> "LargerRule":
        """With these states and this shape. The limits keep their share of the neighborhood."""
        share = outline.area(self.radius) / self.outline.area(self.radius)
        birth, survival = (
            [
                (max(round(low * share), min(low, 1)), max(round(high * share), min(high, 1)))
                for low, high in spans
            ]
            for spans in (self.birth, self.survival)
        )
        return LargerRule(self.radius, birth, survival, states, outline, self.counts_middle)

    def check_matrix(self, matrix: Matrix) -> None:
        super().check_matrix(matrix)
        if self.fills_space and matrix.box is None:
            raise InputError(
                f"The rule {self.notation} gives birth with no neighbors, so it needs a bounded matrix."
            )
        if self.radius > 1 and matrix.topology not in (Topology.PLANE, Topology.TORUS):
            raise InputError(f"The rule {self.notation} runs only on a plane or a torus.")

    def step(self, blocks: States, generation: int) -> States:
        inner = slice(self.radius, -self.radius)
        live = np.equal(blocks, 1)
        counts = neighborhood_sums(live, self.outline.reaches(self.radius))
        middle = live[..., inner, inner]
        if not self.counts_middle:
            counts -= middle
        lives = (in_spans(counts, self.survival) & middle) | (in_spans(counts, self.birth) & ~middle)
        if self.states == 2:
            return lives.view(np.uint8)
        return faded(blocks[..., inner, inner], lives.view(np.uint8), self.states)


def neighborhood_sums(live: NDArray[np.bool_], reaches: Sequence[int]) -> Counts:
    """For [..., y, x] blocks, less their margin. Row i of the neighborhood goes `reaches[i]` to each side.

    The cost does not grow with the neighborhood's area. The blocks are read as one long line, whose running
    sum gives any piece of a row as a difference of two entries. A second running sum, down the columns or
    diagonals, adds those along a straight side of the neighborhood. Overflow does not harm a difference.
    """
    margin = len(reaches) - 1
    count_type = np.min_scalar_type(sum(2 * reach + 1 for reach in reaches))
    stack = live.reshape(-1, *live.shape[-2:])
    sums = np.zeros((len(stack), stack.shape[1] - margin, stack.shape[2] - margin), count_type)
    # Only the rows and columns within reach of life are worth the work.
    rows, columns = np.flatnonzero(stack.any(axis=(0, 2))), np.flatnonzero(stack.any(axis=(0, 1)))
    if len(rows):
        top, left = max(rows[0] - margin, 0), max(columns[0] - margin, 0)
        near = stack[:, top : rows[-1] + margin + 1, left : columns[-1] + margin + 1]
        _add_sums(near, reaches, sums[:, top : rows[-1] + 1, left : columns[-1] + 1])
    return sums.reshape(*live.shape[:-2], *sums.shape[1:])


def _add_sums(live: NDArray[np.bool_], reaches: Sequence[int], total: Counts) -> None:
    radius, width = len(reaches) // 2, live.shape[-1]
    ends = [row * width + radius + reach for row, reach in enumerate(reaches)]
    starts = [row * width + radius - reach - 1 for row, reach in enumerate(reaches)]
    # A circle has many sides, which add twice as fast in 16 bits. If it overflows those, it goes in bands.
    wide = total.itemsize > 2 and len(list(_sides(ends, width))) > FEW_SIDES
    band = np.iinfo(np.uint16).max // len(reaches) if wide else len(reaches)
    # Room before and after the line, so that every shifted view lies inside it.
    lead = width + 2
    line = np.zeros(lead + live.size + (2 * radius + 2) * lead, np.uint16 if wide else total.dtype)
    line[lead : lead + live.size].reshape(live.shape)[...] = live
    # The room after it is never read, so it is not summed.
    used = lead + live.size
    along = np.zeros(len(line), line.dtype)
    np.cumsum(line[:used], dtype=line.dtype, out=along[:used])
    across: dict[int, Counts] = {}

    def shifted(sums: Counts, offset: int) -> Counts:
        whole = sums[lead + offset : lead + offset + live.size].reshape(live.shape)
        return whole[..., : -2 * radius, : -2 * radius]

    for top in range(0, len(reaches), band):
        part = np.zeros(total.shape, line.dtype) if wide else total
        for offsets, add, subtract in ((ends, np.add, np.subtract), (starts, np.subtract, np.add)):
            for first, last, stride in _sides(offsets[top : top + band], width):
                if first == last:
                    add(part, shifted(along, first), out=part)
                    continue
                if stride not in across:
                    across[stride] = _strided_sums(along, stride, used)
                add(part, shifted(across[stride], last), out=part)
                subtract(part, shifted(across[stride], first - stride), out=part)
        if wide:
            total += part


def _sides(offsets: Sequence[int], width: int) -> Iterator[tuple[int, int, int]]:
    """Splits an edge into upright or diagonal sides and lone rows: (first, last, stride) for each."""
    start = 0
    while start < len(offsets):
        end = start + 1
        stride = offsets[end] - offsets[start] if end < len(offsets) else 0
        while end < len(offsets) and offsets[end] - offsets[end - 1] == stride:
            end += 1
        if abs(stride - width) > 1 or end - start < SHORTEST_SIDE:
            end = start + 1
        yield offsets[start], offsets[end - 1], stride
        start = end


def _strided_sums(line: Counts, stride: int, used: int) -> Counts:
    """Each of the first `used` entries plus all those a multiple of `stride` before it."""
    whole = np.zeros(len(line), line.dtype)
    rows, sums = (part[: -(-used // stride) * stride].reshape(-1, stride) for part in (line, whole))
    if stride < WIDE_ROW:
        np.cumsum(rows, axis=0, dtype=line.dtype, out=sums)
        return whole
    sums[0] = rows[0]
    for (above, below), row in zip(pairwise(sums), rows[1:], strict=True):
        np.add(above, row, out=below)
    return whole


def in_spans(counts: Counts, spans: Iterable[Span]) -> NDArray[np.bool_]:
    """Comparing is many times faster than a table. A count below a span wraps around to a large number."""
    found = np.zeros(counts.shape, bool)
    for low, high in spans:
        found |= counts - low <= high - low
    return found


def merged_spans(spans: Iterable[Span]) -> tuple[Span, ...]:
    """In order, with those that touch or overlap joined."""
    merged: list[Span] = []
    for low, high in sorted(spans):
        if merged and low <= merged[-1][1] + 1:
            merged[-1] = merged[-1][0], max(high, merged[-1][1])
        else:
            merged.append((low, high))
    return tuple(merged)


def _listed(spans: Iterable[Span]) -> str:
    return ",".join(str(low) if low == high else f"{low}-{high}" for low, high in spans)


def _parse(text: str) -> Rule | None:
    if not re.match(r"[Rr][0-9]+(,|$)|[0-9]+,[0-9]+,", text):
        return None
    # Kellie Evans' form: the range, the limits of birth, the limits of survival.
    if five := re.fullmatch(",".join([NUMBER] * 5), text):
        text = "R{},M1,B{}..{},S{}..{}".format(*five.groups())
    fields = _fields(text.upper())
    radius = _number(fields["R"], "the range R", 1, LARGEST_RADIUS)
    states = max(_number(fields.get("C", "0"), "the number of states C", 0, MOST_STATES), 2)
    middle = _number(fields.get("M", "0"), "M", 0, 1)
    if (shape := fields.get("N", "M")) not in ("M", "N", "C"):
        raise InputError(f"the neighborhood N{shape} is not NM (square), NN (diamond) or NC (circle)")
    outline = Outline(shape)
    birth, survival = (_parse_spans(fields[letter], letter, outline.area(radius)) for letter in "BS")
    return LargerRule(radius, birth, survival, states, outline, bool(middle))


def _fields(text: str) -> dict[str, str]:
    parts = re.split(r",(?=[A-Z])", text)
    fields = {part[0]: part[1:] for part in parts}
    if len(fields) < len(parts) or not set("RSB") <= set(fields) <= set("RCMSBN"):
        raise InputError(f"a Larger than Life rule looks like {EXAMPLE} or 5,34,45,34,58")
    return fields


def _number(text: str, what: str, least: int, most: int) -> int:
    if not re.fullmatch(NUMBER, text) or not least <= int(text) <= most:
        raise InputError(f"{what} must be from {least} to {most}")
    return int(text)


def _parse_spans(text: str, letter: str, area: int) -> list[Span]:
    spans = []
    for item in filter(None, text.split(",")):
        limits = re.fullmatch(rf"{NUMBER}(?:(?:\.\.|-){NUMBER})?", item)
        if limits is None:
            raise InputError(f"{letter} takes counts such as 34..58")
        low, high = int(limits[1]), int(limits[2] or limits[1])
        if low > high:
            raise InputError(f"the limits of {letter} are the wrong way round, {low} before {high}")
        if high > area:
            raise InputError(f"{letter} goes up to {high}, but the neighborhood has only {area} cells")
        spans.append((low, high))
    return spans


NAMED = (
    NamedRule("Bugs", EXAMPLE, "Cells see five cells far, and hollow bugs crawl about.", Soup(0, 0.5)),
    NamedRule(
        "Majority",
        "R4,C0,M1,S41..81,B41..81,NM",
        "A vote among 81 cells draws smooth coasts.",
        Soup(0, 0.495),
    ),
    NamedRule(
        "Waffle",
        "R7,C0,M1,S100..200,B75..170,NM",
        "A blot swells fast, and presses a grid into its middle.",
        Soup(24, 0.6, True),
    ),
)

FAMILY = Family(_parse, (EXAMPLE,), NAMED)
