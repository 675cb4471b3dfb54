"""The interface that every engine implements."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import NamedTuple

from game.base.jobs import Task
from game.life.cells import Cells, Edit, States
from game.life.environment import NO_ENVIRONMENT
from game.life.geometry import Box
from game.life.matrix import Matrix
from game.life.pattern import Pattern
from game.life.quadtree import Quadtree
from game.life.rules.rule import Rule


class Traits(NamedTuple):
    """What callers may ask about the engine that steps a world."""

    # One long advance costs far less than many short ones, as in HashLife.
    leaps: bool = False
    # The C core steps it.
    native: bool = False


class World(ABC):
    """One generation of a pattern. A value: stepping and editing give new worlds.

    One thread may read a world while another advances it. It knows no colors, files or history.
    """

    traits = Traits()
    # Without the cells' ages, which `pattern` adds.
    environment = NO_ENVIRONMENT

    def __init__(self, rule: Rule, matrix: Matrix, generation: int) -> None:
        self.rule = rule
        self.matrix = matrix
        self.generation = generation

    @property
    @abstractmethod
    def engine(self) -> str:
        """The store and its kernel, such as `matrix/avx2`. It is only for display: code asks `traits`."""

    @property
    @abstractmethod
    def population(self) -> int:
        """How many cells are alive."""

    @property
    @abstractmethod
    def bounds(self) -> Box | None:
        """The smallest box around the live cells, or None if there are none."""

    @property
    @abstractmethod
    def nbytes(self) -> int:
        """About how much memory it costs to keep this world."""

    @abstractmethod
    def advanced(self, generations: int, task: Task | None = None) -> World:
        """The world that many generations on, or as far as it got when the task was stopped.

        Raises WorkError when memory runs out; this world stays good.
        """

    @abstractmethod
    def edited(self, edit: Edit) -> World:
        """The world with the edit made. Whatever falls outside the matrix is left out."""

    def with_tree(self, tree: Quadtree) -> World | None:
        """A world of these cells that shares this one's HashLife store, or None if there is no store."""
        return None

    @abstractmethod
    def window(self, box: Box, zoom: int = 0) -> States:
        """As `Cells.window`: states at zoom 0, else densities for a box of squares of 2**zoom cells."""

    @abstractmethod
    def cells(self, box: Box | None = None) -> Cells:
        """The cells in the box, or all. Raises WorkError if they are too many or too far out to list."""

    def free_working_memory(self) -> None:  # noqa: B027
        """Frees the memory that only makes the next step from this world faster."""

    def pattern(self) -> Pattern:
        return Pattern(self.cells(), self.rule, self.matrix, self.generation)


class WrapperWorld(World):
    """A world that holds another, has its traits, and leaves all reading and editing to it."""

    def __init__(self, inner: World) -> None:
        super().__init__(inner.rule, inner.matrix, inner.generation)
        self._inner, self.traits = inner, inner.traits

    @abstractmethod
    def _around(self, inner: World) -> World:
        """A wrapper like this one, around another world."""

    def edited(self, edit: Edit) -> World:
        return self._around(self._inner.edited(edit))

    def with_tree(self, tree: Quadtree) -> World | None:
        inner = self._inner.with_tree(tree)
        return self._around(inner) if inner else None

    @property
    def engine(self) -> str:
        return self._inner.engine

    @property
    def population(self) -> int:
        return self._inner.population

    @property
    def bounds(self) -> Box | None:
        return self._inner.bounds

    @property
    def nbytes(self) -> int:
        return self._inner.nbytes

    def window(self, box: Box, zoom: int = 0) -> States:
        return self._inner.window(box, zoom)

    def cells(self, box: Box | None = None) -> Cells:
        return self._inner.cells(box)

    def pattern(self) -> Pattern:
        return self._inner.pattern()

    def free_working_memory(self) -> None:
        self._inner.free_working_memory()
