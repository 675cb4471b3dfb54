"""Where the action is: the part of a world worth looking at, without the ships that have left it."""

import numpy as np
from numpy.typing import NDArray

from game.base.errors import WorkError
from game.engines.world import World
from game.life.cells import Cells, Coordinates
from game.life.geometry import Box

# Up to this many cells are looked at one by one. Larger worlds are judged by their density.
MOST_CELLS = 12_000
# How far the common ships move in this many generations: gliders, then the light to heavy spaceships.
SHIP_PERIOD = 4
SHIP_MOVES = ((1, 1), (1, -1), (-1, 1), (-1, -1), (2, 0), (-2, 0), (0, 2), (0, -2))
# Cells beyond an empty ring this wide are outliers, unless they are many.
LEAST_GAP = 48
MOST_OUTLIERS = 0.3
MAP_SIDE = 256
THIN_EDGE = 0.02


def action_box(world: World) -> Box | None:
    bounds = world.bounds
    if bounds is None:
        return None
    try:
        if world.population <= MOST_CELLS:
            return _core_of(*_cells_without_ships(world))
    except WorkError:
        pass  # The cells are too far out to list.
    return _dense_part(world, bounds)


def _cells_without_ships(world: World) -> tuple[Coordinates, Coordinates]:
    """The cells that are no part of a common ship, or all of them if there are only ships."""
    cells = world.cells()
    xs, ys, _ = cells.coordinates()
    later = _surroundings(world.advanced(SHIP_PERIOD).cells())
    now = _surroundings(cells)
    moving = np.zeros(len(xs), bool)
    for dx, dy in SHIP_MOVES:
        moving |= np.isin(now + _place(np.array([dx]), np.array([dy])), later)
    standing = ~moving | np.isin(now, later)
    return (xs[standing], ys[standing]) if standing.any() else (xs, ys)


def _place(xs: Coordinates, ys: Coordinates) -> Coordinates:
    """A hash of each place that adds as places do."""
    return xs * 0x1E3779B97F4A7C15 + ys * 0x42B2AE3D27D4EB4F


def _surroundings(cells: Cells) -> Coordinates:
    """For each cell, its place plus a code for the 5x5 around it."""
    xs, ys, _ = cells.coordinates()
    places = _place(xs, ys)
    if not len(places):
        return places
    known = np.sort(places)
    dy, dx = np.mgrid[-2:3, -2:3].reshape(2, -1)
    around = places[:, None] + _place(dx, dy)
    alive = known[np.searchsorted(known, around) % len(known)] == around
    return np.asarray(places + alive @ (1 << np.arange(25)))


def _core_of(xs: Coordinates, ys: Coordinates) -> Box:
    distances = np.maximum(np.abs(xs - np.median(xs)), np.abs(ys - np.median(ys)))
    ordered = np.sort(distances)
    gaps = np.flatnonzero(np.diff(ordered) > np.maximum(LEAST_GAP, ordered[:-1]))
    gaps = gaps[gaps >= len(ordered) * (1 - MOST_OUTLIERS)]
    near = distances <= ordered[gaps[0] if len(gaps) else -1]
    xs, ys = xs[near], ys[near]
    return Box.spanning((int(xs.min()), int(ys.min())), (int(xs.max()), int(ys.max())))


def _dense_part(world: World, bounds: Box) -> Box:
    """Trims sparse edges repeatedly, for as long as that halves the area."""
    box = bounds
    while True:
        zoom = max(1, (max(box.width, box.height) // MAP_SIDE).bit_length())
        squares = box.in_squares(zoom)
        weights = world.window(squares, zoom).astype(np.int64) ** 2
        (left, right), (top, bottom) = _heavy_span(weights.sum(axis=0)), _heavy_span(weights.sum(axis=1))
        heavy = Box.spanning((left, top), (right, bottom)).moved(squares.left, squares.top)
        trimmed = heavy.grown(1).in_cells(zoom).overlap(box)
        if trimmed is None or 2 * trimmed.area > box.area:
            return box
        box = trimmed


def _heavy_span(weights: NDArray[np.int64]) -> tuple[int, int]:
    running = np.cumsum(weights)
    first, last = np.searchsorted(running, [running[-1] * THIN_EDGE, running[-1] * (1 - THIN_EDGE)])
    return int(first), int(last)
