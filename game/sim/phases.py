"""Moves a part of a pattern through time by itself, while the game's generation stays. All of it is pure."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, product
from typing import NamedTuple

from game.base.errors import InputError
from game.base.jobs import Task
from game.engines.choose import make_world
from game.engines.options import EngineOptions
from game.engines.world import World
from game.life.blocks import Block, uniform_table
from game.life.cells import Cells, Edit
from game.life.environment import NO_ENVIRONMENT, SPRING, Environment
from game.life.matrix import INFINITE, Matrix, Topology
from game.life.pattern import Pattern
from game.life.quadtree import Quadtree
from game.life.rules.rule import Rule
from game.sim.editing import NEAR

# The search for a period ends after so many generations, or so many live cells summed over them.
LONGEST_PERIOD = 1024
MOST_WORK = 5_000_000
MOST_CELLS = 100_000
# How far from what a gun has fired its cells of a generation before may lie.
SHOT_REACHES = (1, 2, 3)
MOST_GUN_TRIES = 8
NO_PAST = "Only what repeats, such as a ship, an oscillator or a gun, can go back from here."


class Vacuum(NamedTuple):
    """Where a part evolves with no other cell around it."""

    rule: Rule
    matrix: Matrix
    generation: int
    options: EngineOptions
    environment: Environment = NO_ENVIRONMENT

    @classmethod
    def in_place(cls, world: World, options: EngineOptions) -> Vacuum:
        """With the world's edges and ground. Old age and chance go by the game's own generations."""
        ground = Environment(world.environment.ground, world.environment.zone_rules)
        return cls(world.rule, world.matrix, world.generation, options, ground)

    def opened(self) -> Vacuum:
        """Without ground, and without edges unless the rule needs them."""
        return self._replace(
            matrix=self.matrix if self.rule.fills_space else INFINITE, environment=NO_ENVIRONMENT
        )

    def advanced(self, cells: Quadtree, generations: int, task: Task) -> Quadtree:
        if not self.rule.fills_space:
            return self._run(cells, generations, task)
        # What such a rule makes of empty space is not this part's doing.
        for passed in range(generations):
            if cells.bounds:
                later = self._replace(generation=self.generation + passed)._run(cells, 1, task)
                cells = later.clipped(cells.bounds.grown(self.rule.radius))
        return cells

    def _run(self, cells: Quadtree, generations: int, task: Task) -> Quadtree:
        if cells.bounds is None:
            return cells
        dx, dy = self._offset(cells)
        world = self._world_of(cells.moved(-dx, -dy).simplest()).advanced(generations, task)
        task.check()
        return Quadtree.of(world.pattern().cells).moved(dx, dy)

    def _offset(self, cells: Quadtree) -> tuple[int, int]:
        """Brings cells near the origin, where every engine takes them. It is even, for triangles' sake."""
        if not self.matrix.infinite or self.environment.in_force or cells.bounds is None:
            return 0, 0
        return cells.bounds.left // 2 * 2, cells.bounds.top // 2 * 2

    def _world_of(self, cells: Cells | Quadtree) -> World:
        environment = self.environment
        if springs := environment.layers.get(SPRING):
            others = Quadtree.of(springs).erased(cells).to_cells()
            environment = replace(environment, ground=environment.ground.edited(Edit(erase=others)))
        pattern = Pattern(cells, self.rule, self.matrix, self.generation % 2, environment=environment)
        return make_world(pattern, self.options)

    def before(self, cells: Quadtree, task: Task) -> Quadtree:
        """Cells that turn into these; a gun may fire once more. Raises InputError if they do not repeat."""
        rule, (dx, dy) = self.rule, self.opened()._offset(cells)
        near = cells.moved(-dx, -dy)
        if near.population > MOST_CELLS:
            raise InputError(f"At most {MOST_CELLS:,} cells can go back from where they were taken.")
        if near.bounds and NEAR.covers(near.bounds) and rule.dimensions == 2:
            marks = cells.erased(cells.mapped(rule.living_table))
            for guess in self.opened()._guesses(rule.alive(near.to_cells()), task):
                earlier = self._within_edges(marks.overwritten(Quadtree.of(guess).moved(dx, dy)))
                if earlier and self._leads_to(earlier, cells, rule.phases, task):
                    return earlier
        raise InputError(NO_PAST)

    def _leads_to(self, earlier: Quadtree, cells: Quadtree, generations: int, task: Task) -> bool:
        later = self._plain(self.advanced(earlier, generations, task))
        return later.overwritten(self._plain(cells)) == later

    def _plain(self, cells: Quadtree) -> Quadtree:
        """Without the marks that a ship leaves in LifeHistory, and by which it would never repeat."""
        return cells.mapped(self.rule.living_table).mapped(uniform_table(1)) if self.rule.has_marks else cells

    def _within_edges(self, cells: Quadtree) -> Quadtree | None:
        matrix = self.matrix
        if cells.bounds is None or matrix.clip(cells.bounds) == cells.bounds:
            return cells
        if matrix.box and matrix == Matrix(matrix.width, matrix.height, Topology.TORUS):
            return Block.of(cells).wrapped_into(matrix.box).cells
        return None

    def _guesses(self, start: Cells, task: Task) -> Iterator[Cells]:
        """The last phase of each stretch after which the cells are back: elsewhere, or with a shot fired."""
        world, previous, home, work = self._world_of(start), start, start.bounds, 0
        for age in range(self.rule.phases, LONGEST_PERIOD + 1, self.rule.phases):
            world = world.advanced(self.rule.phases, task)
            task.check()
            task.progress = age / LONGEST_PERIOD
            cells, work = self.rule.alive(world.cells()), work + world.population
            if home is None or cells.bounds is None or work > MOST_WORK:
                return
            if cells.population == start.population and cells.bounds[2:] == home[2:]:
                yield previous.moved(home.left - cells.bounds.left, home.top - cells.bounds.top)
            elif cells.population > start.population and _holds(cells, start):
                # A shot that has not left the gun yet cannot be taken away without breaking that.
                shot = cells.edited(Edit(erase=start))
                cleared = (_cleared_around(previous, shot, reach) for reach in SHOT_REACHES)
                for guess in map(Quadtree.of, chain(cleared, [previous])):
                    if self._leads_to(guess, guess, age, task):
                        yield guess.to_cells()
                work += MOST_WORK // MOST_GUN_TRIES
            previous = cells


