"""Keeps the newest row of a one-dimensional game in view."""

from game.board.board import Board, Overlay
from game.life.geometry import Box

# An endless row opens in cells of which the window is this many wide.
OPENING_WIDTH = 200
# The newest row is kept this share of the view's height from its bottom.
MARGIN = 1 / 8


class NewestRow(Overlay):
    """Scrolls as a terminal does: only while the player has left the newest row in view."""

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self._generation, self._newest = board.sim.generation, self._newest_row()
        if self._newest is not None:
            self._open(self._newest)

    def _newest_row(self) -> int | None:
        world = self.board.sim.world
        if world.rule.dimensions != 1:
            return None
        return world.bounds.bottom - 1 if world.bounds else 0

    def _open(self, newest: int) -> None:
        world, area = self.board.sim.world, self.board.view.area
        bounds = world.bounds or Box(0, 0, 1, 1)
        cell = max(1, self.board.context.metrics.width // OPENING_WIDTH)
        width = min(world.matrix.width or area.width // cell, 3 * OPENING_WIDTH)
        height = area.height // max(1, area.width // width)
        # With no cells yet, the first row is in the middle, where the editor's cursor starts.
        top = max(bounds.top - 2, newest - round(height * (1 - MARGIN))) if world.bounds else -(height // 2)
        middle = bounds.center[0] if width != world.matrix.width else 0
        self.board.camera.frame(Box(middle - width // 2, top, width, height))

    def update(self, dt: float) -> None:
        view, before, self._newest = self.board.view, self._newest, self._newest_row()
        stepped, self._generation = self._generation != self.board.sim.generation, self.board.sim.generation
        if not stepped or before is None or self._newest is None or self.board.camera.following:
            return
        if not view.box.top <= before < view.box.bottom:
            return
        margin, y = round(view.area.height * MARGIN), view.pixel_of((0, self._newest))[1]
        if self._newest > before and y > view.area.bottom - margin:
            self.board.camera.pan(0, y - view.area.bottom + margin)
        elif self._newest < before and y < view.area.top + margin:
            self.board.camera.pan(0, y - view.area.top - margin)
