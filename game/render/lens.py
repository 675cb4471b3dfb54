"""How a cube is seen. The projection is parallel, so every cell has the same shape on the screen."""

from __future__ import annotations

from math import cos, radians, sin, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]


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


class Lens:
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
