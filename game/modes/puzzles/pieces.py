"""The things in a puzzle's tray, and how they lie on the board."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from game.life.cells import Cells
from game.life.geometry import Box, Point
from game.life.rules.lifelike import LIFE
from game.life.rules.rule import Rule

LONGEST_PERIOD = 30
# Cells counted from a piece's middle.
Shape = frozenset[Point]


class Lane(NamedTuple):
    """A glider's path: its middle passes (x, y) at `generation`, and goes one step every 4."""

    x: float
    y: float
    dx: int
    dy: int
    generation: float = 0


@dataclass(frozen=True, eq=False)
class Piece:
    """One that has lanes is drawn so that its gliders arrive, or else leave, flying down and right."""

    name: str
    picture: str
    rule: Rule = LIFE
    # The lane that it catches gliders on, and the one that it sends them along. With both, it turns them.
    takes: Lane | None = None
    sends: Lane | None = None
    # The generations between its gliders, if it keeps sending.
    beat: int = 0
    # It takes away the cell that it is put on.
    cuts: bool = False

    @cached_property
    def phases(self) -> tuple[Shape, ...]:
        """Each of its generations, if it repeats. Otherwise it has only the one that is drawn."""
        cells = Cells.from_picture(self.picture).centered()
        box = Box.centered(1, 1).union(cells.bounds or Box(0, 0, 1, 1)).grown(LONGEST_PERIOD // 2)
        states, found = cells.window(box) * np.uint8(self.rule.drawing_state), [frozenset(cells.points())]
        for generation in range(LONGEST_PERIOD):
            states = np.pad(self.rule.step(states, generation), 1)
            shape = frozenset((x + box.left, y + box.top) for y, x in np.argwhere(states).tolist())
            if len(found) == self.beat or _outline(shape) == _outline(found[0]):
                return tuple(found)
            found.append(shape)
        return (found[0],)

    @property
    def single(self) -> bool:
        """Whether it is one cell, which can be drawn with and has no way round."""
        return len(self.phases[0]) == 1

    @property
    def state(self) -> int:
        return 0 if self.cuts else self.rule.drawing_state

    @cached_property
    def outlines(self) -> dict[Shape, Placed]:
        ways = (
            Placed(self, 0, 0, turns, flipped, phase)
            for phase in range(len(self.phases))
            for flipped in (False, True)
            for turns in range(4)
        )
        distinct: dict[Shape, Placed] = {}
        for pose in ways:
            distinct.setdefault(_outline(pose.shape), pose)
        return distinct

    @property
    def poses(self) -> list[Placed]:
        """Every way for it to lie that looks different, at the origin."""
        return list(self.outlines.values())


class Placed(NamedTuple):
    """A piece with its middle on (x, y): run on to its phase, then flipped, then turned clockwise."""

    piece: Piece
    x: int = 0
    y: int = 0
    turns: int = 0
    flipped: bool = False
    phase: int = 0

    @property
    def shape(self) -> Shape:
        return _shape(self.at((0, 0)))

    @property
    def cells(self) -> frozenset[Point]:
        return _cells(self)

    @property
    def box(self) -> Box:
        return _box(self.at((0, 0))).moved(self.x, self.y)

    @property
    def middle(self) -> Point:
        return self.x, self.y

    def at(self, cell: Point) -> Placed:
        return Placed(self.piece, *cell, self.turns, self.flipped, self.phase)

    def turned(self, quarters: int = 1) -> Placed:
        return self._replace(turns=(self.turns + quarters) % 4)

    def mirrored(self) -> Placed:
        """It still points the same way, with left and right swapped."""
        return self._replace(flipped=not self.flipped)

    def rephased(self, steps: int = 1) -> Placed:
        return self._replace(phase=(self.phase + steps) % len(self.piece.phases))

    @property
    def takes(self) -> Lane | None:
        return self.piece.takes and self._lane(self.piece.takes)

    @property
    def sends(self) -> Lane | None:
        return self.piece.sends and self._lane(self.piece.sends)

    def _lane(self, lane: Lane) -> Lane:
        (x, y), (dx, dy) = self._oriented(lane.x, lane.y), self._oriented(lane.dx, lane.dy)
        return Lane(self.x + x, self.y + y, int(dx), int(dy), lane.generation - self.phase)

    def _oriented(self, x: float, y: float) -> tuple[float, float]:
        if self.flipped:
            x, y = (y, x) if self.piece.takes or self.piece.sends else (x, -y)
        for _ in range(self.turns):
            x, y = -y, x
        return x, y

    def __str__(self) -> str:
        """As a level file has it, where columns and rows count from 1."""
        words = f"turn {self.turns}", "flip", f"phase {self.phase}"
        pose = (word for word, value in zip(words, self[3:], strict=True) if value)
        return " ".join([self.piece.name, str(self.x + 1), str(self.y + 1), *pose])


# What the player has placed, oldest first.
Layout = tuple[Placed, ...]


@lru_cache(maxsize=1024)
def _shape(pose: Placed) -> Shape:
    oriented = (pose._oriented(*cell) for cell in pose.piece.phases[pose.phase])
    return frozenset((int(x), int(y)) for x, y in oriented)


@lru_cache(maxsize=1024)
def _cells(placed: Placed) -> frozenset[Point]:
    return frozenset((placed.x + x, placed.y + y) for x, y in placed.shape)


@lru_cache(maxsize=1024)
def _box(pose: Placed) -> Box:
    return box_around(pose.shape)


def box_around(cells: Iterable[Point]) -> Box:
    xs, ys = zip(*cells, strict=True)
    return Box.spanning((min(xs), min(ys)), (max(xs), max(ys)))


def _outline(shape: Shape) -> Shape:
    """The same wherever the cells lie."""
    left, top = min(shape, default=(0, 0))
    return frozenset((x - left, y - top) for x, y in shape)


def is_glider(cells: Shape) -> bool:
    return _outline(cells) in GLIDER.outlines


# Bill Gosper's, of 1970.
_GUN = """
........................*...........
......................*.*...........
............**......**............**
...........*...*....**............**
**........*.....*...**..............
**........*...*.**....*.*...........
..........*.....*.......*...........
...........*...*....................
............**......................
"""
# The Snark, found by Mike Playle in 2013. It needs 43 generations between gliders.
_REFLECTOR = """
...............*.
.............***.
............*....
............**...
.................
.................
.................
.................
.................
.................
..**.............
.*.*.....**......
.*.......**......
**...............
.................
..............*..
..........**.*.*.
.........*.*.*.*.
......*..*.*.*.**
......****.**..*.
..........*....*.
......**..*.***..
......**...**....
"""
GLIDER = Piece("glider", ".*. ..* ***", sends=Lane(0, 0.5, 1, 1))
CUT = Piece("cut", "*", cuts=True)
LIFE_PIECES = (
    Piece("cell", "*"),
    CUT,
    Piece("block", "** **"),
    Piece("blinker", "***"),
    GLIDER,
    Piece("eater", "**.. *.*. ..*. ..**", takes=Lane(-2, -1.5, 1, 1)),
    Piece("reflector", _REFLECTOR, takes=Lane(5, -0.5, 1, 1), sends=Lane(5, -0.5, 1, -1, 4)),
    Piece("gun", _GUN, sends=Lane(1, 1.5, 1, 1, 11), beat=30),
)
