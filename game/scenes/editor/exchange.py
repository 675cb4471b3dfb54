"""Blocks in and out of the editor, by clipboard and by file."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from game.base.errors import InputError
from game.base.jobs import Task
from game.base.numbers import brief
from game.engines.hash.tree import is_bulky
from game.engines.world import World
from game.formats.capacity import left_out
from game.formats.writing import write_pattern
from game.life.environment import NO_ENVIRONMENT
from game.life.geometry import Box
from game.life.pattern import Pattern
from game.life.saved_game import SavedGame
from game.scenes.browser.browser import BrowserScene
from game.scenes.editor.ghost import Ghost
from game.scenes.editor.operations import selected, subject
from game.scenes.game.saving import Saving
from game.scenes.game.stage import Overlay, Stage
from game.sim.editing import NEAR, Change, cells_in
from game.storage.games import game_from_bytes
from game.ui.transitions import Push, Transition
from game.ui.working import Working

if TYPE_CHECKING:
    from game.scenes.editor.editor import EditorScene

BLOCK_HELP = "A name goes to your saves folder as RLE. A path, or an ending such as .cells or .mc, works too."


class Margins(Overlay):
    """Pattern text holds no empty margins, so the game remembers those of the block that it last copied."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._text = ""
        # The selection, with the top left corner of its cells' box as the origin.
        self._box: Box | None = None

    def keep(self, text: str, box: Box) -> None:
        self._text, self._box = text, box

    def around(self, text: str, cells: Box | None) -> Box | None:
        """The selection's box around the cells of that text, if it is the one that was copied."""
        # A system's clipboard may change the ends of lines.
        if cells and self._box and text.replace("\r", "").strip() == self._text.strip():
            return self._box.moved(cells.left, cells.top)
        return None


def _pattern(world: World, box: Box) -> tuple[Pattern, Box]:
    """What is in the box, moved to the origin, and the box that its cells had."""
    cells = cells_in(world, box)
    bounds = cells.bounds
    if bounds is None:
        raise InputError("There are no cells in the selection.")
    if world.rule.fills_space:
        # The matrix goes with them only if the rule needs one.
        return Pattern(cells.centered(), world.rule, world.matrix), bounds
    factors = NO_ENVIRONMENT
    if world.environment.in_force:
        factors = world.environment.within(box).moved(-bounds.left, -bounds.top)
    return Pattern(cells.placed(0, 0), world.rule, environment=factors), bounds


def _copy(
    scene: EditorScene, box: Box, verb: str, then: Callable[[], None] | None = None
) -> Transition | None:
    world = scene.sim.world

    def write(task: Task) -> tuple[int, str, str, Box]:
        pattern, bounds = _pattern(world, box)
        cells = pattern.cells
        folded = is_bulky(cells) or not (cells.bounds and NEAR.covers(cells.bounds))
        kind, ending = ("a macrocell", ".mc") if folded else ("RLE", ".rle")
        return cells.population, kind, write_pattern(pattern, ending).decode(), bounds

    def done(written: tuple[int, str, str, Box]) -> None:
        count, kind, text, bounds = written
        scene.context.system.copy(text)
        scene.stage.overlay(Margins).keep(text, box.moved(-bounds.left, -bounds.top))
        if then:
            then()
        loss = left_out(world.environment.within(box), "The clipboard")
        scene.context.notify(
            f"{verb} {brief(count)} cell{'s' * (count != 1)} as {kind}" + (loss and f". {loss}")
        )

    return scene.work("Copying", box, write, done)


def copy(scene: EditorScene) -> Transition | None:
    return _copy(scene, subject(scene), "Copied")


def cut(scene: EditorScene) -> Transition | None:
    box = selected(scene)

    def clear() -> None:
        scene.ghost = None
        scene.apply(Change(box))

    return _copy(scene, box, "Cut", clear)


def paste(scene: EditorScene) -> Transition | None:
    text, world, margins = scene.context.system.clipboard(), scene.sim.world, scene.stage.overlay(Margins)
    if not text.strip():
        raise InputError("There is no text on the clipboard.")

    def read(task: Task) -> tuple[Ghost, Pattern]:
        data, memory_mb = text.encode(errors="replace"), scene.sim.options.memory_mb
        pattern = game_from_bytes(data, "The clipboard", task, world.rule, memory_mb).pattern
        return Ghost.of(pattern, world, margins.around(text, pattern.cells.bounds)), pattern

    def hold(pasted: tuple[Ghost, Pattern]) -> None:
        ghost, pattern = pasted
        scene.hold(ghost)
        scene.context.pass_on(pattern.notices)

    return Push(Working(scene.context, "Pasting", read, hold))


def restore_block(scene: EditorScene) -> Transition:
    return Push(BrowserScene(scene.context, "Restore a block", lambda game: scene.stamp(game.pattern)))


def save_block(scene: EditorScene) -> Transition:
    world, box = scene.sim.world, subject(scene)
    saving = Saving(
        scene.context, "Save the block as", BLOCK_HELP, ".rle", lambda: SavedGame(_pattern(world, box)[0])
    )
    return saving.ask(saving.unused_name("Block"))
