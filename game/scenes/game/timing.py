"""The commands that set a game's step size and its start, in play and in the editors."""

from typing import NamedTuple

from game.base.errors import InputError
from game.base.numbers import brief, parse_count, to_digits
from game.commands import table as cmd
from game.life.geometry import Box
from game.scenes.game.game import Game
from game.scenes.game.travel import pace_words
from game.sim.editing import renumbered
from game.sim.moment import Moment
from game.ui.dialogs import Ask
from game.ui.scene import Push
from game.ui.transitions import Bindings, Transition

STEP_HELP = (
    "Generations in each step of play, such as 30, 1,000 or 2^20. "
    "W and F then keep to its multiples. 1 shows every generation.\nTo take one step: {key}"
)


class StepQuestion(Ask):
    name = "step_size"


class Timing(NamedTuple):
    game: Game

    def bindings(self) -> Bindings:
        return {
            cmd.STEP_SIZE: self.ask_step_size,
            cmd.WHOLE_STEP: lambda: self.take_step(1),
            cmd.WHOLE_STEP_BACK: lambda: self.take_step(-1),
            cmd.MAKE_START: self.make_start,
        }

    def take_step(self, way: int) -> None:
        sim = self.game.sim
        if way < 0 and sim.goal == sim.history.timeline.start:
            self.game.context.notify("This is the start")
        sim.go_to(sim.goal + way * sim.pace.step)

    def ask_step_size(self) -> Transition:
        context, sim = self.game.context, self.game.sim

        def take(typed: str) -> None:
            if not (step := parse_count(typed, "The step size")):
                raise InputError("The step size must be 1 or more.")
            sim.pace = sim.pace._replace(step=step, base_step=step)
            context.notify(pace_words(sim.pace) if step > 1 else "One generation a step")

        help_text = STEP_HELP.format(key=context.keymap.label(cmd.WHOLE_STEP))
        return Push(StepQuestion(context, "Step size", take, to_digits(sim.pace.step), help_text))

    def make_start(self) -> Transition | None:
        context, sim = self.game.context, self.game.sim
        now = sim.history.now

        def begin(start: Moment) -> None:
            timeline = sim.history.timeline
            at_start = start is now and timeline.start == now.generation
            if at_start and not timeline.edited_after(now.generation):
                context.notify("This is the start already")
                return
            sim.start_from(start)
            context.sound("choose")
            context.notify(
                f"Generation {brief(now.generation)} is now the start. "
                f"{context.keymap.label(cmd.UNDO)} undoes that"
            )

        return self.game.work("Starting anew", Box(0, 0, 1, 1), lambda _: renumbered(now, sim.options), begin)
