"""The commands that move through a game's generations."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.base.errors import InputError
from game.base.numbers import brief, parse_count
from game.scenes.history.graph import Graph
from game.scenes.history.timeline import TimelineBar
from game.sim.simulation import Simulation
from game.ui.dialogs import Ask
from game.ui.transitions import Push, Transition

if TYPE_CHECKING:
    from game.scenes.game.scene import GameScene

SCRUB_STOPS = 50
GO_TO_HELP = "A generation such as 1103, 1,000,000 or 2^30. +100 goes 100 on from here, and -100 goes back."


class GenerationQuestion(Ask):
    name = "goto"


def step_back(scene: GameScene) -> None:
    sim = scene.sim
    if sim.goal == sim.history.timeline.start:
        scene.context.notify("This is the start")
    sim.step_back()


def restart(scene: GameScene) -> None:
    scene.sim.restart()
    ahead = scene.sim.history.timeline.end > scene.sim.generation
    way_back = f". {scene.context.keymap.label('latest')} returns to the latest generation" if ahead else ""
    scene.context.notify(f"Back at the start{way_back}")


def latest(scene: GameScene) -> None:
    scene.sim.go_to(scene.sim.history.timeline.end)
    scene.context.notify("At the latest generation")


def scrub(scene: GameScene, direction: int) -> None:
    sim, timeline = scene.sim, scene.sim.history.timeline
    stride = max((timeline.end - timeline.start) // SCRUB_STOPS, 1)
    scene.stage.overlay(TimelineBar).seek(min(sim.goal, timeline.end) + direction * stride, stride // 4)


def go_to_generation(scene: GameScene) -> Transition:
    def go(typed: str) -> None:
        scene.sim.go_to(_generation_meant(typed, scene.sim))

    return Push(GenerationQuestion(scene.context, "Go to generation", go, "", GO_TO_HELP))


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


def timeline(scene: GameScene) -> None:
    bar = scene.stage.overlay(TimelineBar)
    bar.pin(not bar.shown)
    scene.context.announce_switch("Timeline", bar.shown)


def graph(scene: GameScene) -> None:
    chart = scene.stage.overlay(Graph)
    chart.shown = not chart.shown
    scene.context.announce_switch("Population graph", chart.shown)
