"""What a world does not know about its cells: the color each was born in, its age, and the trail it left."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from game.life.cells import BLOCK, NO_CELLS, Cells, Coordinates, States, unique_keys
from game.life.geometry import Box
from game.life.layers import FRESH_TRAIL, OLDEST_AGE

PACKABLE = 1 << 30


class Dye(NamedTuple):
    """An immutable value: blocks as in `Cells`, with two bytes for a cell. Only live cells have a color."""

    keys: Coordinates = NO_CELLS.keys
    colors: States = NO_CELLS.blocks
    wear: States = NO_CELLS.blocks

    @classmethod
    def of(cls, colors: Cells, wear: Cells) -> Dye:
        return cls(wear.keys, np.zeros_like(wear.blocks), wear.blocks).recolored(colors)

    @property
    def nbytes(self) -> int:
        return self.keys.nbytes + self.colors.nbytes + self.wear.nbytes

    def color_cells(self) -> Cells:
        return Cells.from_blocks(self.keys, self.colors)

    def wear_cells(self) -> Cells:
        return Cells(self.keys, self.wear)

    def color_window(self, box: Box) -> States:
        return Cells(self.keys, self.colors).window(box)

    def wear_window(self, box: Box) -> States:
        return self.wear_cells().window(box)

    def after(self, live: Cells, color: int, elapsed: int) -> Dye:
        """Some steps later (0 for an edit), when these cells live. The new ones take the color."""
        keys, old, new = _merged(self.keys, live.keys)
        alive = _spread(live.blocks, new, len(keys)) != 0
        colors, wear = _spread(self.colors, old, len(keys)), _spread(self.wear, old, len(keys))
        # Arithmetic on masks, because numpy does it many times faster than `where` or a table.
        lived = colors != 0
        born, kept = alive > lived, alive & lived
        colors = colors * kept + born * np.uint8(color)
        ages = (np.minimum(wear, OLDEST_AGE - elapsed) + np.uint8(elapsed)) * kept + born
        trails = (wear + np.uint8(elapsed)) * ((wear > OLDEST_AGE) > alive)
        if elapsed:
            trails += (lived > alive) * np.uint8(FRESH_TRAIL)
        wear = ages + trails
        used = wear.reshape(-1, BLOCK * BLOCK).view(np.uint64).any(axis=1)
        return Dye(keys, colors, wear) if used.all() else Dye(keys[used], colors[used], wear[used])

    def recolored(self, colors: Cells) -> Dye:
        """With these cells' states as their colors. They must be alive."""
        keys, old, new = _merged(self.keys, colors.keys)
        written = _spread(colors.blocks, new, len(keys))
        wear = _spread(self.wear, old, len(keys))
        wear[(written != 0) & ((wear == 0) | (wear > OLDEST_AGE))] = 1
        return Dye(keys, np.where(written, written, _spread(self.colors, old, len(keys))), wear)

    def moved(self, dx: int, dy: int) -> Dye:
        return self._changed(lambda layer: layer.moved(dx, dy))

    def within(self, box: Box) -> Dye:
        return self._changed(lambda layer: layer.within(box))

    def without(self, box: Box) -> Dye:
        return self._changed(lambda layer: layer.without(box))

    def _changed(self, change: Callable[[Cells], Cells]) -> Dye:
        return Dye.of(change(self.color_cells()), change(self.wear_cells()))


def _merged(first: Coordinates, second: Coordinates) -> tuple[Coordinates, Coordinates, Coordinates]:
    """The keys of both in order, and where the first's and the second's are among them."""
    both = np.concatenate([first, second])
    if len(both) and np.abs(both).max() < PACKABLE:
        packed = (both[:, 0] << 32) + both[:, 1]
        order = np.argsort(packed, kind="stable")
        fresh = np.ones(len(both), bool)
        fresh[1:] = packed[order[1:]] != packed[order[:-1]]
        index = np.empty(len(both), np.intp)
        index[order] = np.cumsum(fresh) - 1
        keys = both.take(order[fresh], axis=0)
    else:
        keys, index = unique_keys(both)
    return keys, index[: len(first)], index[len(first) :]


def _spread(blocks: States, places: Coordinates, count: int) -> States:
    spread = np.zeros((count, BLOCK, BLOCK), np.uint8)
    spread[places] = blocks
    return spread
