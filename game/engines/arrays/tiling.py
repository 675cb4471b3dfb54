"""Cuts a matrix into square tiles, and knows what lies beyond the tiles at its edges."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.life.cells import BLOCK, BLOCK_SHIFT, Cells, Coordinates, States, unique_keys
from game.life.geometry import Box
from game.life.matrix import Matrix, wrap_coordinates

# A tile's (row, column).
Key = tuple[int, int]
# Tiles as bytes of states, row by row. Bytes can be shared between worlds. Empty tiles are left out.
Tiles = dict[Key, bytes]

SMALLEST_SHIFT, USUAL_SHIFT, LARGEST_SHIFT = 4, 6, 10
# Work goes in batches of about this many cells, which fit the processor's cache and keep a stop prompt.
BATCH_CELLS = 1 << 17
CACHED_BORDER_CELLS = 1 << 24
# What Python spends on a tile's key and its entry in a dictionary.
TILE_OVERHEAD = 200


class Join(NamedTuple):
    """Where edges wrap: cells `targets` of a padded tile are copies of cells `origins` of tile `source`."""

    source: Key
    targets: NDArray[np.int32]
    origins: NDArray[np.int32]


class Border(NamedTuple):
    """For a tile whose margin reaches over the edge: the part of it inside the matrix, and its joins."""

    inside: tuple[slice, slice]
    joins: list[Join]

    def trim(self, tile: States) -> None:
        """Empties what lies outside the matrix."""
        rows, columns = self.inside
        tile[: rows.start] = tile[rows.stop :] = 0
        tile[:, : columns.start] = tile[:, columns.stop :] = 0


class Tiling:
    """The grid of tiles for one matrix. A step pads each tile with a margin of `radius` cells."""

    def __init__(self, matrix: Matrix, radius: int, least_shift: int = USUAL_SHIFT) -> None:
        self.matrix = matrix
        self.radius = radius
        self.shift = min(max((4 * radius).bit_length(), least_shift), LARGEST_SHIFT)
        self.side = 1 << self.shift
        self.empty = bytes(self.side**2)
        self.tile_bytes = self.side**2 + TILE_OVERHEAD
        self.batch = max(BATCH_CELLS // self.side**2, 1)
        # Tile (0, 0) starts at the block that holds a bounded matrix's corner, so few tiles cover the matrix.
        self.left, self.top = (-(side // 2) // BLOCK * BLOCK for side in (matrix.width, matrix.height))
        self.border = lru_cache(CACHED_BORDER_CELLS // (self.side + 2 * radius) ** 2)(self._border)
        everything = Box.centered(matrix.width or 1 << 80, matrix.height or 1 << 80)
        whole, inner = self.grid(everything), everything.grown(-radius - self.side)
        self._rows, self._columns = range(whole.top, whole.bottom), range(whole.left, whole.right)
        core = self.grid(inner) if min(inner.width, inner.height) > 0 else Box(0, 0, 0, 0)
        self._inner_rows, self._inner_columns = range(core.top, core.bottom), range(core.left, core.right)

    def box(self, key: Key) -> Box:
        return Box(self.left + key[1] * self.side, self.top + key[0] * self.side, self.side, self.side)

    def grid(self, box: Box) -> Box:
        """The tiles that the box touches."""
        return box.moved(-self.left, -self.top).in_squares(self.shift)

    def holds(self, key: Key) -> bool:
        return key[0] in self._rows and key[1] in self._columns

    def near_edge(self, key: Key) -> bool:
        return key[0] not in self._inner_rows or key[1] not in self._inner_columns

    def every_key(self) -> set[Key]:
        """Only for a bounded matrix."""
        return {(row, column) for row in self._rows for column in self._columns}

    def touching(self, tiles: Tiles, box: Box) -> list[Key]:
        if not box.area:
            return []
        grid = self.grid(box)
        rows, columns = range(grid.top, grid.bottom), range(grid.left, grid.right)
        if grid.area < len(tiles):
            return [(row, column) for row in rows for column in columns if (row, column) in tiles]
        return [key for key in tiles if key[0] in rows and key[1] in columns]

    def batches(self, keys: Sequence[Key]) -> Iterator[Sequence[Key]]:
        return (keys[start : start + self.batch] for start in range(0, len(keys), self.batch))

    def stacked(self, tiles: Mapping[Key, bytes], keys: Sequence[Key]) -> States:
        """These tiles as [tile, y, x]."""
        data = b"".join([tiles.get(key, self.empty) for key in keys])
        return np.frombuffer(data, np.uint8).reshape(-1, self.side, self.side)

    def _places(self, cells: Cells) -> Coordinates:
        """Their blocks' keys, counted from the corner of tile (0, 0)."""
        return cells.keys - np.array([self.top // BLOCK, self.left // BLOCK], np.int64)

    def cost(self, cells: Cells) -> int:
        """The bytes of the tiles that would hold these cells."""
        return len(unique_keys(self._places(cells) >> (self.shift - BLOCK_SHIFT))[0]) * self.tile_bytes

    def split(self, cells: Cells) -> Iterator[tuple[Key, bytes]]:
        """The tiles that hold these cells."""
        across, places = self.side // BLOCK, self._places(cells)
        keys, index = unique_keys(places >> (self.shift - BLOCK_SHIFT))
        order = np.argsort(index, kind="stable")
        firsts = range(0, len(keys), self.batch)
        for first, mine in zip(
            firsts, np.split(order, np.searchsorted(index[order], firsts[1:])), strict=False
        ):
            stack = np.zeros((min(self.batch, len(keys) - first), across, BLOCK, across, BLOCK), np.uint8)
            rows, columns = (places[mine] % across).T
            stack[index[mine] - first, rows, :, columns, :] = cells.blocks[mine]
            for (row, column), tile in zip(keys[first : first + self.batch].tolist(), stack, strict=True):
                yield (row, column), tile.tobytes()

    def gathered(self, tiles: Tiles, keys: Sequence[Key]) -> Cells:
        """The cells of these tiles."""
        across = self.side // BLOCK
        places, blocks = [np.zeros((0, 2), np.int64)], [np.zeros((0, BLOCK), np.uint64)]
        for batch in self.batches(keys):
            # A block's row is one 64-bit word.
            words = self.stacked(tiles, batch).view(np.uint64).reshape(-1, across, BLOCK, across)
            index, rows, columns = np.nonzero(np.bitwise_or.reduce(words, axis=2))
            places.append(np.array(batch, np.int64)[index] * across + np.stack([rows, columns], axis=1))
            blocks.append(words[index, rows, :, columns])
        place = np.concatenate(places) + np.array([self.top, self.left]) // BLOCK
        order = np.lexsort((place[:, 1], place[:, 0]))
        ordered = np.ascontiguousarray(np.concatenate(blocks)[order])
        return Cells(place[order], ordered.view(np.uint8).reshape(-1, BLOCK, BLOCK))

    def _border(self, key: Key) -> Border | None:
        box = self.box(key)
        padded, inside = box.grown(self.radius), self.matrix.clip(box)
        known = self.matrix.clip(padded)
        if inside is None or known is None or known == padded:
            return None
        if not self.matrix.wraps:
            return Border(inside.slices_in(box), [])
        wanted = np.zeros((padded.height, padded.width), bool)
        wanted[inside.grown(self.radius).slices_in(padded)] = True
        wanted[known.slices_in(padded)] = False
        targets = np.flatnonzero(wanted)
        xs, ys = wrap_coordinates(
            self.matrix, targets % padded.width + padded.left, targets // padded.width + padded.top
        )
        (rows, y), (columns, x) = np.divmod(ys - self.top, self.side), np.divmod(xs - self.left, self.side)
        sources, index = unique_keys(np.stack([rows, columns], axis=1))
        targets32, origins = targets.astype(np.int32), (y * self.side + x).astype(np.int32)
        joins = [
            Join((row, column), targets32[index == number], origins[index == number])
            for number, (row, column) in enumerate(sources.tolist())
        ]
        return Border(inside.slices_in(box), joins)
