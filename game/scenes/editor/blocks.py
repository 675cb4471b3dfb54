"""The commands that change a block: the ghost if one is in hand, else the selection, else everything."""

from collections.abc import Callable
from functools import partial

import numpy as np

from game.base.errors import InputError
from game.base.jobs import Task
from game.base.numbers import brief
from game.commands import table as cmd
from game.life import blocks
from game.life.blocks import Block, Symmetry, repeated_box, solid, uniform_table
from game.life.geometry import Box, Point
from game.life.matrix import Matrix, Topology
from game.life.rules.rule import MOST_STATES
from game.scenes.editor.hand import Hand, Selection, check_room
from game.scenes.editor.tools import Pencil
from game.scenes.game.game import Game
from game.sim.editing import Change, block_in, extent, random_cells
from game.sim.moment import Moment
from game.ui.dialogs import Confirm
from game.ui.numbers_dialog import Number, NumbersDialog
from game.ui.scene import Push
from game.ui.transitions import Bindings, Transition

MOST_COPIES = 10**9


class BlockCommands:
    def __init__(self, game: Game, selection: Selection, hand: Hand, pencil: Pencil) -> None:
        self._game, self._selection, self._hand, self._pencil = game, selection, hand, pencil
        # The percentage that the last random fill had.
        self._density = 50
        # The box that the last turn of hexagons left, and the cell that it was about.
        self._pivot: tuple[Box, Point] | None = None

    def bindings(self) -> Bindings:
        return {
            cmd.CLEAR: self.clear,
            cmd.CLEAR_OUTSIDE: self.clear_outside,
            cmd.INVERT: self.invert,
            cmd.RANDOM_FILL: self.random_fill,
            cmd.ROTATE_RIGHT: lambda: self._turn_squares("Rotated", lambda block: block.rotated(True)),
            cmd.ROTATE_LEFT: lambda: self._turn_squares("Rotated", lambda block: block.rotated(False)),
            cmd.FLIP_X: lambda: self._turn_squares("Flipped", lambda block: block.flipped(True)),
            cmd.FLIP_Y: lambda: self._turn_squares("Flipped", lambda block: block.flipped(False)),
            cmd.TURN_SIXTH: lambda: self._turn_hexagons("Turned", blocks.sixth_clockwise),
            cmd.TURN_SIXTH_BACK: lambda: self._turn_hexagons("Turned", blocks.sixth_counterclockwise),
            cmd.MIRROR_X: lambda: self._turn_hexagons("Mirrored", blocks.mirror_left_to_right),
            cmd.MIRROR_Y: lambda: self._turn_hexagons("Mirrored", blocks.mirror_top_to_bottom),
            cmd.TRANSLATE: self.translate,
            cmd.REPLICATE: self.replicate,
        }

    def clear(self) -> Transition | None:
        if self._hand.ghost and not self._hand.ghost.source:
            self._hand.ghost = None
            return None
        box = self._selection.or_all_cells()
        wipe = partial(self._reported, "Cleared", box, lambda now, task: Change(box))
        if self._selection.box:
            return wipe()
        return Push(Confirm(self._game.context, "Clear all cells? (Y/N)", wipe))

    def clear_outside(self) -> Transition | None:
        box = self._selection.required()
        everything = box.union(extent(self._game.sim.world) or box)

        def crop(now: Moment, task: Task) -> Change:
            return _moving(everything, block_in(now, box))

        return self._reported("Cleared outside the selection", everything, crop)

    def invert(self) -> Transition | None:
        box, state = self._selection.or_matrix(), self._pencil.state
        living = self._game.sim.world.rule.living(np.arange(MOST_STATES, dtype=np.uint8))

        def inverse(now: Moment, task: Task) -> Change:
            return Change(box, write=solid(box, state).erased(block_in(now, box).cells.mapped(living)))

        return self._reported("Inverted", box, inverse)

    def random_fill(self) -> Transition:
        box, state = self._selection.or_matrix(), self._pencil.state

        def fill(percent: int) -> Transition | None:
            seed, self._density = self._game.context.new_seed(), percent

            def soup(now: Moment, task: Task) -> Change:
                return Change(box, write=random_cells(box, seed, percent / 100).mapped(uniform_table(state)))

            return self._reported("Filled", box, soup)

        density = Number("Density", self._density, "The percentage of cells that are alive.", 0, 100, 5)
        title = f"Fill {self._selection.words('the matrix')} at random"
        return Push(NumbersDialog(self._game.context, title, [density], fill))

    def _reported(self, words: str, box: Box, make: Callable[[Moment, Task], Change]) -> Transition | None:
        before = self._game.sim.population

        def report() -> None:
            self._hand.ghost, more = None, self._game.sim.population - before
            count = f"{brief(abs(more))} {'more' if more > 0 else 'fewer'} alive" if more else "as many alive"
            self._game.context.notify(f"{words}: {count}")

        return self._game.change("Editing", box, make, report)

    def _turn_squares(self, words: str, turn: Callable[[Block], Block]) -> Transition | None:
        """Under a hexagonal rule that changes which cells touch, so the player is told of the other keys."""
        if not self._game.sim.world.rule.hexagonal:
            return self._turn(words, turn)
        key = self._game.context.keymap.label
        advice = f"Hexagons keep their shape with {key(cmd.TURN_SIXTH)} and {key(cmd.MIRROR_X)}"
        if self._hand.ghost:
            self._game.context.notify(f"{words} as squares. {advice}")
        return self._turn(words, turn, f" as squares. {advice}")

    def _turn_hexagons(self, words: str, move: Symmetry) -> Transition | None:
        """One turn after another goes about the same cell, so that six leave the block where it was."""
        if self._hand.ghost:
            return self._turn(words, lambda block: block.rearranged(move, (0, 0)))
        box, last = self._selection.or_all_cells(), self._pivot
        pivot = last[1] if last and last[0] == box else box.center

        def turn(block: Block) -> Block:
            turned = block.rearranged(move, pivot)
            self._pivot = turned.box, pivot
            return turned

        return self._turn(words, turn)

    def _turn(self, words: str, turn: Callable[[Block], Block], remark: str = "") -> Transition | None:
        if self._hand.ghost:
            self._hand.ghost = self._hand.ghost.turned(turn)
            return None
        matrix = self._game.sim.world.matrix

        def turned(block: Block, task: Task) -> Block:
            block = turn(block)
            check_room(self._game, block, "Rotated, the block")
            return block.nudged_into(matrix)

        return self._rework(words, self._selection.or_all_cells(), turned, remark=remark)

    def _rework(
        self,
        words: str,
        reach: Box,
        rework: Callable[[Block, Task], Block],
        moves: bool = True,
        remark: str = "",
    ) -> Transition | None:
        """Puts another block in the subject's place. A selection goes with it."""
        box, made = self._selection.or_all_cells(), []

        def make(now: Moment, task: Task) -> Change:
            made.append(block := rework(block_in(now, box), task))
            return _moving(box, block) if moves else Change(write=block.cells)

        def follow() -> None:
            self._game.context.notify(f"{words} {self._selection.words()}{remark}")
            self._hand.ghost = None
            self._selection.set(self._selection.box and made[0].box)

        return self._game.change("Editing", reach, make, follow)

    def translate(self) -> Transition:
        box, matrix = self._selection.or_all_cells(), self._game.sim.world.matrix

        def by(dx: int, dy: int) -> Transition | None:
            return self._rework("Moved", box, lambda block, task: _kept_in(matrix, block.moved(dx, dy)))

        numbers = (
            Number("Right", 0, "Cells to the right. Below 0 is to the left."),
            Number("Down", 0, "Cells down. Below 0 is up."),
        )
        return Push(NumbersDialog(self._game.context, f"Translate {self._selection.words()}", numbers, by))

    def replicate(self) -> Transition:
        box, matrix = self._selection.or_all_cells(), self._game.sim.world.matrix

        def by(across: int, down: int, gap_x: int, gap_y: int) -> Transition | None:
            counts, gaps = (across, down), (gap_x, gap_y)
            whole = repeated_box(box, counts, gaps)
            if (room := matrix.clip(whole)) and room != whole:
                columns = (room.width + gap_x) // (box.width + gap_x)
                rows = (room.height + gap_y) // (box.height + gap_y)
                raise InputError(
                    f"Only {columns} x {rows} of those copies fit before the edge of the matrix."
                )
            words = f"Made {brief(across)} x {brief(down)} of"
            return self._rework(
                words, whole, lambda block, task: block.repeated(counts, gaps, task), moves=False
            )

        numbers = (
            Number("Columns", 2, "Copies side by side, counting this one.", 1, MOST_COPIES),
            Number("Rows", 2, "Copies from top to bottom.", 1, MOST_COPIES),
            Number("Gap across", 2, "Empty cells between the columns.", 0, MOST_COPIES),
            Number("Gap down", 2, "Empty cells between the rows.", 0, MOST_COPIES),
        )
        return Push(NumbersDialog(self._game.context, f"Replicate {self._selection.words()}", numbers, by))


def _moving(source: Box, block: Block) -> Change:
    return Change(source, write=block.cells, colors=block.colors)


def _kept_in(matrix: Matrix, block: Block) -> Block:
    bounds = block.cells.bounds
    if bounds is None or matrix.clip(bounds) == bounds:
        return block
    if matrix.box and matrix == Matrix(matrix.width, matrix.height, Topology.TORUS):
        return block.wrapped_into(matrix.box)
    raise InputError("That would push cells over the edge of the matrix, so nothing was moved.")
