"""What an exported picture shows, and the file that comes of it."""

from __future__ import annotations

from typing import NamedTuple

from game.base.numbers import brief
from game.base.text import safe_line
from game.life.geometry import Box
from game.life.saved_game import Coloring
from game.render.lens import Angle
from game.render.palette import Palette
from game.render.style import Inks, Style, game_style
from game.sim.moment import Moment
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

    @property
    def style(self) -> Style:
        return game_style(self.palette, self.moment.world.rule, self.look, self.coloring)

    def inks(self, squares: Box, zoom: int) -> Inks:
        return self.style.inks_of(self.moment.layers(squares, zoom, self.coloring))


class Picture(NamedTuple):
    data: bytes
    # What the player cannot tell from the file's name, such as "one period of 30 generations".
    note: str
