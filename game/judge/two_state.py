"""Judges a flat pattern under a two-state rule, or one whose cells fade.

It steps in strides and watches only the population. When a population recurs it looks closer, to prove that
the world is in a cycle or consists of objects that never meet again. A rising one may follow a law of growth.
"""

from collections.abc import Sequence
from copy import copy
from math import lcm
from typing import NamedTuple

import numpy as np

from game.base.jobs import Task
from game.engines.options import EngineOptions
from game.engines.world import World
from game.judge.census import count_objects, final_census
from game.judge.cycles import Cycle, exact_cycle, fingerprint
from game.judge.objects import FEW_FRAMES, MANY_FRAMES, ObjectGroup, exploded, find_regions, list_frames
from game.judge.recording import Forecast, Recording, first_when
from game.judge.verdict import Census, Fate, Growth, Limits, Verdict
from game.life.geometry import Point
from game.life.pattern import Pattern

# A law of growth must have held for this many samples, and for this many of its periods.
FEWEST_SAMPLES = 16
FEWEST_PERIODS = 3
# A multiple of nearly every period that arises naturally.
STRIDE = 120
# Growth must outlast the time that the slowest natural traveler, at c/12, needs to cross the pattern.
CROSSING_TIME = 12
# Objects that will not meet for long are moved there without stepping.
SHORTEST_SKIP, FARTHEST_SKIP = 20 * STRIDE, 1 << 60
# In the count of work, a cell costs this many stepped ones if it is in a frame, hashed, or stepped by numpy.
FRAME_COST, HASH_COST, NUMPY_COST = 300, 100, 30
# Each generation that Python handles costs as much again as this many cells.
CALL_COST = 1000
# In a long run single populations recur by chance, so a closer look needs this many in a row to recur.
LONG_RUN, SEQUENCE_LENGTH = 64, 4
# Listing frames ends early if many cells multiply by this much, as a replicator's do.
EXPLOSION = 8


class GrowthLaw(NamedTuple):
    """An exact law that a population follows, which is the evidence of endless growth.

    Guns, puffers and switch engines add the same number of cells in every period. Breeders and space fillers
    add a number that itself rises evenly. Chaos follows no such law, however fast it spreads.
    `since` and `period` count samples. The last period added `gain` cells, and each adds `extra` more.
    """

    since: int
    period: int
    last: int
    gain: int
    extra: int

    def population(self, periods: int) -> int:
        """That many periods after the last sample."""
        return self.last + periods * self.gain + periods * (periods + 1) // 2 * self.extra


