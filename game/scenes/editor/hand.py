"""What the editor's commands act on: the selection, and the ghost of a block in hand."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from game.base.errors import InputError
from game.board.cells import DIMMED, FAINT, PREVIEW, draw_frame, draw_tint, draw_veil, draw_veils, pale
from game.board.cursor import Cursor
from game.board.view import Viewport
from game.commands import table as cmd
from game.engines.world import World
from game.life.blocks import Block
from game.life.conversion import dropped_by, fits, misfit, switched
from game.life.environment import NO_ENVIRONMENT
from game.life.geometry import Box, Point
from game.life.matrix import Matrix
from game.life.pattern import Pattern
from game.life.quadtree import Quadtree
from game.scenes.game.game import Game
from game.sim.editing import Change, block_in, cells_in, extent
from game.sim.moment import Moment
from game.sim.phases import Phase
from game.ui.canvas import Canvas
from game.ui.menu import cycled
from game.ui.transitions import Transition

# What a ghost does to the cells under it.
PASTE_MODES = {
    "add": "The ghost adds its cells",
    "replace": "The ghost replaces all that is under it",
    "toggle": "The ghost toggles the cells under its own",
}

VEIL = 0.65


class Selection:
    """The selected box, and what stands in for it when there is none. The game holds it, for exports."""

    def __init__(self, game: Game, cursor: Cursor) -> None:
        self._game, self._cursor = game, cursor
        # The corner that it was last spanned from, and the cursor and the box as they then were.
        self._spanned: tuple[Point, Point, Box] | None = None

    @property
    def box(self) -> Box | None:
        return self._game.selection

    def set(self, box: Box | None) -> None:
        self._game.selection = box and self._game.sim.world.matrix.clip(box)
        self._cursor.anchor = None

    @property
    def corner(self) -> Point:
        """Where Shift and a direction select from: the old corner while they go on, or else the cursor."""
        if self._spanned and self._spanned[1:] == (self._cursor.cell, self.box):
            return self._spanned[0]
        return self._cursor.cell

    def span_from(self, corner: Point) -> None:
        box = self._game.selection = Box.spanning(corner, self._cursor.cell)
        self._spanned = corner, self._cursor.cell, box

    def required(self) -> Box:
        if self.box is None:
            raise InputError("Select a block first: hold Shift, and move the cursor or drag.")
        return self.box

    def or_all_cells(self) -> Box:
        if box := self.box or extent(self._game.sim.world):
            return box
        raise InputError("There are no cells yet. Draw some first.")

    def or_matrix(self) -> Box:
        return self.box or self._game.sim.world.matrix.box or self.required()

    def words(self, otherwise: str = "everything") -> str:
        return "the selection" if self.box else otherwise

    def select_all(self) -> None:
        world = self._game.sim.world
        cells = extent(world)
        box = cells if cells and cells != self.box else world.matrix.box or cells
        if box is None:
            raise InputError("There are no cells to select.")
        self.set(box)
        self._game.context.notify("Selected all cells" if box == cells else "Selected the whole matrix")

    def shrink(self) -> Transition | None:
        game, box, world = self._game, self.required(), self._game.sim.world

        def done(bounds: Box | None) -> None:
            self.set(bounds or box)
            game.context.notify("Shrunk to its cells" if bounds else "There are no cells in the selection")

        return game.work("Looking", box, lambda task: cells_in(world, box).bounds, done)


class Ghost(NamedTuple):
    # With the cursor as its origin.
    block: Block
    # The world when it was taken in hand.
    world: World
    # Where it was picked up, which is cleared when it is placed.
    source: Box | None = None
    # Whether its pattern has an environment, which does not come along.
    leaves_factors: bool = False
    # The pattern that it was made from, if that is for another rule.
    foreign: Pattern | None = None
    # As a `Phase` has them, and the age that redo leads back to.
    age: int = 0
    earliest: Phase | None = None
    chosen_age: int = 0

    @classmethod
    def of(cls, pattern: Pattern, world: World, box: Box | None = None) -> Ghost:
        """Held by the middle of the box, by default the cells' own, and in the states of the world's rule."""
        if pattern.matrix.depth:
            raise InputError("That pattern is three-dimensional. Open it as a game of its own.")
        if dropped_by(pattern, world.rule):
            raise InputError(
                f"That pattern is made for the rule {pattern.rule.notation}, and has states that "
                f"{world.rule.notation} lacks. Open it as a game of its own."
            )
        cells = switched(replace(pattern, environment=NO_ENVIRONMENT), world.rule).cells
        foreign = pattern if pattern.rule != world.rule else None
        return cls(Block.of(cells, box).centered(), world, None, pattern.environment.in_force, foreign)

    def turned(self, turn: Callable[[Block], Block]) -> Ghost:
        """Its past turns about the same point."""
        earliest = self.earliest
        if earliest:
            earliest = Phase(
                Block.of(turn(Block.of(earliest.block.cells, self.block.box)).cells), earliest.age
            )
        return self._replace(block=turn(self.block), earliest=earliest)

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


def check_room(game: Game, block: Block, subject: str = "The block") -> None:
    matrix, bounds = game.sim.world.matrix, block.cells.bounds
    if bounds and not fits(bounds, matrix):
        key = game.context.keymap.label(cmd.CONVERT)
        raise InputError(f"{subject} {misfit(bounds, matrix)}. {key} converts to a larger one.")


class Hand:
    """Holds one ghost or none."""

    def __init__(self, game: Game, cursor: Cursor, selection: Selection) -> None:
        self._game, self._cursor, self._selection = game, cursor, selection
        self.ghost: Ghost | None = None
        self.paste_mode = "add"
        # A pattern whose states the rule lacks, and the world that it was refused in.
        self._refused: tuple[Pattern, World] | None = None

    @property
    def foreign(self) -> Pattern | None:
        """The pattern in hand or just refused, if it is made for another rule."""
        world = self._game.sim.world
        if self._refused and self._refused[1] is world:
            return self._refused[0]
        pattern = self.ghost and self.ghost.foreign
        return pattern if pattern and pattern.rule != world.rule else None

    @property
    def block(self) -> Block | None:
        """Where the ghost would be placed."""
        return self.ghost and self.ghost.at(self._cursor.cell, self._game.sim.world.matrix)

    def stamp(self, pattern: Pattern, ghost: Ghost | None = None) -> None:
        """`ghost` is the pattern's, if a worker has made it already."""
        world = self._game.sim.world
        usable = pattern.rule != world.rule and pattern.cells.bounds and not pattern.matrix.depth
        self._refused = (pattern, world) if usable else None
        self.hold(ghost or Ghost.of(pattern, world))
        self._game.context.show_notices(pattern.notices)

    def hold(self, ghost: Ghost) -> None:
        game = self._game
        if not ghost.source and ghost.block.cells.bounds is None:
            raise InputError("That pattern has no cells to place.")
        self.ghost, self._cursor.anchor, self._refused = ghost, None, None
        if ghost.leaves_factors:
            game.context.complain("A block is cells alone. To have its environment too, open it as a game.")
        if not ghost.source:
            self._selection.set(None)
        if not game.view.shows(self._cursor.cell):
            self._cursor.cell = game.view.middle

    def lift(self) -> Transition | None:
        """Picks up the selection or everything by its middle, or puts down what it holds."""
        if self.ghost:
            return self.place(self.ghost)
        box = self._selection.or_all_cells()
        self._cursor.cell = (box.overlap(self._game.view.box) or box).center
        self._game.camera.reveal(self._cursor.cell)
        return self.pick_up(box)

    def pick_up(self, box: Box) -> Transition | None:
        """Holds the block where the cursor is. Its cells stay until it is placed."""
        now, (x, y) = self._game.sim.history.now, self._cursor.cell

        def hold(block: Block) -> None:
            self.hold(Ghost(block.moved(-x, -y), now.world, box))

        return self._game.work("Picking up", box, lambda task: block_in(now, box), hold)

    def next_paste_mode(self) -> None:
        self.paste_mode = cycled(list(PASTE_MODES), self.paste_mode, 1)
        self._game.context.notify(PASTE_MODES[self.paste_mode])

    def place(self, ghost: Ghost, again: bool = False) -> Transition | None:
        game, mode = self._game, self.paste_mode
        block = ghost.at(self._cursor.cell, game.sim.world.matrix)
        check_room(game, block)

        def placed() -> None:
            self.ghost = Ghost(ghost.block, game.sim.world, foreign=ghost.foreign) if again else None
            self._selection.set(block.box if self._selection.box and ghost.source and not again else None)

        return game.change(
            "Placing", block.box, lambda now, _: placing(now, block, mode, ghost.source), placed
        )

    def draw(self, canvas: Canvas, view: Viewport, ghost: Ghost) -> None:
        matrix, background, theme = self._game.sim.world.matrix, self._game.style.background, canvas.theme
        if ghost.source:
            draw_tint(canvas, view, ghost.source, background, VEIL)
        block = ghost.at(self._cursor.cell, matrix)
        room = fits(block.cells.bounds, matrix)
        color, ink = (theme.good, pale(theme.good, background)) if room else (theme.bad, theme.bad)
        draw_tint(canvas, view, block.box, background, DIMMED)
        draw_frame(canvas, view, block.box, color, FAINT)
        # Zoomed out, a tree's picture can lie a square off its box.
        if seen := block.box.in_squares(view.zoom).grown(1).overlap(view.squares):
            states = block.cells.window(seen, view.zoom)
            rule, style = ghost.world.rule, self._game.style
            if room and not view.zoom and rule.states > 2 and not rule.has_birth_colors:
                colors = [style.state_color(state) for state in range(1, rule.states)]
                draw_veils(canvas, view, seen, states, colors, PREVIEW)
            else:
                draw_veil(canvas, view, seen, states, ink, PREVIEW)
