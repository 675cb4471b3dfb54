"""The commands that change a block: the ghost if one is in hand, else the selection, else everything."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from game.base.errors import InputError
from game.base.jobs import Task
from game.base.numbers import brief
from game.life.blocks import Block, all_as, repeated_box, solid
from game.life.geometry import Box
from game.life.matrix import Matrix, Topology
from game.life.rules.rule import MOST_STATES
from game.scenes.editor.ghost import Ghost
from game.scenes.editor.numbers import Number, NumbersDialog
from game.sim.editing import Change, block_in, cells_in, extent, random_cells
from game.sim.moment import Moment
from game.ui.dialogs import Confirm
from game.ui.transitions import Push, Transition

if TYPE_CHECKING:
    from game.scenes.editor.editor import EditorScene

MOST_COPIES = 10**9


def selected(scene: EditorScene) -> Box:
    if scene.stage.selection is None:
        raise InputError("Select a block first: hold Shift, and move the cursor or drag.")
    return scene.stage.selection


def subject(scene: EditorScene) -> Box:
    """The selection, or else the box around all cells."""
    if box := scene.stage.selection or extent(scene.sim.world):
        return box
    raise InputError("There are no cells yet. Draw some first.")


def _area(scene: EditorScene) -> Box:
    return scene.stage.selection or scene.sim.world.matrix.box or selected(scene)


def select_all(scene: EditorScene) -> None:
    world, scene.ghost = scene.sim.world, None
    cells = extent(world)
    box = cells if cells and cells != scene.stage.selection else world.matrix.box or cells
    if box is None:
        raise InputError("There are no cells to select.")
    scene.select_box(box)
    scene.context.notify("Selected all cells" if box == cells else "Selected the whole matrix")


def shrink(scene: EditorScene) -> Transition | None:
    box, world = selected(scene), scene.sim.world

    def done(bounds: Box | None) -> None:
        scene.select_box(bounds or box)
        scene.context.notify("Shrunk to its cells" if bounds else "There are no cells in the selection")

    return scene.work("Looking", box, lambda task: cells_in(world, box).bounds, done)


def clear(scene: EditorScene) -> Transition | None:
    if scene.ghost and not scene.ghost.source:
        return scene.back()
    box = subject(scene)
    wipe = partial(_reported, scene, "Cleared", box, lambda now, task: Change(box))
    return wipe() if scene.stage.selection else Push(Confirm(scene.context, "Clear all cells? (Y/N)", wipe))


def clear_outside(scene: EditorScene) -> Transition | None:
    box = selected(scene)
    everything = box.union(extent(scene.sim.world) or box)

    def crop(now: Moment, task: Task) -> Change:
        return _moving(everything, block_in(now, box))

    return _reported(scene, "Cleared outside the selection", everything, crop)


def invert(scene: EditorScene) -> Transition | None:
    box, state = _area(scene), scene.pen
    living = scene.sim.world.rule.living(np.arange(MOST_STATES, dtype=np.uint8))

    def inverse(now: Moment, task: Task) -> Change:
        return Change(box, write=solid(box, state).erased(block_in(now, box).cells.mapped(living)))

    return _reported(scene, "Inverted", box, inverse)


def random_fill(scene: EditorScene) -> Transition:
    box, state = _area(scene), scene.pen

    def fill(percent: int) -> Transition | None:
        seed, scene.density = scene.context.new_seed(), percent

        def soup(now: Moment, task: Task) -> Change:
            return Change(box, write=random_cells(box, seed, percent / 100).mapped(all_as(state)))

        return _reported(scene, "Filled", box, soup)

    density = Number("Density", scene.density, "The percentage of cells that are alive.", 0, 100, 5)
    return Push(
        NumbersDialog(scene.context, f"Fill {_words(scene, 'the matrix')} at random", [density], fill)
    )


def _reported(
    scene: EditorScene, words: str, box: Box, make: Callable[[Moment, Task], Change]
) -> Transition | None:
    before = scene.sim.population

    def report() -> None:
        scene.ghost, more = None, scene.sim.population - before
        count = f"{brief(abs(more))} {'more' if more > 0 else 'fewer'} alive" if more else "as many alive"
        scene.context.notify(f"{words}: {count}")

    return scene.change("Editing", box, make, report)


def _words(scene: EditorScene, otherwise: str = "everything") -> str:
    return "the selection" if scene.stage.selection else otherwise


def _moving(source: Box, block: Block) -> Change:
    return Change(source, write=block.cells, colors=block.colors)


def rotate(scene: EditorScene, clockwise: int) -> Transition | None:
    return _turn(scene, "Rotated", lambda block: block.rotated(bool(clockwise)))


def flip(scene: EditorScene, left_to_right: int) -> Transition | None:
    return _turn(scene, "Flipped", lambda block: block.flipped(bool(left_to_right)))


def _turn(scene: EditorScene, words: str, turn: Callable[[Block], Block]) -> Transition | None:
    if scene.ghost:
        scene.ghost = scene.ghost._replace(block=turn(scene.ghost.block))
        return None
    matrix = scene.sim.world.matrix

    def turned(block: Block, task: Task) -> Block:
        block = turn(block)
        scene.check_room(block, "Rotated, the block")
        return block.nudged_into(matrix)

    return _rework(scene, words, subject(scene), turned)


def _rework(
    scene: EditorScene, words: str, reach: Box, rework: Callable[[Block, Task], Block], moves: bool = True
) -> Transition | None:
    """Puts another block in the subject's place. A selection goes with it."""
    box, made = subject(scene), []

    def make(now: Moment, task: Task) -> Change:
        made.append(block := rework(block_in(now, box), task))
        return _moving(box, block) if moves else Change(write=block.cells)

    def follow() -> None:
        scene.context.notify(f"{words} {_words(scene)}")
        scene.ghost = None
        scene.select_box(scene.stage.selection and made[0].box)

    return scene.change("Editing", reach, make, follow)


