"""Which cells a player means by pointing at one: the whole oscillator, ship or gun that it belongs to."""

from collections.abc import Callable

import numpy as np

from game.base.jobs import Task
from game.engines.choose import make_world
from game.engines.world import World
from game.judge.census import MOST_COUNTED_CELLS, as_counted, distance, separate, unfolded
from game.judge.clusters import Points, cells_of, clusters, points_of, shifted
from game.judge.identity import Identity
from game.judge.objects import FEW_FRAMES, MANY_FRAMES, PeriodicObject, list_frames
from game.judge.places import placed_objects
from game.judge.verdict import Fate
from game.life.cells import Cells, Edit
from game.life.geometry import Box, Point
from game.life.pattern import Pattern
from game.life.rules.rule import Rule

# The look reaches as far as it can without taking in more cells than this.
REACHES, MOST_CELLS = (256, 96, 32), 5000
# In this many generations nearly every machine touches all its parts.
LONG_LOOK = 300
# In cells: how far behind a ship its sparks may be.
LONGEST_TAIL = 8
# A look ends early if its cells multiply by this much.
EXPLOSION = 4


def thing_at(
    world: World, point: Point, slack: int, identified: Callable[[Pattern], Identity], task: Task
) -> Identity | None:
    """The thing within `slack` cells of the point, as it would run alone in open space."""
    if world.rule.fills_space or world.rule.dimensions != 2:
        return None
    cells, rule, seen = _surroundings(world, point)

    def alone(points: Points) -> Identity:
        return identified(Pattern(cells_of(points), rule, generation=world.generation))

    def look(among: Cells, within: int) -> Identity | None:
        near = make_world(Pattern(among, rule, generation=world.generation % 2))
        return _thing(near, point, within, alone, task) if among.population else None

    slack = min(slack, min(REACHES))
    thing = look(cells, slack)
    if thing is None or thing.repeats_already or thing.machine:
        return thing
    # The sparks at a ship's tail never touch it again, and yet they are a part of it.
    if thing.verdict.fate is Fate.DIES and thing.wait <= MANY_FRAMES:
        ahead = look(cells.edited(Edit(erase=thing.pattern.to_cells())), slack + LONGEST_TAIL)
        thing = ahead if ahead and ahead.verdict.fate is Fate.SPACESHIP else thing
    if (
        thing.verdict.fate is Fate.SPACESHIP
        and thing.verdict.ending
        and thing.wait <= (thing.verdict.period or 0)
    ):
        return identified(thing.verdict.ending)
    # What the look has cut out of something larger would tell nothing.
    bounds = thing.pattern.cells.bounds
    return thing if bounds and seen.grown(-2 * rule.radius).covers(bounds) else None


def _thing(
    near: World, point: Point, slack: int, alone: Callable[[Points], Identity], task: Task
) -> Identity | None:
    frames = list_frames(near, LONG_LOOK, task, EXPLOSION)
    small = _nearest_object(near, (FEW_FRAMES, MANY_FRAMES), point, slack, task)
    thing, tried = None, None
    for length in (LONG_LOOK, MANY_FRAMES):
        region = _region(near, frames[: length + 1], point, slack)
        if region is None or (tried is not None and len(region) == len(tried)):
            break
        thing, tried = alone(region), region
        # A glider that a gun has fired is a thing of its own, but the gun's blocks are not.
        if small and small.velocity not in thing.velocities:
            continue
        if thing.repeats_already and sum(number for _, number in thing.verdict.census) > 1:
            periods = [count.object_type.period for count in thing.verdict.census]
            part = _nearest_object(make_world(thing.pattern), (max(2, *periods),), point, slack, task)
            return alone(part.phases[0]) if part else thing
        if thing.repeats_already or thing.machine:
            return thing
    return alone(small.phases[0]) if small else thing


def _surroundings(world: World, point: Point) -> tuple[Cells, Rule, Box]:
    """The cells of a box around the point, also from across a seam, and the rule to judge them by."""
    seamless = world.matrix.wraps and world.population <= MOST_COUNTED_CELLS
    whole = cells_of(unfolded(points_of(world.cells(), True), world.matrix)[0]) if seamless else None
    for reach in REACHES:
        box = Box(*point, 1, 1).grown(reach)
        cells = world.cells(box) if whole is None else whole.within(box)
        if cells.population <= MOST_CELLS:
            break
    return *(as_counted(cells, world.rule) or (cells, world.rule)), box


def _region(world: World, frames: list[Points], point: Point, slack: int) -> Points | None:
    """The cells that have to do with the nearest one in these frames, which may be an oscillator's spark."""
    cells = np.concatenate(frames)
    gaps = np.abs(cells[:, :2] - point).max(axis=1)
    # A cell that is there now comes first, and the lane of a ship that is yet to come does not count.
    present, soon = len(frames[0]), sum(map(len, frames[: MANY_FRAMES + 1]))
    nearest = next((gaps[:count].argmin() for count in (present, soon) if gaps[:count].min() <= slack), None)
    if nearest is None:
        return None
    labels = clusters(cells[:, 0], cells[:, 1], 2 * world.rule.radius)
    region: Points = points_of(world.cells(), with_states=True)[labels[:present] == labels[nearest]]
    return region


def _nearest_object(
    world: World, lengths: tuple[int, ...], point: Point, slack: int, task: Task
) -> PeriodicObject | None:
    """Of those that repeat in the shortest of the looks that finds one."""
    if as_counted(world.cells(), world.rule) is None:
        return None
    for length in lengths:
        near = []
        for group in separate(world, length, task).groups:
            lows, highs = group.bounds[:, 0] - slack, group.bounds[:, 1] + slack
            close = ((lows <= point) & (highs >= point)).all(axis=1)
            near += [group._replace(places=group.places[close])] * bool(close.any())
        objects = [
            PeriodicObject(tuple(shifted(phase, place) for phase in part.phases), part.shift)
            for _, part, places in placed_objects(near, world, task)
            for place in places
        ]
        if objects:
            return min(objects, key=lambda each: distance(each.phases[0], point))
    return None
