"""Says what long work the game is waiting for, and how far it has come."""

from pygame import Rect

from game.base.numbers import brief
from game.scenes.game.stage import Overlay, Stage
from game.ui.canvas import Canvas
from game.ui.working import QUIET_SECONDS, draw_working


class Waiting(Overlay):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._seconds = 0.0

    @property
    def _shown(self) -> bool:
        sim = self.stage.sim
        return sim.goal != sim.generation and self._seconds > QUIET_SECONDS

    def update(self, dt: float) -> None:
        # The editor gives the simulation no time, and a jump may end while it is open.
        self.stage.sim.catch_up()
        self._seconds = 0.0 if self.stage.sim.progress is None else self._seconds + dt

    def frame_key(self) -> object:
        return self._shown and self._seconds

    def draw(self, canvas: Canvas, area: Rect) -> None:
        if self._shown:
            sim = self.stage.sim
            words = f"Going to generation {brief(sim.goal, 25)}"
            draw_working(canvas, words, self._seconds, sim.progress or 0.0)
