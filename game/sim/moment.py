"""One generation as the player sees it: a world, with the colors, ages and trails of its cells."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from game.base.errors import WorkError
from game.engines.world import World
from game.life.cells import BLOCK, NO_CELLS, Cells, Coordinates, Edit, States, unique_keys
from game.life.environment import SPRING, WALL, Environment
from game.life.geometry import Box
from game.life.layers import FRESH_TRAIL, OLDEST_AGE, Layers
from game.life.rules.rule import Tint
from game.life.saved_game import Coloring

PACKABLE = 1 << 30
# Past both limits only the cells in view are colored, so that colors never set the pace.
LARGEST_COLORED_MATRIX = 1 << 21
MOST_COLORED_CELLS = 1 << 15
LARGEST_COMPARED = 1 << 20
# The birth color that the editor's cursor leaves.
WHITE = 15
ONLY_WHITE = (np.arange(256) == WHITE).astype(np.uint8)
ONLY_STATE_1 = (np.arange(256) == 1).astype(np.uint8)


class CellColors(NamedTuple):
    """Each live cell's birth color, and each cell's age or trail. Immutable, and in blocks as `Cells` is."""

    keys: Coordinates = NO_CELLS.keys
    colors: States = NO_CELLS.blocks
    wear: States = NO_CELLS.blocks

    @classmethod
    def of(cls, colors: Cells, wear: Cells) -> CellColors:
        return cls(wear.keys, np.zeros_like(wear.blocks), wear.blocks).recolored(colors)

    @property
    def nbytes(self) -> int:
        return self.keys.nbytes + self.colors.nbytes + self.wear.nbytes

    def color_cells(self) -> Cells:
        return Cells.from_blocks(self.keys, self.colors)

    def wear_cells(self) -> Cells:
        return Cells(self.keys, self.wear)

    def color_window(self, box: Box) -> States:
        return Cells(self.keys, self.colors).window(box)

    def wear_window(self, box: Box) -> States:
        return self.wear_cells().window(box)

    def after(self, live: Cells, color: int, elapsed: int) -> CellColors:
        """Some steps later (0 for an edit), when these cells live. The new ones take the color."""
        keys, old, new = _merged(self.keys, live.keys)
        alive = _spread(live.blocks, new, len(keys)) != 0
        colors, wear = _spread(self.colors, old, len(keys)), _spread(self.wear, old, len(keys))
        # Arithmetic on masks, because numpy does it many times faster than `where` or a table.
        lived = colors != 0
        born, kept = alive > lived, alive & lived
        colors = colors * kept + born * np.uint8(color)
        ages = (np.minimum(wear, OLDEST_AGE - elapsed) + np.uint8(elapsed)) * kept + born
        trails = (wear + np.uint8(elapsed)) * ((wear > OLDEST_AGE) > alive)
        if elapsed:
            trails += (lived > alive) * np.uint8(FRESH_TRAIL)
        wear = ages + trails
        used = wear.reshape(-1, BLOCK * BLOCK).view(np.uint64).any(axis=1)
        return (
            CellColors(keys, colors, wear) if used.all() else CellColors(keys[used], colors[used], wear[used])
        )

    def recolored(self, colors: Cells) -> CellColors:
        """With these cells' states as their colors. They must be alive."""
        keys, old, new = _merged(self.keys, colors.keys)
        written = _spread(colors.blocks, new, len(keys))
        wear = _spread(self.wear, old, len(keys))
        wear[(written != 0) & ((wear == 0) | (wear > OLDEST_AGE))] = 1
        return CellColors(keys, np.where(written, written, _spread(self.colors, old, len(keys))), wear)

    def moved(self, dx: int, dy: int) -> CellColors:
        return self._changed(lambda layer: layer.moved(dx, dy))

    def within(self, box: Box) -> CellColors:
        return self._changed(lambda layer: layer.within(box))

    def without(self, box: Box) -> CellColors:
        return self._changed(lambda layer: layer.without(box))

    def _changed(self, change: Callable[[Cells], Cells]) -> CellColors:
        return CellColors.of(change(self.color_cells()), change(self.wear_cells()))


