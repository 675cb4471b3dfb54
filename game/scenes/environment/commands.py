"""The environment's command in play and in the editor, and how its factors show there."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pygame import Rect

from game.life.environment import SPRING, check_host
from game.render import inks
from game.scenes.editor.marks import draw_dots
from game.scenes.game.stage import Overlay
from game.ui.canvas import Canvas
from game.ui.transitions import Push, Transition

if TYPE_CHECKING:
    from game.scenes.game.scene import GameScene

SMALLEST_DOTTED_CELL = 4


class Factors(Overlay):
    def status(self) -> str:
        factors = self.stage.sim.world.environment.factors
        return f"{len(factors)} factors" if len(factors) > 1 else "".join(factors).capitalize()

    def draw(self, canvas: Canvas, area: Rect) -> None:
        """A hole in each spring tells it from a cell that was born in the same color."""
        view, springs = self.stage.view, self.stage.sim.world.environment.layers.get(SPRING)
        seen = springs and springs.bounds and springs.bounds.overlap(view.box)
        if springs and seen and view.size >= SMALLEST_DOTTED_CELL:
            draw_dots(canvas, view, seen, springs.window(seen), self.stage.colors[inks.DEAD])


def environment(scene: GameScene) -> Transition:
    from game.scenes.environment.menu import EnvironmentMenu

    check_host(scene.sim.world.rule)
    return Push(EnvironmentMenu(scene))
