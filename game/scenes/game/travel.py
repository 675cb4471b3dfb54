"""The commands that move a game through its generations, forward and back."""

from typing import NamedTuple

from game.base.errors import InputError
from game.base.numbers import brief, parse_count
from game.board.timeline import Graph, TimelineBar
from game.commands import table as cmd
from game.sim.simulation import Simulation
from game.sim.snapshot import Pace
from game.ui.context import Context
from game.ui.dialogs import Ask
from game.ui.scene import Push
from game.ui.transitions import Bindings, Transition

SCRUB_STOPS = 50
# In steps, one a frame: how far one press runs backward, and how far a held key runs on after it is let go.
RUN_BACK_STEPS, HELD_STEPS = 60, 8
GO_TO_HELP = "A generation such as 1103, 1,000,000 or 2^30. +100 goes 100 on from here, and -100 goes back."


def pace_words(pace: Pace) -> str:
    if pace.step == 1:
        return f"Delay {pace.delay}"
    return f"{brief(pace.step)} generations a " + (
        f"step, with delay {pace.delay}" if pace.delay else "frame"
    )


class GenerationQuestion(Ask):
    name = "goto"


class Travel(NamedTuple):
    context: Context
    sim: Simulation
    bar: TimelineBar
    graph: Graph

    def bindings(self) -> Bindings:
        return {
            cmd.PAUSE: self.pause,
            cmd.STEP: self.sim.step,
            cmd.SLOWER: lambda: self.set_pace(self.sim.pace.slower()),
            cmd.FASTER: lambda: self.set_pace(self.sim.pace.faster()),
            cmd.STEP_BACK: self.step_back,
            cmd.RESTART: self.restart,
            cmd.LATEST: self.latest,
            cmd.SCRUB_BACK: lambda: self.scrub(-1),
            cmd.SCRUB_ON: lambda: self.scrub(1),
            cmd.GO_TO_GENERATION: self.ask_generation,
            cmd.TIMELINE: self.toggle_timeline,
            cmd.GRAPH: self.toggle_graph,
        }

    def pause(self) -> None:
        self.sim.paused = not self.sim.paused
        self.context.sound("toggle")

    def set_pace(self, pace: Pace) -> None:
        self.sim.pace = pace
        self.context.notify(pace_words(pace))

    def step_back(self) -> None:
        if self.sim.goal == self.sim.history.timeline.start:
            self.context.notify("This is the start")
        self.sim.step_back()

    def restart(self) -> None:
        self.sim.restart()
        ahead = self.sim.history.timeline.end > self.sim.generation
        key = self.context.keymap.label(cmd.LATEST)
        way_back = f". {key} returns to the latest generation" if ahead else ""
        self.context.notify(f"Back at the start{way_back}")

    def latest(self) -> None:
        self.sim.go_to(self.sim.history.timeline.end)
        self.context.notify("At the latest generation")

    def scrub(self, direction: int) -> None:
        timeline = self.sim.history.timeline
        stride = max((timeline.end - timeline.start) // SCRUB_STOPS, 1)
        self.bar.seek(min(self.sim.goal, timeline.end) + direction * stride, stride // 4)

    def ask_generation(self) -> Transition:
        def go(typed: str) -> None:
            self.sim.go_to(_generation_meant(typed, self.sim))

        return Push(GenerationQuestion(self.context, "Go to generation", go, "", GO_TO_HELP))

    def toggle_timeline(self) -> None:
        self.bar.pin(not self.bar.shown)
        self.context.announce_switch("Timeline", self.bar.shown)

    def toggle_graph(self) -> None:
        self.graph.shown = not self.graph.shown
        self.context.announce_switch("Population graph", self.graph.shown)


class BackwardRun:
    """Plays the game backward for a moment, and then lets it go on as it did before."""

    def __init__(self, sim: Simulation, bar: TimelineBar) -> None:
        self._sim, self._bar = sim, bar
        self._until: int | None = None
        self._was_paused = False

    @property
    def running(self) -> bool:
        return self._until is not None

    def start(self) -> None:
        sim = self._sim
        if self._until is None:
            self._was_paused, self._until = sim.paused, sim.generation - RUN_BACK_STEPS * sim.pace.step
        self._until = min(self._until, sim.generation - HELD_STEPS * sim.pace.step)
        sim.paused = True

    def update(self) -> None:
        sim = self._sim
        if self._until is None or sim.goal != sim.generation:
            return
        if not sim.paused:
            self._until = None
        elif sim.generation > max(self._until, sim.history.timeline.start):
            self._bar.seek(max(self._until, sim.generation - sim.pace.step), 0)
        else:
            self.stop()

    def stop(self) -> None:
        if self.running:
            self._until, self._sim.paused = None, self._was_paused


def _generation_meant(typed: str, sim: Simulation) -> int:
    if typed.startswith(("-", "−")):
        generation = sim.generation - parse_count(typed[1:])
    else:
        generation = parse_count(typed, "The generation") + sim.generation * typed.startswith("+")
    timeline = sim.history.timeline
    if generation < timeline.start:
        raise InputError(f"This game starts at generation {brief(timeline.start)}, and has none before it.")
    if timeline.reachable(generation, timeline.start) != generation:
        kept = brief(timeline.keyframes[1].generation)
        raise InputError(f"The edits before generation {kept} were too many to keep. Only the start is left.")
    return generation
