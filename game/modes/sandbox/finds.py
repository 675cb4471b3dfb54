"""Finds the known things that the player has made, and picks those that are worth naming now."""

from functools import cache
from typing import NamedTuple

import numpy as np

from game.base.jobs import Task
from game.engines.choose import make_world
from game.engines.world import World
from game.judge.apgcode import SYMMETRIES, oriented
from game.judge.census import as_two_state, identify
from game.judge.clusters import Points, cells_of, points_of, sorted_points
from game.judge.objects import FEW_FRAMES, PeriodicObject, find_regions, list_frames
from game.judge.split import split
from game.library import catalog
from game.life.geometry import Box
from game.life.pattern import Pattern
from game.life.rules.lifelike import LIFE
from game.life.rules.rule import Rule
from game.modes.sandbox.machines import machines_in

# A look runs this far ahead. That shows a pentadecathlon, and that a thing will last long enough to be seen.
GENERATIONS = 16
# No look is taken at more.
MOST_CELLS = 6_000
LARGEST_AREA = 400 * 250
# What lies this near the edge of the box may be a part of something that is cut off.
RIM = 2
# A name is told again only after so many seconds, and that of a still life or a blinker never.
QUIET_SECONDS = 20.0
# A machine is followed this long. It counts as working while this share of its cells is where it should be.
MACHINE_GENERATIONS = 128
WORKING_SHARE = 0.8


class Find(NamedTuple):
    name: str
    # What it does, in a child's words.
    habit: str
    # Its cells, where they are in the world at this generation.
    shape: PeriodicObject
    generation: int
    # A gun or a puffer. Its phases are how it would go on alone.
    machine: bool = False

    def box(self, generation: int) -> Box:
        age = generation - self.generation
        if self.machine:
            cells = self.shape.phases[min(max(age, 0), self.shape.period - 1)]
            return Box.spanning(cells.min(axis=0).tolist(), cells.max(axis=0).tolist())
        way = np.rint(age / self.shape.period * np.array(self.shape.shift)).astype(int)
        return Box.spanning(*(self.shape.bounds + way).tolist())

    def stands_in(self, world: World) -> bool:
        age = world.generation - self.generation
        if not self.machine:
            return _share_in(world, self.shape.at(age)) == 1
        # A look may have found it a little ahead.
        if age < 0:
            return age >= -GENERATIONS
        return age < self.shape.period and _share_in(world, self.shape.at(age)) >= WORKING_SHARE


def look(world: World, untouched: World, box: Box, task: Task) -> list[Find]:
    """What is known in the box, and would not be there in the untouched world at the same generation."""
    cells = world.cells(box) if box.area <= LARGEST_AREA and not world.environment.in_force else None
    plain = cells and cells.population <= MOST_CELLS and as_two_state(cells, world.rule)
    if not plain or world.rule.dimensions != 2:
        return []
    rule, generation = plain[1], world.generation
    frames = list_frames(make_world(Pattern(*plain, generation=generation % 2)), GENERATIONS, task)
    task.check()
    # In a gun's stream each glider runs into the lane of the next, so ships get a short look as well.
    ships = [group for group in find_regions(frames[: FEW_FRAMES + 1], rule).groups if group.example.moves]
    by_place: dict[bytes, Find] = {}
    for group in (*ships, *find_regions(frames, rule).groups):
        for part in split(group.example, rule, generation):
            placed = (
                PeriodicObject(tuple(phase + place for phase in part.phases), part.shift)
                for place in group.places
            )
            own = [shape for shape in placed if _share_in(untouched, shape.phases[0]) < 1]
            if own and (name := _name(part, rule, generation)):
                for shape in own:
                    by_place[shape.bounds.tobytes()] = Find(name, _habit(part), shape, generation)
    finds = list(by_place.values())
    for classic, time, points in machines_in(frames, box) if rule == LIFE else ():
        if _share_in(untouched.advanced(time), points) < 1:
            alone = list_frames(make_world(Pattern(cells_of(points))), MACHINE_GENERATIONS, task)
            habit = "It fires" if classic.kind == "Guns" else "It grows"
            find = Find(classic.name, habit, PeriodicObject(tuple(alone)), generation + time, machine=True)
            if find.stands_in(world.advanced(time + GENERATIONS)):
                finds.append(find)
    return [find for find in finds if find.machine or box.grown(-RIM).covers(find.box(generation))]


def _share_in(world: World, points: Points) -> float:
    """How many of the cells are alive there, from 0 to 1."""
    low, high = points.min(axis=0), points.max(axis=0)
    xs, ys = (points - low).T
    return float((world.window(Box.spanning(low.tolist(), high.tolist()))[ys, xs] != 0).mean())


def _name(shape: PeriodicObject, rule: Rule, generation: int) -> str | None:
    """If the judge or the library knows it."""
    known = identify(shape, rule, generation)
    if known.title:
        return known.title
    keys = (_key(oriented(phase, symmetry)) for phase in shape.phases for symmetry in SYMMETRIES)
    return next(filter(None, map(_library_names(rule).get, keys)), None)


def _habit(shape: PeriodicObject) -> str:
    return "It flies" if shape.moves else {1: "It rests", 2: "It blinks"}.get(shape.period, "It pulses")


@cache
def _library_names(rule: Rule) -> dict[bytes, str]:
    patterns = (classic.pattern for classic in catalog.classics())
    return {_key(points_of(pattern.to_cells())): pattern.name for pattern in patterns if pattern.rule == rule}


def _key(points: Points) -> bytes:
    return sorted_points(points - points.min(axis=0)).tobytes()


class Collection:
    """The names that the player has been told in this game."""

    def __init__(self) -> None:
        # When each was last told, in seconds.
        self.told: dict[str, float] = {}
        self._seen: set[tuple[str, Box | int]] = set()

    def tell(self, find: Find, clock: float, edits: int) -> bool:
        """Whether it is worth naming now. If so, it counts as told."""
        # What stands is known again by its place. What flies is news once for each thing the player does.
        key = find.name, edits if find.shape.moves or find.machine else find.box(find.generation)
        lively = find.machine or find.shape.period > 2
        again = lively and key not in self._seen and clock - self.told.get(find.name, 0) >= QUIET_SECONDS
        self._seen.add(key)
        if news := again or find.name not in self.told:
            self.told[find.name] = clock
        return news
