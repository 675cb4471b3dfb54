"""Groups cells that lie near each other, in time that does not depend on the space between them."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.life.cells import Cells, Coordinates
from game.life.geometry import Box

Labels = NDArray[np.intp]
# One row of (x, y) for each cell. Under a rule whose cells fade, the state follows as a third column.
Points = Coordinates


def points_of(cells: Cells, with_states: bool = False) -> Points:
    return np.stack(cells.coordinates()[: 2 + with_states], axis=1)


def cells_of(points: Points) -> Cells:
    return Cells.from_coordinates(*points.T)


def shifted(points: Points, way: ArrayLike) -> Points:
    """Moved by one (x, y), or by one for each cell. The states stay."""
    moved: Points = points[:, :2] + np.asarray(way)
    return moved if points.shape[1] == 2 else np.column_stack([moved, points[:, 2]])


def from_corner(points: Points) -> Points:
    """Moved so that the lowest x and y are 0."""
    return shifted(points, -points[:, :2].min(axis=0))


def box_of(points: Points) -> Box:
    return Box.spanning(points.min(axis=0)[:2].tolist(), points.max(axis=0)[:2].tolist())


def sorted_points(points: Points) -> Points:
    return points[np.lexsort(points.T)]


def clusters(xs: Coordinates, ys: Coordinates, reach: int) -> Labels:
    """A label from 0 up for each cell. Cells at most `reach` apart on both axes share one."""
    if not len(xs):
        return np.zeros(0, np.intp)
    x, y = _compacted(xs, reach), _compacted(ys, reach)
    width = int(x.max()) + 2 * reach + 2
    keys, index = np.unique(y * width + x, return_inverse=True)
    beside = np.flatnonzero(np.diff(keys) <= reach)
    ones, others = [beside], [beside + 1]
    for row in range(1, reach + 1):
        # The cells between the first and the last in reach are joined to those two along their own row.
        first = np.searchsorted(keys, keys + row * width - reach)
        last = np.searchsorted(keys, keys + row * width + reach, "right") - 1
        found = np.flatnonzero(first <= last)
        ones += [found, found]
        others += [first[found], last[found]]
    return components(len(keys), np.concatenate(ones), np.concatenate(others))[index]


def _compacted(values: Coordinates, reach: int) -> Coordinates:
    """The values moved to start at 0, with gaps wider than `reach` narrowed if the keys might overflow."""
    if int(values.max()) - int(values.min()) < 1 << 30:
        near: Coordinates = values - values.min()
        return near
    distinct, index = np.unique(values, return_inverse=True)
    gaps = np.minimum(np.diff(distinct).view(np.uint64), reach + 1).astype(np.int64)
    return np.concatenate([[0], np.cumsum(gaps)])[index]


def components(count: int, ones: Labels, others: Labels) -> Labels:
    """A label from 0 up for each node of the graph whose edges join `ones[i]` and `others[i]`."""
    roots = np.arange(count)
    while len(ones):
        np.minimum.at(roots, np.maximum(ones, others), np.minimum(ones, others))
        while not np.array_equal(higher := roots[roots], roots):
            roots = higher
        ones, others = roots[ones], roots[others]
        apart = ones != others
        ones, others = ones[apart], others[apart]
    labels: Labels = (np.cumsum(roots == np.arange(count)) - 1)[roots]
    return labels


def members(labels: Labels) -> list[Labels]:
    """For each label, where it occurs, in order."""
    return np.split(np.argsort(labels, kind="stable"), np.cumsum(np.bincount(labels))[:-1])
