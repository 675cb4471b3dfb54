"""Lets births and deaths take a moment, when the generations come slowly enough to see that."""

from typing import NamedTuple

from game.life.geometry import Box
from game.render.figures import Change
from game.render.style import Inks
from game.sim.simulation import Simulation
from game.ui.context import Context

# In seconds. At a pace that leaves less than the shortest, cells just appear.
SHORTEST, LONGEST = 0.045, 0.2
# The share of the time between two generations in which cells move. For the rest they stand, to be read.
MOVING = 0.8
# The pictures on the way. With few, their tiles are made once and used again.
STAGES = 8


class Shown(NamedTuple):
    generation: int
    squares: Box
    picture: Inks


class Easing:
    """Goes by the pictures that were drawn and the times at which they came, so it suits any board."""

    def __init__(self, context: Context, sim: Simulation) -> None:
        self._context, self._sim = context, sim
        self._generation = sim.generation
        self._shown: Shown | None = None
        self._before: Shown | None = None
        # By the context's clock: when the generation came, and the last update.
        self._came = self._updated = -LONGEST / MOVING
        self._seconds = 0.0

    def update(self) -> None:
        now, generation, shown = self._context.clock, self._sim.generation, self._shown
        if generation != self._generation:
            self._seconds = min(LONGEST, MOVING * (now - self._came))
            single = (
                shown and shown.generation == self._generation and abs(generation - shown.generation) == 1
            )
            self._before = shown if single and self._seconds >= SHORTEST else None
            # The frame that brings a generation is already a part of the way.
            self._generation, self._came = generation, now
        self._updated = now

    @property
    def share(self) -> float:
        """Of the way from the last generation to this one. It is 1 at rest, and under a dialog."""
        context = self._context
        if not self._before or context.settings.calm or context.clock != self._updated:
            return 1
        return min(STAGES, 1 + int(STAGES * (context.clock - self._came) / self._seconds)) / STAGES

    def change_to(self, picture: Inks, squares: Box) -> Change | None:
        """Notes the picture that is about to be drawn, and gives what it is coming from."""
        self._shown, before = Shown(self._sim.generation, squares, picture), self._before
        both = before and before.squares.overlap(squares)
        if not before or not both or self.share == 1 or before.picture.dtype != picture.dtype:
            return None
        earlier = picture.copy()
        earlier[both.slices_in(squares)] = before.picture[both.slices_in(before.squares)]
        return Change(earlier, self.share)
