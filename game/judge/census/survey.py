"""Finds, names and counts the objects in a world."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from game.base.errors import WorkError
from game.base.jobs import Task
from game.engines.choose import make_world
from game.engines.world import World
from game.judge.census.apgcode import apgcode
from game.judge.census.names import NAMES
from game.judge.census.seams import near_rim, unfolded
from game.judge.census.split import split
from game.judge.clusters import Points, cells_of, members
from game.judge.film import LONG_FILM, SHORT_FILM, Herd, film, regions
from game.judge.orbit import Orbit
from game.judge.verdict import Census, Count, Species
from game.life.cells import Cells
from game.life.geometry import Box, Point
from game.life.pattern import Pattern
from game.life.rules.history import LIFE_HISTORY, WALL
from game.life.rules.lifelike import LIFE
from game.life.rules.rule import Rule

MOST_PICTURES = 60
MOST_COUNTED_CELLS = 200_000
# Pointing looks this far around the pointer, unless the cells there are too many.
POINTING_REACH = 24
MOST_POINTING_CELLS = 400


class Survey(NamedTuple):
    herds: list[Herd]
    # The cells that belong to nothing that repeated.
    others: Points


class PresentCensus(NamedTuple):
    census: Census
    # How many cells belong to no object.
    changing: int = 0
    # Why nothing could be counted.
    refusal: str = ""


class Sighting(NamedTuple):
    species: Species
    box: Box


def two_state(cells: Cells, rule: Rule) -> tuple[Cells, Rule] | None:
    """The cells and rule to judge by, or None. LifeHistory is Conway's rule, unless it has walls."""
    if rule == LIFE_HISTORY and not (cells.blocks == WALL).any():
        return rule.alive(cells).mapped(np.array([0, *[1] * WALL], np.uint8)), LIFE
    return None if rule.states > 2 or rule.fills_space else (cells, rule)


def survey(world: World, generations: int, task: Task) -> Survey:
    """What repeats by itself within that many generations. An object across a seam is found once."""
    frames = film(world, generations, task)
    spread, sources = unfolded(frames[0], world.matrix)
    found = regions([spread, *(unfolded(frame, world.matrix)[0] for frame in frames[1:])], world.rule)
    claimed = np.zeros(len(frames[0]), bool)
    if not world.matrix.wraps:
        claimed = np.isin(found.labels, [label for herd in found.herds for label in herd.labels])
        return Survey(found.herds, frames[0][~claimed])
    cut = near_rim(spread, world.matrix, 2 * world.rule.radius)
    cells_in, herds = members(found.labels), []
    for herd in found.herds:
        kept = []
        for index, label in enumerate(herd.labels):
            own = sources[cells_in[label]]
            if not (cut[cells_in[label]].any() or claimed[own].any() or len(set(own)) < len(own)):
                claimed[own] = True
                kept.append(index)
        if kept:
            herds.append(Herd(herd.orbit, herd.places[kept], herd.labels[kept]))
    return Survey(herds, frames[0][~claimed])


def identify(orbit: Orbit, rule: Rule, generation: int) -> Species:
    # Under a flashing background, only even generations show an object as it is.
    phases = orbit.phases[generation % rule.phases :: rule.phases]
    code = apgcode(orbit, phases, rule)
    short, long = sorted(map(abs, orbit.shift))
    corner = orbit.hull[0]
    pictures = tuple(cells_of(phase - corner) for phase in orbit.phases[:MOST_PICTURES])
    return Species(NAMES.get(code, code), code, orbit.period, (long, short), pictures)


def count(herds: Iterable[Herd], rule: Rule, generation: int, task: Task) -> Census:
    """The commonest first, and of equals the first in the alphabet."""
    numbers: Counter[str] = Counter()
    examples: dict[str, Species] = {}
    known: dict[bytes, Species] = {}
    for herd in herds:
        task.check()
        for part in split(herd.orbit, rule, generation):
            shape = part.phases[0] - part.phases[0].min(axis=0)
            key = shape[np.lexsort(shape.T)].tobytes()
            species = known[key] = known.get(key) or identify(part, rule, generation)
            examples.setdefault(species.name, species)
            numbers[species.name] += len(herd.places)
    return tuple(
        Count(examples[name], numbers[name]) for name in sorted(numbers, key=lambda n: (-numbers[n], n))
    )


def census_now(world: World, task: Task) -> PresentCensus:
    """The objects that stand clear of the action in a world that need not have settled."""
    if world.environment.in_force:
        return PresentCensus((), refusal="Environmental factors allow no census.")
    if world.population > MOST_COUNTED_CELLS:
        return PresentCensus((), refusal=f"More than {MOST_COUNTED_CELLS:,} cells are too many to count.")
    try:
        plain = two_state(world.cells(), world.rule)
        if plain is None:
            return PresentCensus((), refusal="Only two-state rules have a census.")
        world = make_world(Pattern(*plain, world.matrix, world.generation % 2))
        found = survey(world, SHORT_FILM, task)
        if len(found.others):
            found = min(found, survey(world, LONG_FILM, task), key=lambda attempt: len(attempt.others))
    except WorkError as error:
        return PresentCensus((), refusal=str(error))
    return PresentCensus(count(found.herds, world.rule, world.generation, task), len(found.others))


def object_at(world: World, point: Point) -> Sighting | None:
    """The object on or beside a cell, if it repeats soon. It is quick enough to follow a pointer."""
    spot = Box(*point, 1, 1)
    if world.environment.in_force or not world.window(spot.grown(1)).any():
        return None
    plain = two_state(world.cells(spot.grown(POINTING_REACH)), world.rule)
    if plain is None or plain[0].population > MOST_POINTING_CELLS:
        return None
    nearby, rule = make_world(Pattern(*plain, generation=world.generation % 2)), plain[1]
    for generations in (SHORT_FILM, LONG_FILM):
        sightings = []
        for herd in regions(film(nearby, generations, Task()), rule).herds:
            for place in herd.places:
                if _distance(herd.orbit.phases[0] + place, point) <= 1:
                    parts = split(herd.orbit, rule, nearby.generation)
                    sightings += [(_distance(part.phases[0] + place, point), part, place) for part in parts]
        if sightings:
            _, part, place = min(sightings, key=lambda sighting: sighting[0])
            box = Box.spanning(*(tuple(corner) for corner in (part.hull + place).tolist()))
            return Sighting(identify(part, rule, nearby.generation), box)
    return None


def _distance(points: Points, point: Point) -> int:
    return int(np.abs(points - point).max(axis=1).min())