def _holds(whole: Cells, part: Cells) -> bool:
    return not part.edited(Edit(erase=whole)).population


def _cleared_around(cells: Cells, others: Cells, reach: int) -> Cells:
    for dx, dy in product(range(-reach, reach + 1), repeat=2):
        cells = cells.edited(Edit(erase=others.moved(dx, dy)))
    return cells


class Phase(NamedTuple):
    """A part at some age. It remembers the earliest that it has been, so any part can go back that far."""

    block: Block
    # In generations, from when it was taken. It may be below 0.
    age: int = 0
    earliest: Phase | None = None

    def moved(self, dx: int, dy: int) -> Phase:
        return Phase(self.block.moved(dx, dy), self.age, self.earliest and self.earliest.moved(dx, dy))

    def stepped(self, way: int, vacuum: Vacuum, task: Task) -> Phase:
        """One on or one back. Under a flashing rule that is two generations, to match the background."""
        age, earliest = self.age + way * vacuum.rule.phases, self.earliest or self
        if age == earliest.age:
            return earliest
        origin = self if way > 0 else earliest
        vacuum = vacuum._replace(generation=vacuum.generation + origin.age)
        if age < earliest.age:
            return Phase(Block.of(vacuum.before(origin.block.cells, task)), age)
        return Phase(Block.of(vacuum.advanced(origin.block.cells, age - origin.age, task)), age, earliest)

    def must_search(self, way: int) -> bool:
        return way < 0 and self.earliest is None