def lift(scene: EditorScene) -> Transition | None:
    if scene.ghost:
        return scene.place()
    box = subject(scene)
    scene.cursor = (box.overlap(scene.view.box) or box).center
    scene.stage.camera.reveal(scene.cursor)
    return pick_up(scene, box)


def pick_up(scene: EditorScene, box: Box) -> Transition | None:
    """As a ghost that is held where the cursor is. The cells stay until it is placed."""
    now, (x, y) = scene.sim.history.now, scene.cursor

    def hold(block: Block) -> None:
        scene.hold(Ghost(block.moved(-x, -y), now.world, box))

    return scene.work("Picking up", box, lambda task: block_in(now, box), hold)


def translate(scene: EditorScene) -> Transition:
    box, matrix = subject(scene), scene.sim.world.matrix

    def by(dx: int, dy: int) -> Transition | None:
        return _rework(scene, "Moved", box, lambda block, task: _kept_in(matrix, block.moved(dx, dy)))

    numbers = (
        Number("Right", 0, "Cells to the right. Below 0 is to the left."),
        Number("Down", 0, "Cells down. Below 0 is up."),
    )
    return Push(NumbersDialog(scene.context, f"Translate {_words(scene)}", numbers, by))


def _kept_in(matrix: Matrix, block: Block) -> Block:
    bounds = block.cells.bounds
    if bounds is None or matrix.clip(bounds) == bounds:
        return block
    if matrix.box and matrix == Matrix(matrix.width, matrix.height, Topology.TORUS):
        return block.wrapped_into(matrix.box)
    raise InputError("That would push cells over the edge of the matrix, so nothing was moved.")


def replicate(scene: EditorScene) -> Transition:
    box, matrix = subject(scene), scene.sim.world.matrix

    def by(across: int, down: int, gap_x: int, gap_y: int) -> Transition | None:
        counts, gaps = (across, down), (gap_x, gap_y)
        whole = repeated_box(box, counts, gaps)
        if (room := matrix.clip(whole)) and room != whole:
            most = (room.width + gap_x) // (box.width + gap_x), (room.height + gap_y) // (box.height + gap_y)
            raise InputError(f"Only {most[0]} x {most[1]} of those copies fit before the edge of the matrix.")
        words = f"Made {brief(across)} x {brief(down)} of"
        return _rework(
            scene, words, whole, lambda block, task: block.repeated(counts, gaps, task), moves=False
        )

    numbers = (
        Number("Columns", 2, "Copies side by side, counting this one.", 1, MOST_COPIES),
        Number("Rows", 2, "Copies from top to bottom.", 1, MOST_COPIES),
        Number("Gap across", 2, "Empty cells between the columns.", 0, MOST_COPIES),
        Number("Gap down", 2, "Empty cells between the rows.", 0, MOST_COPIES),
    )
    return Push(NumbersDialog(scene.context, f"Replicate {_words(scene)}", numbers, by))
