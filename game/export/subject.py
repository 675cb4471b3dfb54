"""What an exported picture shows: the game at one moment, and which of its cells."""

from __future__ import annotations

from typing import NamedTuple

from game.base.numbers import brief
from game.base.text import safe_line
from game.engines.world import World
from game.export.enlarger import Enlarger
from game.life.geometry import Box
from game.life.saved_game import Coloring
from game.render.cube import Angle
from game.render.lattice import lattice_of, narrowed, span_of
from game.render.palette import Palette
from game.render.style import Inks, Style, game_style
from game.sim.moment import Moment
from game.sim.simulation import Simulation
from game.sim.snapshot import Look

BLANK = Box.centered(32, 24)
# In a larger matrix a small pattern would be a speck, so the picture closes in on it.
LARGEST_WHOLE_MATRIX = 256
_LEAST_MARGIN = 3
_MOST_MARKS_SOUGHT = 100_000


LARGEST_SCALE = 32
# Where a rule has icons, its cells have one of these sizes, which their pictures fill.
ICON_SCALES = (32, 16, 8)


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
    icons: bool = True
    # For a GIF: generations a second, and pixels a cell. With 0, the pattern decides.
    speed: int = 0
    cell_size: int = 0

    @classmethod
    def of(
        cls, sim: Simulation, palette: Palette, selection: Box | None = None, icons: bool = True
    ) -> Subject:
        return cls(sim.history.now, sim.name, sim.look, sim.coloring, palette, selection, icons=icons)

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
        return game_style(self.palette, self.moment.world.rule, self.look, self.coloring, self.icons)

    @property
    def hexagonal(self) -> bool:
        return self.moment.world.rule.hexagonal

    def enlarger(self, squares: Box, side: int) -> Enlarger:
        """For a picture of those squares. With no cell size, its longer side is about so many pixels."""
        style, span = self.style, span_of(squares, self.hexagonal)
        scale = max(1, min(LARGEST_SCALE, side // max(span.width, span.height)))
        if style.icons and not self.hexagonal:
            scale = next((size for size in ICON_SCALES if size <= scale), scale)
        return Enlarger(style, lattice_of(self.cell_size or scale, self.hexagonal))

    def pixels(self, enlarger: Enlarger, window: Box, zoom: int) -> Inks:
        """A rectangle of the enlarger's lattice. Hexagons fill its corners, as far as there are any."""
        squares = enlarger.lattice.cells_in(window)
        if self.hexagonal and (
            cells := self.selection or self.moment.world.matrix.clip(squares.in_cells(zoom))
        ):
            squares = cells.in_squares(zoom).overlap(squares) or squares
        return enlarger.pixels(self.inks(squares, zoom), squares, window)

    def inks(self, squares: Box, zoom: int) -> Inks:
        return self.style.inks_of(self.moment.layers(squares, zoom, self.coloring))


class Picture(NamedTuple):
    data: bytes
    # What the player cannot tell from the file's name, such as "one period of 30 generations".
    note: str


def frame_of(subject: Subject, fills_corners: bool = False) -> Box:
    """The selection, or else the matrix, or else the pattern with some room around it."""
    world = subject.moment.world
    if chosen := subject.selection or whole_matrix(world):
        return chosen
    return in_matrix(world, roomy(snug(world, extent(world)) if fills_corners else extent(world)))


def whole_matrix(world: World) -> Box | None:
    box = world.matrix.box
    return box if box and max(box.width, box.height) <= LARGEST_WHOLE_MATRIX else None


def in_matrix(world: World, box: Box) -> Box:
    return world.matrix.clip(box) or box


def extent(world: World) -> Box:
    """The box around all that shows, with LifeHistory's marks and the painted ground."""
    marked = world.rule.has_marks and world.population <= _MOST_MARKS_SOUGHT
    return world.environment.around(world.cells().bounds if marked else world.bounds) or BLANK


def snug(world: World, box: Box) -> Box:
    """For a picture that fills its corners: without the room that hexagons leave empty beside them."""
    return narrowed(box, world.window, 0) if world.rule.hexagonal and not world.environment.in_force else box


def roomy(box: Box) -> Box:
    return box.grown(max(_LEAST_MARGIN, max(box.width, box.height) // 40))


def zoom_to_fit(box: Box, most_squares: int) -> int:
    """The least zoom at which the box is at most about that many squares a side."""
    return ((max(box.width, box.height) - 1) // most_squares).bit_length()


def scale_note(zoom: int) -> str:
    return f"a dot is {brief(1 << zoom)}x{brief(1 << zoom)} cells" if zoom else ""