def _merged(first: Coordinates, second: Coordinates) -> tuple[Coordinates, Coordinates, Coordinates]:
    """The keys of both in order, and where the first's and the second's are among them."""
    both = np.concatenate([first, second])
    if len(both) and np.abs(both).max() < PACKABLE:
        packed = (both[:, 0] << 32) + both[:, 1]
        order = np.argsort(packed, kind="stable")
        fresh = np.ones(len(both), bool)
        fresh[1:] = packed[order[1:]] != packed[order[:-1]]
        index = np.empty(len(both), np.intp)
        index[order] = np.cumsum(fresh) - 1
        keys = both.take(order[fresh], axis=0)
    else:
        keys, index = unique_keys(both)
    return keys, index[: len(first)], index[len(first) :]


def _spread(blocks: States, places: Coordinates, count: int) -> States:
    spread = np.zeros((count, BLOCK, BLOCK), np.uint8)
    spread[places] = blocks
    return spread


class Moment(NamedTuple):
    world: World
    cell_colors: CellColors = CellColors()

    @property
    def generation(self) -> int:
        return self.world.generation

    @property
    def nbytes(self) -> int:
        return self.world.nbytes + self.cell_colors.nbytes

    def layers(self, box: Box, zoom: int = 0, coloring: Coloring = "birth") -> Layers:
        """Shaped as `World.window`, and with only what that coloring shows."""
        states, environment = self.world.window(box, zoom), self.world.environment
        births = wear = None
        if not zoom and self.world.rule.legend[1].color is Tint.BIRTH:
            births = None if coloring == "age" else self.cell_colors.color_window(box)
            wear = None if coloring == "birth" else self.cell_colors.wear_window(box)
        layers = Layers(states, births, wear, zoomed_out=zoom > 0)
        return _on_ground(layers, environment, box, zoom) if len(environment.ground.keys) else layers

    def then(self, world: World, color: int, view: Box | None) -> Moment:
        """A later or an edited world, whose new cells take the color."""
        elapsed = int(world.generation != self.generation)
        return Moment(world, self.cell_colors.after(_colored_cells(world, view), color, elapsed))

    def edited(self, edit: Edit, color: int, view: Box | None) -> Moment:
        """Gives the same moment if the edit is seen to change nothing, so that it costs no undo step."""
        world = self.world.edited(edit)
        if world.population == self.world.population and _changes_nothing(edit, self.world, world):
            return self
        # A cell that is written over a cleared one is a new cell.
        return Moment(
            self.world, self.cell_colors.without(edit.clear) if edit.clear else self.cell_colors
        ).then(world, color, view)

    def whitened(self, cells: Cells) -> Moment:
        """Gives the same moment if none of those cells is alive and of another color."""
        if cells.bounds is None or self.world.rule.has_marks:
            return self
        crossed = cells.points() & live_cells(self.world, cells.bounds).points()
        white = self.cell_colors.color_cells().within(cells.bounds).mapped(ONLY_WHITE).points()
        if crossed <= white:
            return self
        return Moment(self.world, self.cell_colors.recolored(Cells.from_points(crossed, WHITE)))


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


def colored_whole(world: World) -> bool:
    area = world.matrix.width * world.matrix.height
    return 0 < area <= LARGEST_COLORED_MATRIX or world.population <= MOST_COLORED_CELLS


def live_cells(world: World, box: Box | None) -> Cells:
    """The cells that show a birth color. None of them, if they are too far out to spell out."""
    try:
        cells = world.cells(box)
    except WorkError:
        return NO_CELLS
    return cells if world.rule.states == 2 else cells.mapped(ONLY_STATE_1)


def _colored_cells(world: World, view: Box | None) -> Cells:
    if colored_whole(world):
        return live_cells(world, None)
    return live_cells(world, view) if view else NO_CELLS
