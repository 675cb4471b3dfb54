"""Worlds of one bit a cell that the C core steps: a bounded matrix, or tiles for the infinite one."""

from __future__ import annotations

from game.base.errors import WorkError
from game.base.jobs import Task
from game.engines.world import World
from game.life.cells import Cells, Edit, States
from game.life.geometry import Box
from game.life.matrix import LARGEST_SIDE, Matrix
from game.life.pattern import Pattern
from game.life.rules.rule import Rule
from game.native.bitmap import Bitmap
from game.native.library import Kernel
from game.native.store import BitStore, counting

# What a world costs beside its cells.
OBJECT_BYTES = 600


def runs_rule(rule: Rule) -> bool:
    return counting(rule, 0) is not None


def runs_matrix(matrix: Matrix) -> bool:
    """Any but a strip, which is bounded one way only."""
    return matrix.infinite or (0 < matrix.width <= LARGEST_SIDE and 0 < matrix.height <= LARGEST_SIDE)


class BitWorld(World):
    """Its cells are a bitmap that never changes. The store that computed them goes on to the next world.

    So stepping the newest world again loads nothing, and what had fallen asleep stays asleep.
    """

    def __init__(
        self, bitmap: Bitmap, rule: Rule, matrix: Matrix, generation: int, kernel: Kernel, memory_mb: int
    ) -> None:
        super().__init__(rule, matrix, generation)
        self._bitmap = bitmap
        self._kernel = kernel
        self._memory_mb = memory_mb
        # One store or none. Popping is atomic, so two threads never get the same one.
        self._stores: list[BitStore] = []

    @classmethod
    def from_pattern(cls, pattern: Pattern, kernel: Kernel, memory_mb: int) -> BitWorld:
        """For a rule and a matrix that `runs_rule` and `runs_matrix` accept."""
        bitmap = _clipped(Bitmap.from_cells(_two_states(pattern.spelled())), pattern.matrix)
        return cls(bitmap, pattern.rule, pattern.matrix, pattern.generation, kernel, memory_mb)

    def _with(self, bitmap: Bitmap, generation: int) -> BitWorld:
        return BitWorld(bitmap, self.rule, self.matrix, generation, self._kernel, self._memory_mb)

    @property
    def engine(self) -> str:
        return f"{'tiles' if self.matrix.infinite else 'matrix'}/{self._kernel}"

    @property
    def population(self) -> int:
        return self._bitmap.population

    @property
    def bounds(self) -> Box | None:
        return self._bitmap.bounds

    @property
    def nbytes(self) -> int:
        return self._bitmap.nbytes + OBJECT_BYTES

    def advanced(self, generations: int, task: Task | None = None) -> BitWorld:
        if generations <= 0 or (task and task.stopped):
            return self
        try:
            store = self._take_store()
            done = store.run(generations, task)
            world = self._with(store.bitmap(), self.generation + done)
        except MemoryError:
            raise WorkError(
                f"The pattern ran out of memory: the engine may use {self._memory_mb:,} MB. "
                "Allow it more with --memory."
            ) from None
        if not store.spent:
            world._stores.append(store)
        return world

    def _take_store(self) -> BitStore:
        try:
            return self._stores.pop()
        except IndexError:
            rule = counting(self.rule, self.generation % 2)
        if rule is None:
            raise ValueError(f"{self.rule} does not count neighbors")
        return BitStore(self._bitmap, self.matrix, rule, self._kernel, self._memory_mb << 20)

    def rest(self) -> None:
        self._stores.clear()

    def edited(self, edit: Edit) -> BitWorld:
        # From here on this world is most likely history, which should not hold a store.
        self.rest()
        bitmap = self._bitmap.edited(edit._replace(write=_two_states(edit.write)))
        return self._with(_clipped(bitmap, self.matrix), self.generation)

    def window(self, box: Box, zoom: int = 0) -> States:
        return self._bitmap.window(box, zoom)

    def cells(self, box: Box | None = None) -> Cells:
        try:
            return (self._bitmap.within(box) if box else self._bitmap).cells()
        except MemoryError:
            raise WorkError("The pattern has too many cells to list in this computer's memory.") from None


def _clipped(bitmap: Bitmap, matrix: Matrix) -> Bitmap:
    return bitmap.within(matrix.box) if matrix.box else bitmap


def _two_states(cells: Cells) -> Cells:
    """Without the states that the rule lacks, as in the numpy engine."""
    if cells.blocks.max(initial=0) <= 1:
        return cells
    return Cells.from_blocks(cells.keys, cells.blocks * (cells.blocks == 1))
