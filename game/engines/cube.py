"""The engine for a wrapping cube: a byte for each cell, stepped whole."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from game.base.errors import InputError, WorkError
from game.base.jobs import Task
from game.engines.options import EngineOptions
from game.engines.world import World
from game.life.cells import Cells, Edit, States
from game.life.cube import cube_matrix, stacked, unstacked
from game.life.geometry import Box
from game.life.pattern import Pattern
from game.life.rules.rule import Rule

# A step holds about this many arrays of the cube's size at once.
ARRAYS_IN_A_STEP = 8


class CubeWorld(World):
    """`states` is [z, y, x]. Methods that take a box see the cube's planes, one below the other."""

    engine = "cube/numpy"

    def __init__(
        self, states: States, rule: Rule, generation: int, options: EngineOptions, period: int = 0
    ) -> None:
        super().__init__(rule, cube_matrix(len(states)), generation)
        self.states = states
        self._options = options
        # The cube's period, or 0 while none is known.
        self._period = period

    @classmethod
    def of(cls, pattern: Pattern, options: EngineOptions) -> CubeWorld:
        """Raises InputError unless both the rule and the matrix are a cube's."""
        pattern.rule.check_matrix(pattern.matrix)
        if pattern.environment.in_force:
            raise InputError("Environmental factors work only in a flat matrix, not in a cube.")
        states = np.minimum(unstacked(pattern.to_cells(), pattern.matrix.depth), 1)
        return cls(states, pattern.rule, pattern.generation, options)

    @cached_property
    def population(self) -> int:
        return int(np.count_nonzero(self.states))

    @property
    def bounds(self) -> Box | None:
        return self._stack.bounds

    @property
    def nbytes(self) -> int:
        return 2 * self.states.nbytes

    @cached_property
    def _stack(self) -> Cells:
        return stacked(self.states)

    def advanced(self, generations: int, task: Task | None = None) -> CubeWorld:
        """Brent's method notices when the cube repeats, and whole periods are then skipped."""
        if generations and ARRAYS_IN_A_STEP * self.states.nbytes > self._options.memory_mb << 20:
            raise WorkError(
                f"The {self.matrix.name} cube needs more memory than the cap of {self._options.memory_mb} MB."
            )
        task = task or Task()
        states, period, done = self.states, self._period, 0
        mark, marked = states.tobytes(), 0
        while not task.stopped:
            if period:
                done += (generations - done) // period * period
            if done == generations:
                break
            states, done = self.rule.step(_wrapped(states), 0), done + 1
            task.progress = done / generations
            if not period:
                now = states.tobytes()
                if now == mark:
                    period = done - marked
                elif done > 2 * marked:
                    mark, marked = now, done
        return CubeWorld(states, self.rule, self.generation + done, self._options, period)

    def edited(self, edit: Edit) -> CubeWorld:
        pattern = Pattern(self._stack.edited(edit), self.rule, self.matrix, self.generation)
        return CubeWorld.of(pattern, self._options)

    def window(self, box: Box, zoom: int = 0) -> States:
        if box == self.matrix.box and not zoom:
            return self.states.reshape(box.height, box.width).copy()
        return self._stack.window(box, zoom)

    def cells(self, box: Box | None = None) -> Cells:
        return self._stack.within(box) if box else self._stack


def _wrapped(states: States) -> States:
    """With a margin of the cells at the opposite walls. `np.pad` takes longer than a small cube's step."""
    padded = np.empty([side + 2 for side in states.shape], np.uint8)
    padded[1:-1, 1:-1, 1:-1] = states
    padded[:, :, 0], padded[:, :, -1] = padded[:, :, -2], padded[:, :, 1]
    padded[:, 0], padded[:, -1] = padded[:, -2], padded[:, 1]
    padded[0], padded[-1] = padded[-2], padded[1]
    return padded
