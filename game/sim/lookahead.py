"""What an edit would lead to, worked out on worlds of its own so that the game's are left alone."""

from bisect import bisect_left
from dataclasses import replace
from typing import NamedTuple

from game.base.jobs import Task
from game.engines.choose import make_world
from game.engines.options import EngineOptions
from game.engines.world import World
from game.life.cells import NO_CELLS, Cells, Edit
from game.life.geometry import Box
from game.life.quadtree import Quadtree
from game.life.saved_game import FIRST_COLOR
from game.sim.editing import NEAR, Change, changed
from game.sim.moment import Moment

# In generations. A glider flies a hundred cells in that time.
TRAIL_LENGTH = 400
# Live cells, summed over the generations of a trail, and times the generations of a leap.
MOST_TRAIL_WORK = 2_000_000
MOST_LEAP_WORK = 200_000_000
# Pictures reach so many cells beyond the edit.
REACH = 2048


class Lookahead(NamedTuple):
    # The world with the edit made, with its cells erased but none written, and with the written ones alone.
    whole: World
    others: World
    written: World
    box: Box

    @classmethod
    def of(cls, world: World, change: Change, box: Box, options: EngineOptions) -> "Lookahead":
        pattern = world.pattern()
        before = Moment(make_world(pattern, options))
        whole, others = (
            changed(before, edit, FIRST_COLOR, None, options).world
            for edit in (change, change._replace(write=NO_CELLS))
        )
        written = make_world(replace(pattern, cells=Quadtree.of(change.write).simplest()), options)
        return cls(whole, others, written, box.grown(REACH))

    def _seen(self, world: World) -> Cells:
        return world.rule.alive(world.cells(self.box)) if NEAR.covers(self.box) else NO_CELLS

    def trail(self, task: Task) -> Cells:
        """Every place near the edit that is alive at some time in the next generations."""
        world, trail, work = self.whole, NO_CELLS, 0
        for _ in range(TRAIL_LENGTH):
            if not world.population or (work := work + world.population) > MOST_TRAIL_WORK:
                break
            world = _later(world, 1, task)
            trail = trail.edited(Edit(write=self._seen(world)))
        return trail

    def affordable(self, generations: int) -> int:
        """As many of them as can be looked ahead in a moment."""
        return min(generations, MOST_LEAP_WORK // (self.whole.population + 1000))

    def cells_after(self, generations: int, task: Task) -> Cells:
        return self._seen(_later(self.whole, generations, task))

    @property
    def can_meet(self) -> bool:
        """Whether there are two parties, of which each would evolve alone as it does far from the other."""
        plain = not self.whole.environment.in_force and not self.whole.rule.fills_space
        return plain and bool(self.others.population and self.written.population)

    def meeting(self, generations: int, task: Task) -> int | None:
        """When the written cells and the others first disturb each other, if within so many generations."""

        def disturbed(age: int) -> bool:
            whole, others, written = (
                Quadtree.of(_later(world, age, task).pattern().cells).mapped(world.rule.living_table)
                for world in (self.whole, self.others, self.written)
            )
            return whole != others.overwritten(written)

        # By doubling, since both may die out later whether they have met or not.
        age = 1
        while not disturbed(min(age, generations)):
            if age >= generations:
                return None
            age *= 2
        return self.whole.generation + bisect_left(
            range(min(age, generations)), True, age // 2, key=disturbed
        )


def _later(world: World, generations: int, task: Task) -> World:
    later = world.advanced(generations, task)
    task.check()
    return later
