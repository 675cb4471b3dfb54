"""The census of a world that is known to be in a cycle."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from game.base.jobs import Task
from game.judge.census.survey import count, identify, survey
from game.judge.clusters import cells_of
from game.judge.cycles import Cycle
from game.judge.film import LONG_FILM, SHORT_FILM, Herd, film
from game.judge.orbit import Orbit
from game.judge.recording import Recording
from game.judge.verdict import Census, Count, Species

# How long to film, and how long to wait first: a circling ship may be brushing past something.
ATTEMPTS = ((SHORT_FILM, 0), (LONG_FILM, 0), (SHORT_FILM, 50), (LONG_FILM, 150))


class FinalCensus(NamedTuple):
    census: Census
    # None unless every cell belongs to an object that keeps to itself.
    herds: list[Herd] | None


def final_census(recording: Recording, cycle: Cycle, task: Task) -> FinalCensus:
    rule, matrix = recording.first.rule, recording.first.matrix
    for length, delay in (*ATTEMPTS, (cycle.period, 0)):
        world = recording.at(cycle.start + delay)
        found = survey(world, max(2, min(length, cycle.period)), task)
        # Only where edges join can a ship go on for ever in a cycle that does not move with it.
        if not len(found.others) and (matrix.wraps or all(_in_step(herd, cycle) for herd in found.herds)):
            return FinalCensus(count(found.herds, rule, world.generation, task), found.herds)
    if cycle.shift and any(cycle.shift):
        # What seems to stand still inside a large ship is made at its bow and cleared at its stern.
        frames = film(world, cycle.period, task)
        whole = len(frames) > cycle.period and matrix.infinite
        orbit = Orbit(tuple(frames[: cycle.period]), cycle.shift)
        ship = identify(orbit, rule, world.generation) if whole else _oversized("q", cycle, frames[0])
        return FinalCensus((Count(ship, 1),), None)
    standing = [herd for herd in found.herds if not herd.orbit.moves]
    flying = (
        (herd.places[:, None] + herd.orbit.phases[0]).reshape(-1, 2)
        for herd in found.herds
        if herd.orbit.moves
    )
    rest = _oversized("p", cycle, np.concatenate([found.others, *flying]))
    return FinalCensus((*count(standing, rule, world.generation, task), Count(rest, 1)), None)


def _in_step(herd: Herd, cycle: Cycle) -> bool:
    return cycle.shift is None or herd.orbit.velocity == tuple(
        Fraction(way, cycle.period) for way in cycle.shift
    )


def _oversized(kind: str, cycle: Cycle, points: np.ndarray) -> Species:
    """All that could not be told apart, as one object."""
    name = f"ov_s{len(points)}" if kind == "p" and cycle.period == 1 else f"ov_{kind}{cycle.period}"
    short, long = sorted(map(abs, cycle.shift or (0, 0)))
    return Species(name, name, cycle.period, (long, short), (cells_of(points),))
