"""Draws a cube of inks as pixels: far walls, shadows, the blocks from back to front, and the frame."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from math import ceil, cos, radians, sin, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.life.cube import Place
from game.render import inks
from game.render.color import RGB, mix
from game.render.meter import LAMPS, Levels
from game.render.style import Inks

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
# Each is the bytes red, green, blue and one unused.
Pixels = NDArray[np.uint32]

BLOCK_SHARE = 0.9
# Far cells fade toward the background, in this many steps and by this much at most.
HAZE_STEPS = 10
HAZE = 0.68
# Cells off the plane being edited take one more step.
OFF_PLANE_HAZE = 0.72
# The way to the light: right, down and away.
LIGHT = (-0.37, -0.8, -0.47)
MOST_WALL_LINES = 8
# The pacer's longest bar, as a share of the cube's side.
LONGEST_BAR = 0.14
# Past this many pixels of blocks in a picture it is drawn coarser, so that it still turns smoothly.
PIXEL_BUDGET = 3_500_000
PIXELS_AT_ONCE = 200_000


class Angle(NamedTuple):
    """In degrees. At 0, 0 the planes face the viewer. A positive pitch looks down on the top."""

    yaw: float = 32.0
    pitch: float = 22.0

    def turned(self, yaw: float, pitch: float) -> Angle:
        return Angle((self.yaw + yaw) % 360, min(max(self.pitch + pitch, -90), 90))

    def axes(self) -> Floats:
        """A row for each of x, y and z: how far a step along it goes right, down and away."""
        yaw, pitch = radians(self.yaw), radians(self.pitch)
        around = np.array([[cos(yaw), 0, -sin(yaw)], [0, 1, 0], [sin(yaw), 0, cos(yaw)]])
        over = np.array([[1, 0, 0], [0, cos(pitch), sin(pitch)], [0, -sin(pitch), cos(pitch)]])
        return np.asarray(around @ over)


class Stencil(NamedTuple):
    """A shape as pixels around its center, and which part of the shape each belongs to."""

    xs: Indices
    ys: Indices
    parts: Indices


# The parts of a block: its faces across x, y and z are 0, 1 and 2.
RIM = 3
SMALLEST_RIMMED = 7


class Projection:
    """From places in the cube to pixels. It is parallel, so every cell has the same shape."""

    def __init__(self, side: int, angle: Angle, size: tuple[int, int], zoom: float) -> None:
        """At zoom 1 the cube fits in the picture whichever way it is turned."""
        self.side, self.axes = side, angle.axes()
        # Pixels to a cell's side.
        self.cell = zoom * 0.98 * min(size) / (side * sqrt(3))
        # For each axis, whether it leads away from the viewer.
        self.receding: list[bool] = (self.axes[:, 2] > 0).tolist()

    def seen(self, places: ArrayLike) -> Floats:
        """Pixels right of and below the cube's middle, and the depth from -1 (nearest) to 1."""
        turned = (np.asarray(places) - self.side / 2) @ self.axes
        deepest = self.side / 2 * np.abs(self.axes[:, 2]).sum()
        return np.asarray(turned * (self.cell, self.cell, 1 / deepest))

    def block(self, share: float) -> Stencil:
        """A block that fills this share of a cell's side: the faces that are turned to the viewer."""
        edge = self.cell * share
        faces = [self._face(axis, edge, -0.5 if self.receding[axis] else 0.5) for axis in range(3)]
        xs, ys, parts = (np.concatenate(column) for column in zip(*faces, strict=True))
        return Stencil(xs, ys, parts) if len(xs) else dot(1)

    def tile(self) -> Stencil:
        """A cell's shadow on the floor."""
        face = self._face(1, self.cell + 0.5, 0)
        return face._replace(parts=np.zeros_like(face.parts))

    def _face(self, axis: int, edge: float, offset: float) -> Stencil:
        (ax, ay), (bx, by) = np.delete(self.axes[:, :2], axis, axis=0) * edge
        area, reach = ax * by - ay * bx, int(edge * 0.87) + 1
        if abs(area) < 1e-3:
            return dot(0)
        span, middle = np.arange(-reach, reach + 1), self.axes[axis, :2] * edge * offset
        # Off the lattice a little, so that no pixel lies exactly on a line between two faces.
        x, y = span[None, :] - middle[0] + 0.013, span[:, None] - middle[1] + 0.007
        # How many pixels each point lies inside the face's nearest edge.
        inside = abs(area) * np.minimum(
            (0.5 - np.abs(x * by - y * bx) / abs(area)) / np.hypot(bx, by),
            (0.5 - np.abs(y * ax - x * ay) / abs(area)) / np.hypot(ax, ay),
        )
        rows, columns = np.nonzero(inside >= 0)
        rim = 0 if edge < SMALLEST_RIMMED else max(0.6, edge / 45)
        return Stencil(span[columns], span[rows], np.where(inside[rows, columns] < rim, RIM, axis))


def dot(pixels: int) -> Stencil:
    ys, xs = np.indices((pixels, pixels)).reshape(2, -1) - pixels // 2
    return Stencil(xs, ys, np.zeros_like(xs))