def growth_law(populations: Sequence[int]) -> GrowthLaw | None:
    """The law that the latest of these evenly spaced samples follow, if it is one of growth."""
    series = np.array(populations, np.int64)
    for period in range(1, len(series) // FEWEST_PERIODS):
        needed = max(FEWEST_SAMPLES, (FEWEST_PERIODS - 2) * period)
        if len(series) < needed + 2 * period:
            break
        last, before, earlier = (populations[-1 - back * period] for back in range(3))
        gain, extra = last - before, last - 2 * before + earlier
        if gain <= 0 or extra < 0 or series[-2] - 2 * series[-2 - period] + series[-2 - 2 * period] != extra:
            continue
        breaks = np.flatnonzero(
            series[2 * period :] - 2 * series[period:-period] + series[: -2 * period] != extra
        )
        since = int(breaks[-1]) + 1 if len(breaks) else 0
        if len(series) - since >= needed + 2 * period:
            return GrowthLaw(since, period, last, gain, extra)
    return None


class TwoStateRun:
    def __init__(self, pattern: Pattern, task: Task, limits: Limits, options: EngineOptions) -> None:
        # The engines report on each stride, so they get a task with the same flag and its own progress.
        self._reported, self._task = task, copy(task)
        self._limits, self._options = limits, options
        self._rule, self._matrix = pattern.rule, pattern.matrix
        self._free = not pattern.matrix.width, not pattern.matrix.height
        self._recording = Recording(pattern, options, self._task)
        self._stepped = self._work = self._next_long_look = 0
        self._long_look_frames = MANY_FRAMES
        self._fingerprints: dict[bytes, int] = {}
        self._start_at(self._recording.first)

    def _start_at(self, world: World) -> None:
        self._world = world
        self._first_sample = world.generation
        self._populations = [world.population]
        self._seen = {world.population}
        self._sequences: set[tuple[int, ...]] = set()
        # Which of the populations is the highest.
        self._peak = 0
        # How many populations in a row were ones seen before.
        self._streak = 0
        self._next_growth_check = 0

    def run(self) -> Verdict:
        verdict = self._look_for_objects(FEW_FRAMES) if self._world.population < 10_000 else None
        while verdict is None:
            self._stride()
            verdict = self._look() or self._past_limits()
        return verdict

    def _stride(self) -> None:
        self._world = self._recording.at(self._world.generation + STRIDE)
        population = self._world.population
        self._streak = self._streak + 1 if population in self._seen or not population else 0
        if population > self._populations[self._peak]:
            self._peak = len(self._populations)
        self._populations.append(population)
        self._seen.add(population)
        self._stepped += STRIDE
        slow = self._limits.numpy_costs_more and not self._world.traits.native
        self._work += STRIDE * (NUMPY_COST * (population + CALL_COST) if slow else population)
        shares = self._stepped / max(self._limits.generations, 1), self._work / self._limits.work
        self._reported.progress = min(1.0, max(shares))

    def _past_limits(self) -> Verdict | None:
        if self._world.population > self._limits.population:
            limit = f"{self._limits.population:,} live cells"
        elif self._stepped >= self._limits.generations:
            limit = f"{self._limits.generations:,} generations"
        elif self._work >= self._limits.work:
            limit = "work"
        else:
            return None
        run = self._world.generation - self._recording.first.generation
        reason = f"It had not settled after {run:,} generations, when the judge reached its limit of {limit}."
        return Verdict(Fate.UNDECIDED, reason=reason)

    def _look(self) -> Verdict | None:
        streak = self._streak
        if self._may_be_a_cycle() and (cycle := self._look_for_cycle()):
            return cycle
        # A short look is due whenever the streak reaches a power of two.
        steady = streak > 1 or self._populations[-1] == self._populations[-2]
        if steady and streak & (streak - 1) == 0 and (verdict := self._look_for_objects(FEW_FRAMES)):
            return verdict
        in_vain = self._long_look_frames > MANY_FRAMES and self._peaks_rising
        if self._streak >= 4 and self._stepped >= self._next_long_look and not in_vain:
            # Each long look that settles nothing makes the next one longer, and later.
            length, self._long_look_frames = self._long_look_frames, 2 * self._long_look_frames
            self._next_long_look = max(self._stepped * 5 // 4, 8 * self._long_look_frames)
            return self._look_for_objects(length)
        return self._look_for_growth()

    def _may_be_a_cycle(self) -> bool:
        known = len(self._sequences)
        self._sequences.add(tuple(self._populations[-SEQUENCE_LENGTH:]))
        if len(self._populations) <= LONG_RUN:
            return self._streak > 0
        return len(self._sequences) == known and not self._peaks_rising

    @property
    def _peaks_rising(self) -> bool:
        """Whether the peaks still rise in endless space, as a replicator's do although it often shrinks."""
        return not self._matrix.box and 2 * self._peak >= len(self._populations)

    def _look_for_cycle(self) -> Verdict | None:
        self._work += HASH_COST * (self._world.population + CALL_COST)
        now = self._world.generation
        then = self._fingerprints.setdefault(fingerprint(self._world).shape, now)
        return self._cycle_verdict(exact_cycle(self._recording, then, now - then)) if then < now else None

    def _look_for_objects(self, generations: int) -> Verdict | None:
        if self._matrix.box:
            return None
        # HashLife is slow to list every generation.
        world = self._recording.on_engine(self._world, "tiles") if self._world.traits.leaps else self._world
        frames = list_frames(world, generations, self._task, EXPLOSION)
        lead = len(frames) // 3 if generations > MANY_FRAMES else 0
        now = self._world.generation + lead
        self._work += FRAME_COST * sum(len(frame) + CALL_COST for frame in frames)
        if exploded(frames, EXPLOSION):
            return None
        found = find_regions(frames, self._rule, self._free, lead)
        forecast = Forecast(found.groups, now, 2 * self._rule.radius, self._free)
        if found.changing or not forecast.covers_parallel_ships(len(frames) - 1 - lead):
            return None
        encounters = forecast.encounters(now, None, self._task)
        if not encounters:
            return self._forecast_verdict(forecast)
        if (meeting := encounters[0][0]) > FARTHEST_SKIP:
            return Verdict(Fate.UNDECIDED, reason="Its objects come together only after 2^60 generations.")
        if meeting > now + SHORTEST_SKIP:
            last_stride = meeting - (meeting - self._world.generation) % STRIDE
            self._start_at(self._recording.skip(forecast, last_stride))
        return None

    def _forecast_verdict(self, forecast: Forecast) -> Verdict:
        def agrees(generation: int) -> bool:
            return self._recording.at(generation).cells() == forecast.cells(generation)

        # Agreement lasts except through an encounter. Two objects may meet and then carry on as if they
        # had not, so the bisection is checked across every encounter after its answer.
        lifespan = 0
        wrong: int | None = self._recording.first.generation - 1
        while wrong is not None:
            lifespan = first_when(agrees, wrong + 1, forecast.generation)
            spans = forecast.encounters(lifespan, forecast.generation - 1, self._task)
            doubtful = sorted({at + 1 for first, last in spans for at in range(first, last + 1)})
            wrong = next((at for at in doubtful if not agrees(at)), None)
        if self._matrix.infinite:
            census = count_objects(forecast.groups, self._rule, forecast.generation, self._task)
            return self._verdict(lifespan, forecast.groups, census)
        # The regions of a strip reach across it, and say nothing of the objects in them.
        cycle = Cycle(forecast.generation, forecast.period, None)
        census, groups = final_census(self._recording, cycle, self._task)
        return self._verdict(lifespan, groups or forecast.groups, census)

    def _cycle_verdict(self, cycle: Cycle) -> Verdict:
        census, groups = final_census(self._recording, cycle, self._task)
        if groups is not None:
            return self._verdict(cycle.start, groups, census)
        shift = cycle.shift or (0, 0)
        return self._ended(Fate.of_cycle(cycle.period, any(shift)), cycle.start, cycle.period, census, shift)

    def _verdict(self, lifespan: int, groups: list[ObjectGroup], census: Census) -> Verdict:
        if not groups:
            return Verdict(Fate.DIES, lifespan, None, 0)
        period = lcm(*(group.example.period for group in groups))
        (vx, vy), *others = {group.example.velocity for group in groups}
        if others:
            return self._ended(Fate.SETTLES, lifespan, period, census, (0, 0))
        shift = int(vx * period), int(vy * period)
        return self._ended(Fate.of_cycle(period, any(shift)), lifespan, period, census, shift)

    def _ended(self, fate: Fate, lifespan: int, period: int, census: Census, shift: Point) -> Verdict:
        world = self._recording.at(lifespan)
        return Verdict(fate, lifespan, period, world.population, census, shift, ending=world.pattern())

    def _look_for_growth(self) -> Verdict | None:
        samples = len(self._populations)
        if self._matrix.box or samples < self._next_growth_check:
            return None
        self._next_growth_check = samples + 1 + samples // 16
        law = growth_law(self._populations)
        if law is None:
            return None
        since = self._first_sample + law.since * STRIDE
        if not self._law_lasts(law, since):
            self._next_growth_check = 2 * samples
            return None
        if law.extra:
            reason = "Its population rises with the square of the time, by an exact law."
            return Verdict(Fate.GROWS, reason=reason, steady_from=since)
        growth, late = Growth(law.gain, law.period * STRIDE), self._world.pattern()
        reason = f"It gains exactly {growth.cells:,} cells every {growth.generations:,} generations."
        return Verdict(Fate.GROWS, reason=reason, steady_from=since, growth=growth, ending=late)

    def _law_lasts(self, law: GrowthLaw, since: int) -> bool:
        """Leaps ahead, twice as far each time, until the growth has passed all that could be in its way."""
        bounds, period = self._recording.at(since).bounds, law.period * STRIDE
        assert bounds
        horizon = since + CROSSING_TIME * max(bounds.width, bounds.height)
        world, periods = self._world, 0
        if self._options.engine == "auto":
            world = self._recording.on_engine(world, "hash")
        # Any horizon is cheap for HashLife. The other engines are held to the limit on work, and so is it
        # if the verdict may not depend on the engine.
        work = (horizon - since) * law.population((horizon - since) // period)
        exempt = world.traits.leaps and self._limits.numpy_costs_more
        if not exempt and work > 4 * self._limits.work:
            return False
        while not periods or world.generation < horizon:
            leap = min(max(periods, 2), max(2, (horizon - world.generation) // period + 1))
            world, periods = world.advanced(leap * period, self._task), periods + leap
            self._task.check()
            if world.population != law.population(periods):
                return False
        return True
