"""A game on screen: what play and the editor both show and work on."""

from __future__ import annotations

from typing import TypeVar

from pygame import Rect

from game.life.geometry import Box
from game.render.color import RGB
from game.scenes.game.camera import Camera
from game.sim.simulation import Simulation
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.pointer import Pointer


class Overlay:
    """Something that lives on the board beside the cells, such as a graph, for as long as the game does."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage

    def update(self, dt: float) -> None:
        """Called each frame that play or the editor is on top, after the simulation."""

    def pointer(self, event: Pointer) -> bool:
        """Whether it has taken the event, which the board then does not get."""
        return False

    def status(self) -> str:
        """Its words on the status line."""
        return ""

    def frame_key(self) -> object:
        """As `Scene.frame_key`."""
        return None

    def draw(self, canvas: Canvas, area: Rect) -> None:
        """Draws over the board, which fills `area`."""

    def close(self) -> None:
        """The game has been left. Stop its jobs here."""


AnOverlay = TypeVar("AnOverlay", bound=Overlay)


class Stage:
    def __init__(self, context: Context, sim: Simulation) -> None:
        self.context = context
        self.sim = sim
        self.camera = Camera(sim, context)
        self.view = self.camera.view
        self.grid = False
        # The editor's block, while there is one.
        self.selection: Box | None = None
        # The name last typed to save this game, which the next save suggests.
        self.saved_as = ""
        self.overlays: list[Overlay] = []

    def overlay(self, kind: type[AnOverlay]) -> AnOverlay:
        """The stage's overlay of that class, made when it is first asked for."""
        for overlay in self.overlays:
            if isinstance(overlay, kind):
                return overlay
        made = kind(self)
        self.overlays.append(made)
        return made

    @property
    def colors(self) -> tuple[RGB, ...]:
        return self.context.palette.colors(self.sim.look.background)

    def update(self, dt: float) -> None:
        self.camera.update(dt)
        for overlay in self.overlays:
            overlay.update(dt)
        if message := self.sim.take_message():
            self.context.complain(message)

    def frame_key(self) -> object:
        sim, overlays = self.sim, [overlay.frame_key() for overlay in self.overlays]
        return sim.revision, sim.paused, sim.progress, self.view.key, overlays

    def close(self) -> None:
        try:
            self.sim.cancel()
            for overlay in self.overlays:
                overlay.close()
        finally:
            self.context.keeper.keep(self.sim.snapshot(), left_behind=self.sim.left_behind())
