"""The true period of a gun, a puffer or a rake, which its population may not show.

A pattern that grows evenly is made of streams and trails, which only get longer, and of a few parts that
stay as they are and move at a steady speed. Those of the parts that send something out are its engines.
"""

from collections.abc import Iterator
from fractions import Fraction
from hashlib import blake2b
from itertools import product
from math import gcd, lcm
from typing import NamedTuple

import numpy as np

from game.base.errors import WorkError
from game.base.jobs import Task
from game.engines.options import DEFAULT_OPTIONS, EngineOptions
from game.engines.world import World
from game.judge.clusters import Points, box_of, clusters, points_of, shifted
from game.judge.cycles import least_period
from game.judge.objects import FEW_FRAMES, MOST_FRAMES, MOST_LISTED_CELLS, Velocity, hashes, velocity_of
from game.judge.recording import Recording
from game.judge.verdict import Growth, Verdict
from game.life.geometry import Box, Point

# An engine that turns by quarters repeats only after this many periods of its population.
MOST_TURNS = 4
MOST_CELLS = 1_000_000
# How far a cell's surroundings reach, and in radii the room that is watched around a part.
SURROUNDINGS, MARGIN = 2, 12
# Populations this far apart differ by nothing that common ash and ships do.
PULSE_LAG = 12


class Engine(NamedTuple):
    """After `period` generations it is back in its shape, moved by `shift`."""

    period: int
    shift: Point

    @property
    def velocity(self) -> Velocity:
        return velocity_of(self.shift, self.period)


class Machine(NamedTuple):
    engines: tuple[Engine, ...]
    # After this many generations every engine is back in its shape.
    period: int
    # The cells that a period adds, on average.
    gain: Fraction
    # The same in any place, phase and orientation, and whatever it has sent out so far.
    key: str

    @property
    def stands(self) -> bool:
        """Whether it is a gun."""
        return not any(any(engine.shift) for engine in self.engines)

    @property
    def sentence(self) -> str:
        gain = f"{self.gain.numerator:,}" if self.gain.denominator == 1 else f"about {float(self.gain):,.1f}"
        every = f"{self.period:,} generations" if self.period > 1 else "generation"
        return f"It gains {gain} {'cell' if self.gain == 1 else 'cells'} every {every}."


def machine_of(verdict: Verdict, task: Task, options: EngineOptions = DEFAULT_OPTIONS) -> Machine | None:
    """None unless the pattern grows evenly, and its engines can be made out."""
    late, growth = verdict.ending, verdict.growth
    if late is None or growth is None or late.rule.dimensions != 2 or not late.matrix.infinite:
        return None
    if late.cells.population + 2 * MOST_TURNS * growth.cells > MOST_CELLS:
        return None
    try:
        return _Search(Recording(late, options, task), growth, task).machine()
    except WorkError:
        return None


