"""Blocks in and out of the editor, by clipboard and by file."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from game.base.errors import InputError
from game.base.jobs import Task
from game.base.numbers import counted
from game.base.text import safe_line
from game.commands import table as cmd
from game.engines.quadtree import too_large_to_expand
from game.engines.world import World
from game.formats.errors import FormatError, RuleLineError
from game.formats.writing import clipboard_text, environment_warning
from game.life.conversion import dropped_by
from game.life.environment import NO_ENVIRONMENT
from game.life.geometry import Box
from game.life.pattern import Pattern
from game.life.rules.rule import Rule
from game.life.saved_game import SavedGame
from game.scenes.editor.hand import Ghost, Hand, Selection
from game.scenes.game.game import Game
from game.scenes.game.saving import Saving
from game.scenes.rules.keeping import keep_or_refuse
from game.sim.editing import NEAR, Change, cells_in
from game.storage.games import game_from_bytes
from game.storage.rule_files import book_of
from game.ui.dialogs import ProgressDialog
from game.ui.scene import Push
from game.ui.transitions import Bindings, Transition

BLOCK_HELP = "A name goes to your saves folder as RLE. A path, or an ending such as .cells or .mc, works too."


class Exchange(NamedTuple):
    game: Game
    selection: Selection
    hand: Hand

    def bindings(self) -> Bindings:
        return {
            cmd.COPY: lambda: self._copy(self.selection.or_all_cells(), "Copied"),
            cmd.CUT: self.cut,
            cmd.PASTE: self.paste,
            cmd.SAVE_BLOCK: self.save_block,
            cmd.RESTORE_BLOCK: self.restore_block,
        }

    def _copy(self, box: Box, verb: str, then: Callable[[], None] | None = None) -> Transition | None:
        world = self.game.sim.world

        def write(task: Task) -> tuple[int, str, str, Box]:
            pattern, bounds = _pattern(world, box)
            cells = pattern.cells
            folded = too_large_to_expand(cells) or not (cells.bounds and NEAR.covers(cells.bounds))
            kind, ending = ("a macrocell", ".mc") if folded else ("RLE", ".rle")
            return cells.population, kind, clipboard_text(pattern, ending), bounds

        def done(written: tuple[int, str, str, Box]) -> None:
            count, kind, text, bounds = written
            self.game.context.system.copy(text)
            self.game.copied = text, box.moved(-bounds.left, -bounds.top)
            if then:
                then()
            loss = environment_warning(world.environment.within(box), "The clipboard")
            self.game.context.notify(f"{verb} {counted(count, 'cell')} as {kind}" + (loss and f". {loss}"))

        return self.game.work("Copying", box, write, done)

    def cut(self) -> Transition | None:
        box = self.selection.required()

        def clear() -> None:
            self.hand.ghost = None
            self.game.play(Change(box))

        return self._copy(box, "Cut", clear)

    def paste(self) -> Transition | None:
        text, world = self.game.context.system.pasted(), self.game.sim.world

        def read(task: Task) -> tuple[Pattern, Ghost | None]:
            data, memory_mb = text.encode(errors="replace"), self.game.sim.options.memory_mb
            rules = book_of(self.game.context.rule_folders).with_rule(world.rule)
            under = partial(game_from_bytes, data, "The clipboard", task, memory_mb=memory_mb, rules=rules)
            pattern = _pasted_pattern(under, world.rule)
            if dropped_by(pattern, world.rule):
                return pattern, None
            return pattern, Ghost.of(pattern, world, self._selection_around(text, pattern.cells.bounds))

        def hold(pasted: tuple[Pattern, Ghost | None]) -> None:
            self.hand.stamp(*pasted)

        return Push(
            ProgressDialog(
                self.game.context, "Pasting", read, hold, partial(keep_or_refuse, self.game.context)
            )
        )

    def restore_block(self) -> Transition:
        from game.scenes.browser.browser import BrowserScene

        return Push(
            BrowserScene(self.game.context, "Restore a block", lambda saved: self.hand.stamp(saved.pattern))
        )

    def save_block(self) -> Transition:
        world, box = self.game.sim.world, self.selection.or_all_cells()

        def block() -> SavedGame:
            return SavedGame(_pattern(world, box)[0])

        saving = Saving(self.game.context, "Save the block as", BLOCK_HELP, ".rle", block)
        return saving.ask(saving.unused_name("Block"))

    def _selection_around(self, text: str, cells: Box | None) -> Box | None:
        """The margins that the cells had, if this is the text that was last copied."""
        copied = self.game.copied
        # A system's clipboard may change the ends of lines.
        if cells and copied and text.replace("\r", "").strip() == copied[0].strip():
            return copied[1].moved(cells.left, cells.top)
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


def _pasted_pattern(read_under: Callable[[Rule | None], SavedGame], rule: Rule) -> Pattern:
    """Cells that do not suit the game's rule may need their own, and then its fault is the one to tell."""
    try:
        return read_under(None).pattern
    except FormatError as error:
        fault = error if isinstance(error, RuleLineError) else None
    try:
        pattern = read_under(rule).pattern
    except FormatError as error:
        raise fault or error from None
    if fault is None:
        return pattern
    own = (
        f"the rule {safe_line(fault.wanted, 40)}, which is not here"
        if fault.wanted
        else "a rule that cannot be read"
    )
    return replace(pattern, notices=(f"It is made for {own}.", *pattern.notices))
