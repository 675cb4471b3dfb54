"""Finds how soon a pattern, just as it is now, comes back."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.base.jobs import Task
from game.engines.world import World
from game.life.geometry import Box, Point

LONGEST_PERIOD = 2000
# Of the progress bar.
SEARCH_SHARE = 0.5
# The search gives up after this many live cells, summed over its generations.
_MOST_WORK = 20_000_000
_CELLS_A_LEVEL = 25
_LARGEST_POPULATION = 1_000_000
_LARGEST_WATCHED_AREA = 1 << 20


class Period(NamedTuple):
    generations: int
    shift: Point = (0, 0)
    # False if only the cells in a box come back, as with a gun, whose gliders fly out of it.
    whole: bool = True


def later(world: World, task: Task) -> World:
    following = world.advanced(1, task)
    task.check()
    return following


def find_period(start: World, selection: Box | None, task: Task) -> Period | None:
    """The period of the whole world, or failing that, of the selection or the box that the pattern is in."""
    environment = start.environment
    # Under chance or old age, the same cells need not have the same future.
    if start.population > _LARGEST_POPULATION or environment.has_chance or environment.old_age:
        return None
    watched = selection or start.bounds
    if watched and watched.area > _LARGEST_WATCHED_AREA:
        watched = None
    first = start.window(watched) if watched else None
    stirred, returns = False, []
    for age, world in _future(start, task):
        shift = None if age % start.rule.phases else _shift(start, world)
        if shift is not None and not ((selection or environment.in_force) and any(shift)):
            return Period(age, shift)
        if watched and first is not None:
            same = np.array_equal(world.window(watched), first)
            stirred |= not same
            if same and stirred:
                returns.append(age)
    return _steady(returns, start.rule.phases)


def _future(world: World, task: Task) -> Iterator[tuple[int, World]]:
    # Measuring a world takes time by its cells, or by the depth of its quadtree if they are far apart.
    depth = max(world.bounds.width, world.bounds.height).bit_length() if world.bounds else 0
    work = 0
    for age in range(1, LONGEST_PERIOD + 1):
        world = later(world, task)
        yield age, world
        work += max(world.population, _CELLS_A_LEVEL * depth**2)
        task.progress = SEARCH_SHARE * max(age / LONGEST_PERIOD, work / _MOST_WORK)
        if work > _MOST_WORK or not world.population:
            return


def _shift(start: World, world: World) -> Point | None:
    """How far the live cells have moved, if nothing else about them has changed."""
    old, new = start.bounds, world.bounds
    if old is None or new is None:
        return (0, 0) if old == new else None
    if (world.population, new.width, new.height) != (start.population, old.width, old.height):
        return None
    dx, dy = new.left - old.left, new.top - old.top
    if old.area <= _LARGEST_WATCHED_AREA and start.rule.states == 2:
        same = np.array_equal(start.window(old), world.window(new))
    else:
        same = start.rule.alive(start.cells()).moved(dx, dy) == start.rule.alive(world.cells())
    return (dx, dy) if same else None


def _steady(returns: list[int], phases: int) -> Period | None:
    """The least interval at which a box came back three times running."""
    steady = (age for age in returns if age % phases == 0 and {2 * age, 3 * age} <= set(returns))
    return next((Period(age, whole=False) for age in steady), None)
