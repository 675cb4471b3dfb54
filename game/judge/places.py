"""Where in a world the objects of its census are."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from game.base.jobs import Task
from game.engines.choose import make_world
from game.engines.world import World
from game.judge.census import ATTEMPTS, as_counted, identify, separate
from game.judge.clusters import Points, box_of, clusters, shifted
from game.judge.objects import MANY_FRAMES, ObjectGroup, PeriodicObject
from game.judge.split import split
from game.judge.verdict import Count, ObjectType
from game.life.geometry import Box
from game.life.matrix import Matrix, wrap_coordinates
from game.life.pattern import Pattern


class Places(NamedTuple):
    world: World
    # In reading order.
    boxes: list[Box]


def placed_objects(
    groups: Iterable[ObjectGroup], world: World, task: Task
) -> Iterator[tuple[ObjectType, PeriodicObject, Points]]:
    """Each object of the groups, and the places to which its copies are moved."""
    for group in groups:
        task.check()
        for part in split(group.example, world.rule, world.generation):
            yield identify(part, world.rule, world.generation), part, group.places


def places_of(wanted: Count, world: World, task: Task, may_wait: bool = False) -> Places:
    """With `may_wait`, it is in a later generation if some cannot be told from their neighbors before."""
    plain = as_counted(world.cells(), world.rule)
    assert plain, "Only a world with a census has objects."
    start = make_world(Pattern(*plain, world.matrix, world.generation % 2))
    code, best, wait = wanted.object_type.apgcode, list[Box](), 0
    for length, delay in (*ATTEMPTS, (max(3 * MANY_FRAMES, wanted.object_type.period), 0)):
        if len(best) >= wanted.number or (delay and not may_wait):
            continue
        later = start.advanced(delay, task)
        found = separate(later, length, task)
        boxes = [
            _box(part, place, world.matrix)
            for object_type, part, places in placed_objects(found.groups, later, task)
            if object_type.apgcode == code
            for place in places
        ]
        if code.startswith("ov_") and not boxes and len(found.others):
            # It stands for all that could not be told apart.
            boxes = [box_of(found.others)]
        if len(boxes) > len(best):
            best, wait = boxes, delay
    return Places(world.advanced(wait, task), sorted(best, key=lambda box: (box.top, box.left)))


def _box(part: PeriodicObject, place: Points, matrix: Matrix) -> Box:
    cells = shifted(part.phases[0] if part.moves else np.concatenate(part.phases), place)
    if not matrix.wraps:
        return box_of(cells)
    # It may have been found in a copy of the matrix. Across a seam, its larger piece stands for it.
    whole, (xs, ys) = box_of(cells), wrap_coordinates(matrix, cells[:, 0], cells[:, 1])
    pieces = clusters(xs, ys, max(whole.width, whole.height))
    return box_of(np.stack([xs, ys], axis=1)[pieces == np.bincount(pieces).argmax()])