class View(NamedTuple):
    angle: Angle = Angle()
    zoom: float = 1.0
    walls: bool = True
    # In the editor. Its plane stands out.
    cursor: Place | None = None
    # For the pacer: a bar for each slice across x, y and z.
    meters: tuple[Levels, ...] = ()
    mark: RGB = (255, 255, 85)
    lamps: Sequence[RGB] = ()


def coarseness(population: int, side: int, size: tuple[int, int], zoom: float) -> int:
    """How many screen pixels to make of each one drawn. What is zoomed out of sight costs nothing."""
    cell = Projection(side, Angle(), size, min(zoom, 2)).cell * sqrt(max(zoom / 2, 1))
    return max(1, min(ceil(sqrt(1.3 * population * cell**2 / PIXEL_BUDGET)), int(cell / 2)))


def render(cube: Inks, colors: Sequence[RGB], size: tuple[int, int], view: View) -> Pixels:
    """`cube` is inks as [z, y, x]. The result is [y, x]: the middle of `size`, perhaps narrower."""
    projection = Projection(len(cube), view.angle, size, view.zoom)
    ground, ink = colors[inks.DEAD], colors[inks.WHITE]
    width = projection.cell * projection.side * (sqrt(2) + 2 * LONGEST_BAR * bool(view.meters))
    bitmap = _Bitmap(projection, (min(size[0], int(width) + 16), size[1]), ground)
    trails = cube - np.uint8(inks.TRAIL.start) < len(inks.TRAIL)
    alive = (cube != inks.DEAD) > trails
    _draw_floor(bitmap, alive, mix(ground, ink, 0.09))
    if view.walls:
        _draw_walls(bitmap, mix(ground, ink, 0.13))
    _draw_box(bitmap, (0, 0, 0), (projection.side,) * 3, mix(ground, ink, 0.3), near=False)
    if view.cursor:
        _draw_plane(bitmap, view.cursor[2], mix(ground, view.mark, 0.6))
    shades = shades_of(colors, projection)
    block = projection.block(BLOCK_SHARE)
    _draw_cells(bitmap, cube, trails, dot(max(1, int(projection.cell / 4))), shades, haze=0)
    _draw_cells(bitmap, cube, alive, block, shades, haze=HAZE_STEPS if view.cursor else None)
    if view.cursor:
        # The plane being edited shows through whatever is in front of it.
        on_plane = np.arange(projection.side)[:, None, None] == view.cursor[2]
        _draw_cells(bitmap, cube, alive & on_plane, block, shades, haze=0)
    _draw_box(bitmap, (0, 0, 0), (projection.side,) * 3, mix(ground, ink, 0.5), near=True)
    for axis, bars in enumerate(view.meters):
        _draw_meter(bitmap, axis, bars, view.lamps)
    if view.cursor:
        _draw_box(bitmap, view.cursor, (1, 1, 1), view.mark, near=True)
    return bitmap.pixels


def shades_of(colors: Sequence[RGB], projection: Projection) -> Pixels:
    """The pixel for each [ink, step of haze, part of a block]."""
    normals = projection.axes * np.where(projection.receding, -1, 1)[:, None]
    light = np.append(0.7 + 0.42 * (normals @ LIGHT), 0.34).clip(0.34, 1)
    haze = np.append(HAZE * np.linspace(0, 1, HAZE_STEPS) ** 1.5, OFF_PLANE_HAZE)[:, None, None]
    # A little white on every face, or the darkest colors would have no shape.
    lit = (0.92 * np.array(colors)[:, None, None, :] + 20) * light[:, None]
    return _packed(lit * (1 - haze) + np.array(colors[inks.DEAD]) * haze)


def _packed(colors: ArrayLike) -> Pixels:
    rgb = np.asarray(colors)
    whole = np.full((*rgb.shape[:-1], 4), 255, np.uint8)
    whole[..., :3] = rgb
    return whole.view(np.uint32)[..., 0]