class _Search:
    def __init__(self, recording: Recording, growth: Growth, task: Task) -> None:
        self._recording, self._growth, self._task = recording, growth, task
        self._first, self._radius = recording.first, recording.first.rule.radius
        # Every engine's period divides this.
        self._span = MOST_TURNS * growth.generations
        self._samples = [self._cells_after(spans * self._span) for spans in range(3)]

    def machine(self) -> Machine | None:
        slow: set[Engine] = set()
        parts = list(self._lasting_parts())
        # The first ships of a stream and the far end of a trail repeat soon, as almost no engine does.
        for known, part in parts:
            if known.shift == (0, 0) or self._recurrence(part, known).period > FEW_FRAMES:
                slow |= {engine for engine in self._engines(part, known) if engine.period > FEW_FRAMES}
        engines = slow or {engine for known, part in parts for engine in self._engines(part, known)}
        if not engines:
            return None
        period = lcm(*(engine.period for engine in engines))
        gain = Fraction(self._growth.cells * period, self._growth.generations)
        return Machine(tuple(sorted(engines)), period, gain, f"p{period}_{self._pulse(period)}")

    def _cells_after(self, generations: int, box: Box | None = None) -> Points:
        world = self._recording.at(self._first.generation + generations)
        return points_of(world.cells(box), with_states=True)

    def _worlds(self, count: int) -> Iterator[World]:
        world = self._recording.on_engine(self._first, "tiles")
        for _ in range(count):
            yield world
            world = world.advanced(1, self._task)
            self._task.check()

    def _lasting_parts(self) -> Iterator[tuple[Engine, Points]]:
        """Cells whose surroundings get no commoner with time, by how far they move in a span."""
        first, second, third = (_by_surroundings(cells) for cells in self._samples)
        looks = [
            look
            for look, cells in first.items()
            if len(cells) == len(second.get(look, ())) == len(third.get(look, ()))
        ]
        if not looks:
            return
        then, later, last = (
            np.concatenate([each[look] for look in looks]) for each in (first, second, third)
        )
        even = (later - then == last - later).all(axis=1)
        cells, ways = then[even], (later - then)[even, :2]
        for dx, dy in np.unique(ways, axis=0).tolist():
            yield Engine(self._span, (dx, dy)), cells[(ways == (dx, dy)).all(axis=1)]

    def _recurrence(self, cells: Points, known: Engine, frames: list[Points] | None = None) -> Engine:
        """The soonest that the cells are there again, given one way in which they are."""

        def shift(after: int) -> Point:
            return known.shift[0] * after // known.period, known.shift[1] * after // known.period

        def recurs(after: int) -> bool:
            if gcd(*known.shift) * after % known.period:
                return False
            moved = shifted(cells, shift(after))
            there = frames[after] if frames else self._cells_after(after, box_of(moved))
            return bool(_among(moved, there).all())

        period = least_period(known.period, recurs, self._first.rule.phases)
        return Engine(period, shift(period))

    def _engines(self, part: Points, known: Engine) -> list[Engine]:
        """Watches the room around a part, moving with it. An oscillator there stays shut in, and is none."""
        box = box_of(part).grown(MARGIN * self._radius)
        # What only passes through the room has no say, but a glider on its way around inside a gun has.
        own = self._cells_after(0, box)
        for spans, sample in enumerate(self._samples):
            own = own[_among(shifted(own, np.multiply(known.shift, spans)), sample)]
        whole = self._recurrence(own, known)
        if whole.period > MOST_FRAMES or whole.period * len(own) > MOST_LISTED_CELLS:
            return [whole]
        ways = np.arange(whole.period + 1)[:, None] * whole.shift // whole.period
        frames = [
            points_of(world.cells(box.moved(*way)), with_states=True)
            for world, way in zip(self._worlds(len(ways)), ways.tolist(), strict=True)
        ]
        sizes = [len(frame) for frame in frames]
        xs, ys = (np.concatenate(frames)[:, :2] - ways.repeat(sizes, axis=0)).T
        labels = clusters(xs, ys, 2 * self._radius)
        first, last = labels[: sizes[0]], labels[len(labels) - sizes[-1] :]
        inner = box.grown(-self._radius)
        at_edge = (xs < inner.left) | (xs >= inner.right) | (ys < inner.top) | (ys >= inner.bottom)
        return [
            self._recurrence(frames[0][(first == label) & _among(frames[0], own)], whole, frames)
            for label in np.unique(first[_among(frames[0], part)])
            if (labels[at_edge] == label).any() or (last == label).sum() > (first == label).sum()
        ]

    def _pulse(self, period: int) -> str:
        """A digest of how the population rises and falls in a period, from whichever generation."""
        if period > MOST_FRAMES:
            return ""
        lag = PULSE_LAG if period > PULSE_LAG else 1
        populations = np.array([world.population for world in self._worlds(period + lag)])
        beats = (populations[lag:] - populations[:-lag]).tolist()
        least = min(beats[start:] + beats[:start] for start in range(period))
        return blake2b(str(least).encode(), digest_size=4).hexdigest()


def _by_surroundings(cells: Points) -> dict[int, Points]:
    """The cells in reading order, by a hash of what lies around them."""
    cells = cells[np.lexsort(cells[:, :2].T)]
    places, looks = np.sort(hashes(cells[:, :2])), cells[:, 2]
    for way in product(range(-SURROUNDINGS, SURROUNDINGS + 1), repeat=2):
        beside = hashes(cells[:, :2] + way)
        looks = 2 * looks + (places.take(np.searchsorted(places, beside), mode="clip") == beside)
    order = np.argsort(looks, kind="stable")
    distinct, starts = np.unique(looks[order], return_index=True)
    return dict(zip(distinct.tolist(), np.split(cells[order], starts[1:]), strict=True))


def _among(cells: Points, others: Points) -> np.ndarray:
    return np.isin(hashes(cells), hashes(others))
