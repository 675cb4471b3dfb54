"""A block in hand, which follows the cursor until it is placed."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from game.base.errors import InputError
from game.engines.world import World
from game.life.blocks import Block
from game.life.conversion import switched
from game.life.environment import NO_ENVIRONMENT
from game.life.geometry import Box, Point
from game.life.matrix import Matrix
from game.life.pattern import Pattern
from game.life.quadtree import Quadtree
from game.sim.editing import Change, cells_in
from game.sim.moment import Moment

# What a ghost does to the cells under it.
MODES = {
    "add": "The ghost adds its cells",
    "replace": "The ghost replaces all that is under it",
    "toggle": "The ghost toggles the cells under its own",
}


class Ghost(NamedTuple):
    # With the cursor as its origin.
    block: Block
    # The world when it was taken in hand.
    world: World
    # Where it was picked up, which is cleared when it is placed.
    source: Box | None = None
    # Whether its pattern has an environment, which does not come along.
    leaves_factors: bool = False

    @classmethod
    def of(cls, pattern: Pattern, world: World, box: Box | None = None) -> Ghost:
        """Held by the middle of the box, by default the cells' own, and in the states of the world's rule."""
        if pattern.matrix.depth:
            raise InputError("That pattern is three-dimensional. Open it as a game of its own.")
        cells = switched(replace(pattern, environment=NO_ENVIRONMENT), world.rule).cells
        return cls(Block.of(cells, box).centered(), world, leaves_factors=pattern.environment.in_force)

    def suits(self, world: World) -> bool:
        """Whether it can still be placed after an undo or a change of rule."""
        return world is self.world if self.source else world.rule == self.world.rule

    def at(self, cursor: Point, matrix: Matrix) -> Block:
        """It stops at the matrix's edge, so that no cell is lost."""
        return self.block.moved(*cursor).nudged_into(matrix)


def placing(moment: Moment, block: Block, mode: str, source: Box | None) -> Change:
    if mode == "add":
        return Change(source, write=block.cells, colors=block.colors)
    under = Quadtree.of(cells_in(moment.world, block.box))
    under = under.without(source) if source else under
    if mode == "replace":
        return Change(source, under, block.cells, block.colors)
    return Change(source, block.cells, block.cells.erased(under), block.colors.erased(under))
