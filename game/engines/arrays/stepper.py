"""Steps tiles, and only those near a change.

A tile whose surroundings are as they were two generations ago will be as it was one generation ago. So empty
space, still lifes, blinkers and the flipping background of a B0 rule all cost nothing.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.base.jobs import Task
from game.engines.arrays.tiling import Border, Key, Tiles, Tiling
from game.life.cells import States
from game.life.memory import check_memory
from game.life.rules.rule import Rule

AROUND = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1)]


class TileBuffers(NamedTuple):
    """The tiles of two generations in a row, and which of them the next step must compute."""

    tiles: Tiles
    # The generation before.
    earlier: Tiles
    # The tiles to compute next. All others will be as in `earlier`.
    due: set[Key]
    # The tiles that do not follow from `earlier`, because they were edited.
    edited: set[Key]


def surroundings(tiling: Tiling, keys: set[Key]) -> set[Key]:
    """The tiles that a change anywhere in these can reach in one generation."""
    near = {(row + down, column + across) for row, column in keys for down, across in AROUND}
    if tiling.matrix.wraps:
        borders = filter(None, map(tiling.border, filter(tiling.near_edge, keys)))
        near.update(join.source for border in borders for join in border.joins)
    return near if tiling.matrix.infinite else set(filter(tiling.holds, near))


class Stepper:
    """Steps its own copy of the buffers, so that the world they came from does not change."""

    def __init__(
        self, tiling: Tiling, rule: Rule, buffers: TileBuffers, generation: int, memory_mb: int
    ) -> None:
        self._tiling, self._rule, self._memory_mb = tiling, rule, memory_mb
        self.buffers = buffers._replace(tiles=dict(buffers.tiles), earlier=dict(buffers.earlier))
        self.generation = generation

    def run(self, generations: int, task: Task) -> None:
        """Steps until done or stopped. Once the world repeats itself, whole periods are skipped."""
        start, end = self.generation, self.generation + generations
        checkpoint: Tiles | None = None
        checkpoint_generation = start
        while self.generation < end and self._step(task):
            since = self.generation - checkpoint_generation
            if self._settled:
                self.generation = end - (end - self.generation) % 2
            elif checkpoint is not None and since % self._rule.phases == 0 and self._equals(checkpoint):
                self.generation = end - (end - self.generation) % since
            elif since > max(checkpoint_generation - start, 8):
                # Brent's method: each checkpoint is kept twice as long as the last.
                checkpoint, checkpoint_generation = self._checkpoint(), self.generation
            task.progress = (self.generation - start) / generations

    @property
    def _settled(self) -> bool:
        """Whether every generation from here on is the same as the one two before it."""
        return not self.buffers.due

    def _checkpoint(self) -> Tiles:
        return dict(self.buffers.tiles)

    def _equals(self, other: Tiles) -> bool:
        tiles = self.buffers.tiles
        return all(tiles.get(key) == other.get(key) for key in self.buffers.due) and tiles == other

    def _step(self, task: Task) -> bool:
        """Steps one generation. If the task stops it, it returns False and changes nothing."""
        tiling, (tiles, earlier, due, edited) = self._tiling, self.buffers
        changes: Tiles = {}
        next_due = set(edited)
        for batch in tiling.batches(list(due)):
            if task.stopped:
                return False
            self._step_batch(batch, changes, next_due)
            check_memory((len(tiles) + len(earlier) + len(changes)) * tiling.tile_bytes, self._memory_mb)
        for key, tile in changes.items():
            if tile is tiling.empty:
                del earlier[key]
            else:
                earlier[key] = tile
        self.buffers = TileBuffers(earlier, tiles, next_due, set())
        self.generation += 1
        return True

    def _step_batch(self, keys: Sequence[Key], changes: Tiles, next_due: set[Key]) -> None:
        tiling, (tiles, earlier, _, _) = self._tiling, self.buffers
        borders = [tiling.border(key) if tiling.near_edge(key) else None for key in keys]
        stepped = self._stepped(keys, self._padded(keys, borders))
        for tile, border in zip(stepped, borders, strict=True):
            if border:
                border.trim(tile)
        edges = _changed_edges(stepped != tiling.stacked(earlier, keys), tiling.radius)
        for key, tile, border, edge in zip(keys, stepped, borders, edges, strict=True):
            data = tile.tobytes()
            if data == earlier.get(key, tiling.empty):
                continue
            # A tile that stands still is kept once for both generations.
            changes[key] = (
                tiling.empty if data == tiling.empty else tiles[key] if data == tiles.get(key) else data
            )
            top, bottom, left, right = edge
            rows_near = range(key[0] - top, key[0] + bottom + 1)
            near = [(row, column) for row in rows_near for column in range(key[1] - left, key[1] + right + 1)]
            if border:
                next_due.update(filter(tiling.holds, near), [join.source for join in border.joins])
            else:
                next_due.update(near)

    def _stepped(self, keys: Sequence[Key], padded: States) -> States:
        return self._rule.step(padded, self.generation)

    def _padded(self, keys: Sequence[Key], borders: Sequence[Border | None]) -> States:
        """The tiles with their margins, which show what lies over the matrix's edges too."""
        tiling, tiles = self._tiling, self.buffers.tiles
        side, radius = tiling.side, tiling.radius
        around = [(row + down, column + across) for row, column in keys for down, across in AROUND]
        nine = tiling.stacked(tiles, around).reshape(len(keys), 3, 3, side, side)
        padded = np.empty((len(keys), side + 2 * radius, side + 2 * radius), np.uint8)
        targets = slice(radius), slice(radius, -radius), slice(-radius, None)
        origins = slice(-radius, None), slice(None), slice(radius)
        for row in range(3):
            for column in range(3):
                padded[:, targets[row], targets[column]] = nine[:, row, column, origins[row], origins[column]]
        for block, border in zip(padded.reshape(len(keys), -1), borders, strict=True):
            for source, entries, shown in border.joins if border else ():
                if source in tiles:
                    block[entries] = np.frombuffer(tiles[source], np.uint8).take(shown)
        return padded


def _changed_edges(changed: States, radius: int) -> list[tuple[bool, ...]]:
    """For each tile, whether something changed near its top, bottom, left and right."""
    strips = changed[:, :radius], changed[:, -radius:], changed[:, :, :radius], changed[:, :, -radius:]
    return list(zip(*(strip.any(axis=(1, 2)).tolist() for strip in strips), strict=True))