class _Bitmap:
    """Pixels with a margin, so that a block at the edge needs no clipping."""

    def __init__(self, projection: Projection, size: tuple[int, int], ground: RGB) -> None:
        self.projection, self._reach = projection, int(projection.cell) + 3
        self._half = np.array(size) / 2 + self._reach
        margin = 2 * self._reach + 1
        self._whole = np.full((size[1] + 2 * margin, size[0] + 2 * margin), _packed(ground))
        self._middle = np.array(size) // 2 + margin
        self.pixels = self._whole[margin:-margin, margin:-margin]
        self._pen = dot(1 + min(size) // 900)

    def stamp(self, seen: Floats, stencil: Stencil, paints: Pixels, chosen: Indices | None = None) -> None:
        """The stencil at each point, later ones on top, in its row of `paints` or else the first."""
        shown = np.flatnonzero((np.abs(seen[:, 0]) < self._half[0]) & (np.abs(seen[:, 1]) < self._half[1]))
        xs, ys = (np.rint(seen[shown, axis]).astype(np.intp) + self._middle[axis] for axis in (0, 1))
        width, flat = self._whole.shape[1], self._whole.reshape(-1)
        centers, offsets = ys * width + xs, stencil.ys * width + stencil.xs
        rows = np.zeros_like(shown) if chosen is None else chosen[shown]
        batch = max(1, PIXELS_AT_ONCE // max(1, len(offsets)))
        for first in range(0, len(shown), batch):
            part = slice(first, first + batch)
            values = paints[rows[part]].take(stencil.parts, axis=1)
            flat[(centers[part, None] + offsets).ravel()] = values.ravel()

    def lines(self, ends: ArrayLike, color: RGB, pen: Stencil | None = None) -> None:
        """Between pairs of places in the cube."""
        seen = self.projection.seen(np.reshape(ends, (-1, 2, 3)))[..., :2]
        if len(seen):
            start, way = seen[:, :1], seen[:, 1:] - seen[:, :1]
            shares = np.linspace(0, 1, int(np.abs(way).max()) + 2)[:, None]
            self.stamp((start + way * shares).reshape(-1, 2), pen or self._pen, _packed([[color]]))


def _draw_cells(
    bitmap: _Bitmap, cube: Inks, cells: NDArray[np.bool_], stencil: Stencil, shades: Pixels, haze: int | None
) -> None:
    """In a lattice, going along each axis toward the viewer draws every block after those that it hides."""
    projection = bitmap.projection
    order = tuple(slice(None, None, -1 if receding else 1) for receding in reversed(projection.receding))
    found = np.unravel_index(np.flatnonzero(cells[order]), cube.shape)
    z, y, x = (np.arange(projection.side)[way][at] for way, at in zip(order, found, strict=True))
    seen = projection.seen(np.stack([x, y, z], axis=1) + 0.5)
    steps = ((seen[:, 2] + 1) * (HAZE_STEPS / 2)).astype(np.intp) if haze is None else haze
    bitmap.stamp(
        seen, stencil, shades.reshape(-1, 4), cube[z, y, x].astype(np.intp) * (HAZE_STEPS + 1) + steps
    )


def _from_axis(axis: int, *along: int) -> tuple[int, ...]:
    """As x, y and z, a place that is given along this axis and then the next two."""
    return along[3 - axis :] + along[: 3 - axis]


def _far_wall(projection: Projection, axis: int) -> int:
    return projection.side if projection.receding[axis] else 0


def _draw_floor(bitmap: _Bitmap, alive: NDArray[np.bool_], color: RGB) -> None:
    """Shadows tell how far back a cell is, which a parallel projection does not."""
    z, x = np.nonzero(alive.any(axis=1))
    places = np.stack([x + 0.5, np.full(len(x), _far_wall(bitmap.projection, 1)), z + 0.5], axis=1)
    bitmap.stamp(bitmap.projection.seen(places), bitmap.projection.tile(), _packed([[color]]))


def _draw_walls(bitmap: _Bitmap, color: RGB) -> None:
    side = bitmap.projection.side
    spacing = next(
        (cells for cells in range(ceil(side / MOST_WALL_LINES), side // 2) if side % cells == 0), 4
    )
    ends = []
    for axis, turn, at in product(range(3), (1, -1), range(spacing, side, spacing)):
        wall = _far_wall(bitmap.projection, axis)
        ends.append([_from_axis(axis, wall, *(at, end)[::turn]) for end in (0, side)])
    bitmap.lines(ends, color, dot(1))


def _draw_box(bitmap: _Bitmap, corner: Place, size: Sequence[int], color: RGB, near: bool) -> None:
    """The three edges that meet at its farthest corner, or the nine others."""
    far = [int(receding) for receding in bitmap.projection.receding]
    ends = [
        [_from_axis(axis, end, first, second) for end in (0, 1)]
        for axis, first, second in product(range(3), (0, 1), (0, 1))
        if near != ((first, second) == (far[(axis + 1) % 3], far[(axis + 2) % 3]))
    ]
    bitmap.lines(np.array(ends) * size + corner, color)


def _draw_plane(bitmap: _Bitmap, z: int, color: RGB) -> None:
    side = bitmap.projection.side
    corners = np.array([(0, 0, z + 0.5), (side, 0, z + 0.5), (side, side, z + 0.5), (0, side, z + 0.5)])
    bitmap.lines(np.stack([corners, np.roll(corners, 1, axis=0)], axis=1), color)


def _draw_meter(bitmap: _Bitmap, axis: int, bars: Levels, colors: Sequence[RGB]) -> None:
    """The bars stand out from an edge of the cube's outline, where no cell hides them."""
    side, outward = bitmap.projection.side, (axis + 1) % 3
    for lamp, color in enumerate(colors, 1):
        if len(places := np.flatnonzero(bars >= lamp)):
            ends = np.zeros((len(places), 2, 3)) + [_far_wall(bitmap.projection, other) for other in range(3)]
            reach = side * (1 + LONGEST_BAR * lamp / LAMPS)
            ends[:, :, outward] = side - reach if bitmap.projection.receding[outward] else reach
            ends[:, :, axis] = places[:, None] + np.array([0.2, 0.8])
            bitmap.lines(ends, color, dot(3))
