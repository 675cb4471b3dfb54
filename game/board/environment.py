"""How the environment shows on the board, besides the colors of its ground."""

from pygame import Rect

from game.board.board import Overlay
from game.board.marks import draw_dots
from game.life.environment import SPRING
from game.ui.canvas import Canvas

SMALLEST_DOTTED_CELL = 4


class EnvironmentMarks(Overlay):
    def status(self) -> str:
        factors = self.board.sim.world.environment.factors
        return f"{len(factors)} factors" if len(factors) > 1 else "".join(factors).capitalize()

    def draw(self, canvas: Canvas, area: Rect) -> None:
        """A hole in each spring tells it from a cell that was born in the same color."""
        view, springs = self.board.view, self.board.sim.world.environment.layers.get(SPRING)
        seen = springs and springs.bounds and springs.bounds.overlap(view.box)
        if springs and seen and view.size >= SMALLEST_DOTTED_CELL:
            draw_dots(canvas, view, seen, springs.window(seen), self.board.style.background)
