"""Edits of a moment's environment. They are pure, so a worker can make them."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

from game.base.errors import InputError
from game.engines.choose import make_world
from game.engines.options import EngineOptions
from game.life.blocks import uniform_table
from game.life.cells import NO_CELLS, Cells, Edit
from game.life.environment import OPEN, SPRING, Environment
from game.life.geometry import Box, Point
from game.life.matrix import Matrix
from game.sim.editing import NEAR, check_area
from game.sim.moment import Moment

# The side of the largest square that is painted at once.
PAINT_SIDE = 4096

Alteration = Callable[[Environment], Environment]


def altered(moment: Moment, alter: Alteration, color: int, options: EngineOptions) -> Moment:
    """Gives the same moment if nothing changes. Erasing a spring erases its cell. Raises InputError."""
    before = moment.world.environment
    if alter(before) == before:
        return moment
    pattern = moment.world.pattern()
    after = alter(pattern.environment)
    if SPRING in before.layers:
        pattern = replace(pattern, cells=pattern.to_cells().edited(Edit(erase=before.layers[SPRING])))
    return moment.then(make_world(replace(pattern, environment=after), options), color, None)


def painting(places: Cells, kind: int) -> Alteration:
    edit = Edit(erase=places) if kind == OPEN else Edit(write=places.mapped(uniform_table(kind)))
    return lambda environment: replace(environment, ground=environment.ground.edited(edit))


def filling(box: Box, kind: int) -> Alteration:
    if kind == OPEN:
        return lambda environment: replace(environment, ground=environment.ground.without(box))
    _check_near(box)
    check_area(box, "paint", PAINT_SIDE, PAINT_SIDE**2 // 32)
    return painting(Cells.from_array(np.ones((box.height, box.width), np.uint8), box.left, box.top), kind)


def brush_shape(size: int) -> Cells:
    """A round brush of an odd width, around the origin. Up to 3 it is square."""
    ys, xs = np.ogrid[:size, :size]
    reach = size // 2
    return Cells.from_array(4 * ((xs - reach) ** 2 + (ys - reach) ** 2) < size**2, -reach, -reach)


def swept(points: Iterable[Point], size: int, matrix: Matrix) -> Cells:
    """The places in the matrix that a brush covers on its way."""
    path = list(points)
    for point in path:
        _check_near(Box(*point, 1, 1))
    (xs, ys), (across, down, _) = np.array(path, np.int64).T, brush_shape(size).coordinates()
    places = Cells.from_coordinates((xs[:, None] + across).ravel(), (ys[:, None] + down).ravel())
    inside = places.bounds and matrix.clip(places.bounds)
    return places.within(inside) if inside else NO_CELLS


def _check_near(box: Box) -> None:
    if not NEAR.covers(box):
        raise InputError("Ground cannot be painted more than 2^61 cells from the middle.")
