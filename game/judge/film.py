"""Films a few generations, and finds the regions that keep to themselves and repeat.

Cells more than two radii apart share no neighbor. So a region whose whole trace in the film stays that far
from every other ran as if it were alone, and if it came back to its first shape it does so for ever.
"""

from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.base.jobs import Task
from game.engines.world import World
from game.judge.clusters import Labels, Points, clusters, members, points_of
from game.judge.orbit import Orbit
from game.life.rules.rule import Rule

# A short film shows the commonest periods, and a long one nearly all that arise by themselves.
SHORT_FILM, LONG_FILM, LONGEST_FILM = 4, 30, 4096
MOST_FILMED_CELLS = 4_000_000
SMALLEST_BURST = 10_000
BOTH_AXES = (True, True)


class Herd(NamedTuple):
    """Regions with one shape. Region `labels[i]` is the orbit moved to `places[i]`."""

    orbit: Orbit
    places: Points
    labels: Labels


class Regions(NamedTuple):
    herds: list[Herd]
    # The region of each cell of the first frame.
    labels: Labels
    # How many regions did not repeat.
    restless: int


def film(world: World, generations: int, task: Task, most_growth: float = inf) -> list[Points]:
    """The cells now and in each of the next generations, or in fewer if there are very many."""
    filmed = 0
    frames = [points_of(world.cells())]
    for _ in range(min(generations, LONGEST_FILM)):
        filmed += len(frames[-1])
        if (filmed > MOST_FILMED_CELLS and len(frames) > SHORT_FILM) or burst(frames, most_growth):
            break
        world = world.advanced(1, task)
        task.check()
        frames.append(points_of(world.cells()))
    return frames


def burst(frames: list[Points], most_growth: float) -> bool:
    """Whether the last frame has many cells, and over that many times those of the first."""
    return len(frames[-1]) > max(SMALLEST_BURST, most_growth * len(frames[0]))


def regions(frames: list[Points], rule: Rule, free: tuple[bool, bool] = BOTH_AXES, lead: int = 0) -> Regions:
    """Along an axis that is not `free`, all cells count as near and nothing counts as moved.

    The film proper starts after `lead` frames. Those only tie the sparks far behind a ship to that ship.
    """
    if not len(frames[lead]):
        return Regions([], np.zeros(0, np.intp), 0)
    points = np.concatenate(frames)
    times = np.repeat(np.arange(len(frames)), [len(frame) for frame in frames])
    projected = points * np.array(free)
    labels = clusters(projected[:, 0], projected[:, 1], 2 * rule.radius)
    if lead:
        frames, kept = frames[lead:], times >= lead
        points, projected, times = points[kept], projected[kept], times[kept] - lead
        labels = np.unique(labels[kept], return_inverse=True)[1]
    count = int(labels.max()) + 1
    slots = labels * len(frames) + times

    lowest = np.full((count * len(frames), 2), np.iinfo(np.int64).max)
    for axis in (0, 1):
        np.minimum.at(lowest[:, axis], slots, projected[:, axis])
    sums = np.zeros(count * len(frames), np.uint64)
    np.add.at(sums, slots, _scrambled(points - lowest[slots]))
    shapes, corners = sums.reshape(count, -1), lowest.reshape(count, -1, 2)

    step = rule.phases
    returns = shapes[:, step::step] == shapes[:, :1]
    # Only a copy cut off at the rim of an unfolded matrix can vanish and come back.
    steady = np.flatnonzero(returns.any(axis=1) & shapes.all(axis=1))
    herds = []
    if len(steady):
        order = np.argsort(slots, kind="stable")
        starts = np.searchsorted(slots[order], np.arange(count * len(frames) + 1))
        for alike in members(np.unique(shapes[steady, 0], return_inverse=True)[1]):
            label = steady[alike[0]]
            period = step * (int(returns[label].argmax()) + 1)
            cuts = starts[label * len(frames) :][: period + 1]
            phases = np.split(points[order[cuts[0] : cuts[-1]]] - corners[label, 0], cuts[1:-1] - cuts[0])
            dx, dy = (corners[label, period] - corners[label, 0]).tolist()
            herds.append(Herd(Orbit(tuple(phases), (dx, dy)), corners[steady[alike], 0], steady[alike]))
    return Regions(herds, labels[: len(frames[0])], count - len(steady))


def _scrambled(points: Points) -> NDArray[np.uint64]:
    """A 64-bit hash of each cell, so that a sum of them tells shapes apart."""
    mixed = np.full(len(points), 0x9E3779B97F4A7C15, np.uint64)
    for axis in (0, 1, 0):
        mixed += points[:, axis].astype(np.uint64)
        mixed ^= mixed >> np.uint64(30)
        mixed *= np.uint64(0xBF58476D1CE4E5B9)
        mixed ^= mixed >> np.uint64(27)
    return mixed
