"""Where gliders will fly, worked out from the pieces' lanes without running anything."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from game.modes.puzzles.level import PORT_REACH, Level
from game.modes.puzzles.pieces import Lane, Layout, Placed

GENERATIONS_A_STEP = 4
# Longer than any board's diagonal.
ENDLESS = 200


class Beam(NamedTuple):
    """A straight part of a glider's way, `length` steps along its lane."""

    lane: Lane
    length: float
    # The piece that the glider comes from, and the one that catches it at the end.
    source: Placed
    catcher: Placed | None
    # The generations between gliders, if there are several.
    beat: int


class Crossing(NamedTuple):
    x: float
    y: float
    # By how many generations the glider that was placed later comes second. Below 0, it comes first.
    late: int
    # Lanes cross in two ways, which take turns from lane to lane. With `late`, this decides the crash.
    round: bool

    @property
    def cancels(self) -> bool:
        """Whether both gliders vanish, and leave nothing."""
        return abs(self.late) in ((3, 5, 6, 7, 8, 13, 14, 15) if self.round else (4, 11))

    @property
    def builds(self) -> bool:
        """Whether they leave one block."""
        return abs(self.late) == 10 and not self.round


def beams(level: Level, layout: Layout) -> list[Beam]:
    """Of all the cases together. A beam that ends in a reflector is followed by the one that leaves it."""
    pieces = (*level.fixed, *layout)
    most = {port: max(case.sent.get(port, 0) for case in level.cases) for port in level.senders}
    senders = [(level.ports[port], level.beat * (count > 1)) for port, count in most.items() if count]
    sources = [] if level.wired else senders
    sources += [(placed, placed.piece.beat) for placed in pieces if not placed.piece.takes]
    return [beam for source, beat in sources for beam in _follow(level, pieces, source, beat)]


def _follow(level: Level, pieces: Layout, source: Placed, beat: int) -> Iterator[Beam]:
    lane, passed = source.sends, set()
    while lane:
        length, catcher = min(_stops(level, pieces, lane), key=lambda stop: stop[0])
        yield Beam(lane, length, source, catcher, beat)
        onward = catcher.sends if catcher and catcher.takes and catcher not in passed else None
        passed.add(catcher)
        lane = onward and onward._replace(generation=_arrival(lane, length) + onward.generation)


def _stops(level: Level, pieces: Layout, lane: Lane) -> Iterator[tuple[float, Placed | None]]:
    yield ENDLESS, None
    for placed in pieces:
        if (mouth := placed.takes) and (mouth.dx, mouth.dy) == (lane.dx, lane.dy):
            ahead, aside = _seen_from(lane, mouth.x, mouth.y)
            if ahead > 0 and aside == 0:
                yield ahead, placed
    for port in (level.ports[letter] for letter in level.receivers):
        ahead, aside = _seen_from(lane, *port.middle)
        if ahead > 0 and abs(aside) <= PORT_REACH + 0.5:
            yield ahead, port


def _seen_from(lane: Lane, x: float, y: float) -> tuple[float, float]:
    """How many steps ahead a point is, and how many lanes to the side."""
    along, across = (x - lane.x) * lane.dx, (y - lane.y) * lane.dy
    return (along + across) / 2, along - across


def _arrival(lane: Lane, steps: float) -> float:
    return lane.generation + GENERATIONS_A_STEP * steps


def crossings(level: Level, found: Sequence[Beam]) -> Iterator[Crossing]:
    """Where two beams meet at a right angle. Streams are compared by their nearest gliders."""
    for first, second in combinations(found, 2):
        one, other = first.lane, second.lane
        if one.dx * other.dx + one.dy * other.dy or first.source == second.source:
            continue
        steps, other_steps = _seen_from(one, other.x, other.y)[0], _seen_from(other, one.x, one.y)[0]
        x, y = one.x + steps * one.dx, one.y + steps * one.dy
        if 0 < steps < first.length and 0 < other_steps < second.length and level.box.holds(int(x), int(y)):
            late, beat = (
                round(_arrival(other, other_steps) - _arrival(one, steps)),
                math.gcd(first.beat, second.beat),
            )
            late = (late + beat // 2) % beat - beat // 2 if beat else late
            # A crossing lies on the side of a cell: either one that both gliders fly through, or along.
            yield Crossing(x, y, late, round=(x if one.dx == other.dx else y) % 1 != 0)
