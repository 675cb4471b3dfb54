"""Time in the editor: for the whole game, the ghost, the selection, or all but the selection."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from game.base.errors import InputError
from game.base.jobs import Task
from game.base.numbers import brief, counted
from game.board.editing_aids import Button, Rows, Stepper
from game.commands import table as cmd
from game.commands.command import Command
from game.engines.world import World
from game.life.blocks import Block
from game.life.geometry import Box
from game.life.quadtree import Quadtree
from game.modes.free_play import FreeMove
from game.scenes.editor.hand import Ghost, Hand, Selection, check_room
from game.scenes.game.game import Game
from game.sim.editing import Change
from game.sim.moment import Moment
from game.sim.phases import Phase, Vacuum
from game.ui.dialogs import ProgressDialog
from game.ui.scene import Push
from game.ui.transitions import Bindings, Transition

Result = TypeVar("Result")


class Parts(NamedTuple):
    """The cells in a selection and those around it. Each keeps to its own side, wherever it flies."""

    box: Box
    inside: Phase
    outside: Phase


class Stepping:
    def __init__(self, game: Game, selection: Selection, hand: Hand) -> None:
        self._game, self._selection, self._hand = game, selection, hand
        # For each world that these commands have made or left. Undo brings back the world, and so its parts.
        self._parts: WeakKeyDictionary[World, Parts] = WeakKeyDictionary()

    def bindings(self) -> Bindings:
        return {
            cmd.STEP_ALL: lambda: self.step_all(1),
            cmd.STEP_ALL_BACK: lambda: self.step_all(-1),
            cmd.EVOLVE: lambda: self.evolve(1),
            cmd.EVOLVE_BACK: lambda: self.evolve(-1),
            cmd.EVOLVE_OUTSIDE: self.evolve_outside,
        }

    def buttons(self) -> Rows:
        def row(words: str, back: Command | None, on: Command) -> Stepper:
            giving = partial(Button.giving, self._game.context)
            return Stepper(words, giving(back, "◄") if back else None, giving(on, "►"))

        rows = [row("All", cmd.STEP_ALL_BACK, cmd.STEP_ALL)]
        if self._hand.ghost:
            rows += [row("In hand", cmd.EVOLVE_BACK, cmd.EVOLVE)]
        elif self._selection.box:
            rows += [row("Inside", cmd.EVOLVE_BACK, cmd.EVOLVE), row("Outside", None, cmd.EVOLVE_OUTSIDE)]
        return rows

    def _check_nothing_lifted(self) -> None:
        if self._hand.ghost and self._hand.ghost.source:
            raise InputError("Put the block down first, since its cells are still in the game.")

    def step_all(self, way: int) -> None:
        """Along the timeline, so that a look at the past loses no edit."""
        sim, context = self._game.sim, self._game.context
        self._check_nothing_lifted()
        if way < 0 and sim.goal == sim.history.timeline.start:
            context.notify("This is the start")
        else:
            sim.go_undoably(sim.goal + way)
            context.notify(f"Generation {brief(sim.goal)}")

    def evolve(self, way: int) -> Transition | None:
        if ghost := self._hand.ghost:
            return self._evolve_ghost(ghost, way, None)
        if self._selection.box is None:
            key = self._game.context.keymap.label(cmd.STEP_ALL)
            raise InputError(f"Select a block first, or take a ghost in hand. {key} steps everything.")
        return self._evolve_part(self._selection.box, way, inside=True)

    def evolve_outside(self) -> Transition | None:
        self._check_nothing_lifted()
        return self._evolve_part(self._selection.required(), 1, inside=False)

    def _work(
        self, box: Box, searching: bool, work: Callable[[Task], Result], done: Callable[[Result], None]
    ) -> Transition | None:
        if searching:
            return Push(ProgressDialog(self._game.context, "Looking for its period", work, done))
        return self._game.work("Advancing", box, work, done)

    def _tell(self, subject: str, age: int) -> None:
        words = f"{counted(abs(age), 'generation')} {'on' if age > 0 else 'back'}" if age else "as at first"
        flashing = self._game.sim.world.rule.phases > 1
        self._game.context.notify(
            f"{subject}: {words}" + ". This rule flashes, so it goes by twos" * flashing
        )
        self._game.context.sound("move")

    # The ghost

    def retrace_ghost(self, ghost: Ghost, age: int) -> Transition | None:
        """A step toward that age, for undo and redo."""
        return self._evolve_ghost(ghost, 1 if age > ghost.age else -1, ghost.chosen_age)

    def _evolve_ghost(self, ghost: Ghost, way: int, chosen_age: int | None) -> Transition | None:
        sim, held = self._game.sim, ghost.block.box
        vacuum, placed = Vacuum.in_place(sim.world, sim.options).opened(), self._hand.block or ghost.block
        if not vacuum.matrix.infinite:
            check_room(self._game, placed)
        dx, dy = placed.box.left - held.left, placed.box.top - held.top
        phase = Phase(ghost.block, ghost.age, ghost.earliest).moved(dx, dy)

        def hold(later: Phase) -> None:
            if later.block.cells.bounds is None:
                raise InputError("The ghost would die out, so it stays as it is.")
            block, age, earliest = later.moved(-dx, -dy)
            chosen = age if chosen_age is None else chosen_age
            self._hand.ghost = ghost._replace(block=block, age=age, earliest=earliest, chosen_age=chosen)
            self._tell("The ghost", age)

        return self._work(held, phase.must_search(way), lambda task: phase.stepped(way, vacuum, task), hold)

    # The selection

    def follow_undo(self) -> None:
        """A selection that went along with its cells goes back with them."""
        if self._selection.box and (parts := self._parts.get(self._game.sim.world)):
            self._selection.set(parts.box)

    def _evolve_part(self, box: Box, way: int, inside: bool) -> Transition | None:
        game, sim = self._game, self._game.sim
        now, color, view = sim.history.now, sim.look.color, None if game.view.zoom else game.view.box
        vacuum, known = Vacuum.in_place(now.world, sim.options), self._parts.get(now.world)
        known = known if known and known.box == box else None

        def work(task: Task) -> tuple[Parts, Parts, Moment]:
            before = known or _parted(now.world, box)
            old, other = (before.inside, before.outside) if inside else (before.outside, before.inside)
            if old.block.cells.bounds is None and (way > 0 or old.earliest is None):
                raise InputError(f"There are no cells {'in' if inside else 'outside'} the selection.")
            new = old.stepped(way, vacuum, task)
            after = (
                Parts(_following(box, new.block.cells.bounds), new, other)
                if inside
                else Parts(box, other, new)
            )
            change = _exchanging(old.block.cells, new.block.cells, other.block.cells)
            return before, after, game.mode.after(now, FreeMove(change, color, view))

        def done(outcome: tuple[Parts, Parts, Moment]) -> None:
            before, after, moment = outcome
            sim.adopt(moment)
            self._selection.set(after.box)
            self._parts[now.world] = before
            self._parts[moment.world] = after._replace(box=self._selection.box or box)
            if inside:
                self._tell("The selection", after.inside.age)
            else:
                self._tell("All but the selection", after.outside.age)

        searching = known.inside.must_search(way) if known else way < 0
        return self._work(box, searching, work, done)


def _parted(world: World, box: Box) -> Parts:
    everything = Quadtree.of(world.pattern().cells)
    return Parts(box, Phase(Block.of(everything.clipped(box))), Phase(Block.of(everything.without(box))))


def _exchanging(old: Quadtree, new: Quadtree, other: Quadtree) -> Change:
    """Takes no cell from the other part, even where the two have lain on top of each other."""
    gone = old.erased(new)
    uncovered = gone.erased(other)
    return Change(erase=gone, write=new if uncovered == gone else other.overwritten(new))


def _following(box: Box, cells: Box | None) -> Box:
    """The box, moved or else grown as little as it takes to hold the cells."""
    if cells is None:
        return box
    width, height = max(box.width, cells.width), max(box.height, cells.height)
    left = min(max(box.left, cells.right - width), cells.left)
    return Box(left, min(max(box.top, cells.bottom - height), cells.top), width, height)
