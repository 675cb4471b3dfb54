"""One generation as the player sees it."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from game.base.errors import WorkError
from game.engines.world import World
from game.life.cells import NO_CELLS, Cells, Edit
from game.life.environment import SPRING, WALL, Environment
from game.life.geometry import Box
from game.life.layers import Layers
from game.life.rules.rule import Tint
from game.life.saved_game import Coloring
from game.sim.dye import Dye

# With more room and more life than this only the cells in view are dyed, so that colors never set the pace.
LARGEST_DYED_MATRIX = 1 << 21
MOST_DYED_CELLS = 1 << 15
LARGEST_COMPARED = 1 << 20
# The birth color that the editor's cursor leaves.
WHITE = 15
ONLY_WHITE = (np.arange(256) == WHITE).astype(np.uint8)
ONLY_STATE_1 = (np.arange(256) == 1).astype(np.uint8)


class Moment(NamedTuple):
    world: World
    dye: Dye = Dye()

    @property
    def generation(self) -> int:
        return self.world.generation

    @property
    def nbytes(self) -> int:
        return self.world.nbytes + self.dye.nbytes

    def layers(self, box: Box, zoom: int = 0, coloring: Coloring = "birth") -> Layers:
        """Shaped as `World.window`, and with only what that coloring shows."""
        states, environment = self.world.window(box, zoom), self.world.environment
        births = wear = None
        if not zoom and self.world.rule.legend[1].color is Tint.BIRTH:
            births = None if coloring == "age" else self.dye.color_window(box)
            wear = None if coloring == "birth" else self.dye.wear_window(box)
        layers = Layers(states, births, wear, zoomed_out=zoom > 0)
        return _on_ground(layers, environment, box, zoom) if len(environment.ground.keys) else layers

    def then(self, world: World, color: int, view: Box | None) -> Moment:
        """A later or an edited world, whose new cells take the color."""
        elapsed = int(world.generation != self.generation)
        return Moment(world, self.dye.after(_dyed_cells(world, view), color, elapsed))

    def edited(self, edit: Edit, color: int, view: Box | None) -> Moment:
        """This very moment if the edit is seen to change nothing, so that it costs no undo step."""
        world = self.world.edited(edit)
        if world.population == self.world.population and _changes_nothing(edit, self.world, world):
            return self
        # A cell that is written over a cleared one is a new cell.
        return Moment(self.world, self.dye.without(edit.clear) if edit.clear else self.dye).then(
            world, color, view
        )

    def whitened(self, cells: Cells) -> Moment:
        """This very moment if none of those cells is alive and of another color."""
        if cells.bounds is None or self.world.rule.has_marks:
            return self
        crossed = cells.points() & live_cells(self.world, cells.bounds).points()
        white = self.dye.color_cells().within(cells.bounds).mapped(ONLY_WHITE).points()
        if crossed <= white:
            return self
        return Moment(self.world, self.dye.recolored(Cells.from_points(crossed, WHITE)))


def _on_ground(layers: Layers, environment: Environment, box: Box, zoom: int) -> Layers:
    """Close up, walls and springs hide the cells and trails on them."""
    if zoom:
        ground = np.zeros_like(layers.states)
        for kind, places in environment.layers.items():
            ground[(ground == 0) & (places.window(box, zoom) != 0)] = kind
        return layers._replace(backdrop=ground)
    ground = environment.ground.window(box)
    uncovered = (ground != WALL) & (ground != SPRING)
    wear = None if layers.wear is None else layers.wear * uncovered
    return Layers(layers.states * uncovered, layers.births, wear, ground)


def _changes_nothing(edit: Edit, before: World, after: World) -> bool:
    boxes = [box for box in (edit.clear, edit.erase.bounds, edit.write.bounds) if box]
    return all(
        box.area <= LARGEST_COMPARED and np.array_equal(before.window(box), after.window(box))
        for box in boxes
    )


def dyed_whole(world: World) -> bool:
    area = world.matrix.width * world.matrix.height
    return 0 < area <= LARGEST_DYED_MATRIX or world.population <= MOST_DYED_CELLS


def live_cells(world: World, box: Box | None) -> Cells:
    """The cells that show a birth color. None of them, if they are too far out to spell out."""
    try:
        cells = world.cells(box)
    except WorkError:
        return NO_CELLS
    return cells if world.rule.states == 2 else cells.mapped(ONLY_STATE_1)


def _dyed_cells(world: World, view: Box | None) -> Cells:
    if dyed_whole(world):
        return live_cells(world, None)
    return live_cells(world, view) if view else NO_CELLS
