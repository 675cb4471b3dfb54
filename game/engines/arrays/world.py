"""The numpy engine's world. It holds only the tiles that have cells, so empty space costs nothing."""

from functools import cached_property
from typing import Self

import numpy as np

from game.base.errors import WorkError
from game.base.jobs import Task
from game.engines.arrays.stepper import Stepper, TileBuffers, surroundings
from game.engines.arrays.tiling import SMALLEST_SHIFT, Key, Tiles, Tiling
from game.engines.options import EngineOptions
from game.engines.world import World
from game.life.cells import Cells, Edit, States
from game.life.geometry import Box
from game.life.memory import MEGABYTE, check_memory
from game.life.pattern import Pattern
from game.life.rules.rule import Rule

# A step holds three generations of tiles, and the keys of those that are due.
STEP_COPIES = 4
# What Python spends on a key in a set. A tile far from others has nine that are due.
DUE_KEY_BYTES = 220


def _tiling_for(cells: Cells, pattern: Pattern, memory_mb: int) -> Tiling:
    """Large tiles are faster, so small ones are used only where scattered cells would fill the memory."""
    usual = Tiling(pattern.matrix, pattern.rule.radius)
    if STEP_COPIES * (cost := usual.cost(cells)) <= memory_mb * MEGABYTE:
        return usual
    small = Tiling(pattern.matrix, pattern.rule.radius, SMALLEST_SHIFT)
    small_cost = small.cost(cells)
    check_memory(min(cost, small_cost), memory_mb)
    return small if 2 * small_cost < cost else usual


class ArrayWorld(World):
    def __init__(
        self, tiling: Tiling, rule: Rule, buffers: TileBuffers, generation: int, options: EngineOptions
    ) -> None:
        super().__init__(rule, tiling.matrix, generation)
        self._tiling, self._buffers, self._options = tiling, buffers, options
        # A cache of tiles and their populations. It is inherited, so only changed tiles are counted again.
        self._counted: tuple[Tiles, dict[Key, int]] = ({}, {})

    @classmethod
    def of(cls, pattern: Pattern, options: EngineOptions) -> Self:
        pattern.rule.check_matrix(pattern.matrix)
        rule, cells = pattern.rule, pattern.to_cells()
        tiling = _tiling_for(cells, pattern, options.memory_mb)
        # Empty tiles need no stepping, unless the rule gives birth in empty space.
        due = tiling.every_key() if rule.fills_space and pattern.matrix.box else set()
        empty = cls(tiling, rule, TileBuffers({}, {}, due, due), pattern.generation, options)
        return empty.edited(Edit(write=cells))

    def _at(self, buffers: TileBuffers, generation: int) -> Self:
        world = type(self)(self._tiling, self.rule, buffers, generation, self._options)
        world._counted = self._counted
        return world

    @property
    def engine(self) -> str:
        return "tiles/numpy" if self.matrix.infinite else "matrix/numpy"

    @property
    def population(self) -> int:
        return sum(self._populations.values())

    @property
    def _populations(self) -> dict[Key, int]:
        tiles, (counted, counts) = self._buffers.tiles, self._counted
        if counted is not tiles:
            counts = {
                key: counts[key] if counted.get(key) is tile else self._count(tile)
                for key, tile in tiles.items()
            }
            self._counted = tiles, counts
        return counts

    def _count(self, tile: bytes) -> int:
        return int(np.count_nonzero(self.rule.living(np.frombuffer(tile, np.uint8))))

    @cached_property
    def bounds(self) -> Box | None:
        keys = [key for key, population in self._populations.items() if population]
        if not keys:
            return None
        rows, columns = ((min(places), max(places)) for places in zip(*keys, strict=True))
        outermost = [key for key in keys if key[0] in rows or key[1] in columns]
        return self.rule.alive(self._tiling.gathered(self._buffers.tiles, outermost)).bounds

    @property
    def nbytes(self) -> int:
        return (len(self._buffers.tiles) + len(self._buffers.earlier) + 1) * self._tiling.tile_bytes

    def advanced(self, generations: int, task: Task | None = None) -> Self:
        try:
            stepper = self._stepper()
            stepper.run(generations, task or Task())
        except MemoryError:
            raise WorkError("The computer has no memory left for this pattern.") from None
        return self._after(stepper)

    def _stepper(self) -> Stepper:
        return Stepper(self._tiling, self.rule, self._buffers, self.generation, self._options.memory_mb)

    def _after(self, stepper: Stepper) -> Self:
        return self._at(stepper.buffers, stepper.generation)

    def edited(self, edit: Edit) -> Self:
        tiling, (old, earlier, due, edited) = self._tiling, self._buffers
        keys = {
            key for cells in (edit.erase, edit.write) if old for key, _ in tiling.split(cells) if key in old
        }
        keys.update(tiling.touching(old, edit.clear) if edit.clear else ())
        cells = tiling.gathered(old, list(keys)).edited(edit) if keys else edit.write
        tiles = {key: tile for key, tile in old.items() if key not in keys} if keys else dict(old)
        for key, tile in tiling.split(self._fitted(cells)):
            tiles[key] = tile
            keys.add(key)
            check_memory(len(tiles) * tiling.tile_bytes, self._options.memory_mb)
        due = set(due)
        for batch in tiling.batches(list(keys)):
            due |= surroundings(tiling, set(batch))
            check_memory(len(tiles) * tiling.tile_bytes + len(due) * DUE_KEY_BYTES, self._options.memory_mb)
        return self._at(TileBuffers(tiles, earlier, due, edited | keys), self.generation)

    def _fitted(self, cells: Cells) -> Cells:
        """Without what lies outside the matrix, or in a state that the rule lacks."""
        inside = self.matrix.clip(cells.bounds) if cells.bounds else None
        if inside != cells.bounds:
            cells = cells.within(inside or Box(0, 0, 0, 0))
        return cells.without_states_from(self.rule.states)

    def window(self, box: Box, zoom: int = 0) -> States:
        tiling, tiles = self._tiling, self._buffers.tiles
        keys = tiling.touching(tiles, box.in_cells(zoom))
        if zoom:
            return tiling.gathered(tiles, keys).window(box, zoom)
        window = np.zeros((box.height, box.width), np.uint8)
        for key in keys:
            whole = tiling.box(key)
            if part := whole.overlap(box):
                window[part.slices_in(box)] = tiling.stacked(tiles, [key])[0][part.slices_in(whole)]
        return window

    def cells(self, box: Box | None = None) -> Cells:
        tiles = self._buffers.tiles
        if box is None:
            return self._tiling.gathered(tiles, list(tiles))
        return self._tiling.gathered(tiles, self._tiling.touching(tiles, box)).within(box)
