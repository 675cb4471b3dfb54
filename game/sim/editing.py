"""Edits of a moment's cells, rule and matrix. They are pure, so a worker can make them."""

from dataclasses import replace
from typing import NamedTuple

from game.base.errors import InputError
from game.base.numbers import brief
from game.engines.choose import make_world
from game.engines.options import EngineOptions
from game.engines.world import World
from game.life.blocks import Block
from game.life.cells import BLOCK, BLOCK_SHIFT, NO_CELLS, Cells, Edit
from game.life.geometry import Box, Point
from game.life.pattern import Pattern
from game.life.quadtree import SMALL_AREA, Quadtree
from game.sim.moment import Moment
from game.sim.soup import soup

# In this box cells can be listed one by one. Farther out, only a quadtree holds them.
NEAR = Box.centered(1 << 62, 1 << 62)
# The side of the largest square that is worked on cell by cell.
EDIT_SIDE = 8192
MOST_BLOCKS = (EDIT_SIDE // BLOCK + 1) ** 2
# In an infinite matrix, more 8x8 blocks than this stay a quadtree.
MOST_LISTED_BLOCKS = 1 << 16
TOO_MANY = f"That is too many cells for one edit. Take at most {EDIT_SIDE} x {EDIT_SIDE} at a time."


class Change(NamedTuple):
    """As `Edit`, for any size and place. `colors` are those of written cells that are not new."""

    clear: Box | None = None
    erase: Cells | Quadtree = NO_CELLS
    write: Cells | Quadtree = NO_CELLS
    colors: Cells | Quadtree = NO_CELLS


class Conversion(NamedTuple):
    """Another rule or matrix. The pattern's cells are the present ones, moved by the offset."""

    pattern: Pattern
    offset: Point = (0, 0)


def cells_in(world: World, box: Box) -> Cells | Quadtree:
    if box.area <= SMALL_AREA and NEAR.covers(box):
        return world.cells(box)
    return clipped(world.pattern().cells, box)


def clipped(cells: Cells | Quadtree, box: Box) -> Cells | Quadtree:
    return cells.clipped(box) if isinstance(cells, Quadtree) else cells.within(box)


def extent(world: World) -> Box | None:
    """The box around all cells, with LifeHistory's dead marks."""
    return world.pattern().cells.bounds if world.rule.has_marks else world.bounds


def block_in(moment: Moment, box: Box) -> Block:
    cells = cells_in(moment.world, box)
    if isinstance(cells, Cells) and len(cells.keys) > MOST_BLOCKS:
        raise InputError(TOO_MANY)
    return Block.of(cells, box, moment.cell_colors.color_cells().within(box))


def check_area(box: Box, verb: str, side: int, most_blocks: int) -> None:
    """Raises InputError if the box has more cells than a square of that side, or touches too many blocks."""
    if box.area > side**2 or box.in_squares(BLOCK_SHIFT).area > most_blocks:
        size = f"{brief(box.width)} x {brief(box.height)}"
        raise InputError(f"{size} cells are too many to {verb}. Take at most {side} x {side} at a time.")


def random_cells(box: Box, seed: int, density: float) -> Cells | Quadtree:
    check_area(box, "fill at random", EDIT_SIDE, 2 * MOST_BLOCKS)
    if NEAR.covers(box):
        return soup(box, seed, density)
    return Quadtree.of(soup(Box(0, 0, box.width, box.height), seed, density)).moved(box.left, box.top)


def changed(moment: Moment, change: Change, color: int, view: Box | None, options: EngineOptions) -> Moment:
    """New cells take the color. If nothing changes, it gives the same moment."""
    world = moment.world
    most = MOST_BLOCKS if world.matrix.box else MOST_LISTED_BLOCKS
    erase, write = _listed(change.erase, most), _listed(change.write, most)
    if erase is not None and write is not None:
        after = moment.edited(Edit(change.clear, erase, write), color, view)
    elif world.matrix.box:
        raise InputError(TOO_MANY)
    else:
        pattern = world.pattern()
        before = Quadtree.of(pattern.cells)
        kept = before.without(change.clear) if change.clear else before
        tree = kept.erased(change.erase).overwritten(change.write)
        if tree == before:
            return moment
        world = world.with_tree(tree) or make_world(replace(pattern, cells=tree), options)
        after = moment.uncolored(change.clear).then(world, color, view)
    colors = _listed(change.colors, most)
    if after is moment or colors is None or not colors.population:
        return after
    return after._replace(cell_colors=after.cell_colors.recolored(colors))


def converted(
    moment: Moment, conversion: Conversion, color: int, view: Box | None, options: EngineOptions
) -> Moment:
    """Raises InputError if the engine cannot run the pattern."""
    pattern, (dx, dy) = conversion
    world = make_world(replace(pattern, generation=moment.generation), options)
    cell_colors = moment.cell_colors
    if (bounds := world.bounds) and (dx or dy):
        # Colors that are left behind may lie farther from the cells than 64 bits reach.
        cell_colors = cell_colors.each(lambda cells: cells.within(bounds.moved(-dx, -dy)).moved(dx, dy))
    return Moment(world, cell_colors).then(world, color, view)


def renumbered(moment: Moment, options: EngineOptions) -> Moment:
    """The same cells as generation 0, or as 1 if they are at an odd one and the rule can tell."""
    rule = moment.world.rule
    generation = moment.generation % 2 if rule.phases > 1 or rule.fills_space else 0
    if generation == moment.generation:
        return moment
    return moment._replace(world=make_world(replace(moment.world.pattern(), generation=generation), options))


def _listed(cells: Cells | Quadtree, most_blocks: int) -> Cells | None:
    """As `Cells`, or None if they are too many or too far out."""
    if isinstance(cells, Cells):
        return cells
    if cells.bounds is None:
        return NO_CELLS
    return cells.to_cells() if cells.block_count <= most_blocks and NEAR.covers(cells.bounds) else None
