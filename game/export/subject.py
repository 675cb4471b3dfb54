"""What a picture is of, and what comes of it."""

from __future__ import annotations

from typing import NamedTuple

from game.base.numbers import brief
from game.base.text import safe_line
from game.life.cells import States
from game.life.geometry import Box
from game.life.saved_game import Coloring
from game.render.lens import Angle
from game.render.palette import Palette
from game.sim.moment import Moment
from game.sim.picture import picture_of
from game.sim.simulation import Simulation
from game.sim.snapshot import Look


class Subject(NamedTuple):
    """A value, so a worker can draw it while the game goes on."""

    moment: Moment
    name: str
    look: Look
    coloring: Coloring
    palette: Palette
    selection: Box | None = None
    # Where a cube is seen from.
    angle: Angle = Angle()

    @classmethod
    def of(cls, sim: Simulation, palette: Palette, selection: Box | None = None) -> Subject:
        return cls(sim.history.now, sim.name, sim.look, sim.coloring, palette, selection)

    @property
    def title(self) -> str:
        return safe_line(self.name, 200).strip() or "VGALIFE"

    @property
    def caption(self) -> str:
        world = self.moment.world
        counts = f"Generation {brief(world.generation, 27)} · Population {brief(world.population, 27)}"
        parts = counts, f"Rule {world.rule.notation}", world.environment.summary
        return " · ".join(filter(None, parts))

    def inks(self, squares: Box, zoom: int) -> States:
        return picture_of(self.moment, squares, zoom, self.coloring, self.look.color)


class Picture(NamedTuple):
    data: bytes
    # What the player cannot tell from the file's name, such as "one period of 30 generations".
    note: str
