"""A cube on the screen: how the player holds it, and its picture."""

import numpy as np
import pygame
from pygame import Rect

from game.board.board import Board, Overlay
from game.life.cube import Place, stack_box
from game.render.cube import Angle, View, coarseness, render
from game.render.meter import Levels, lamp_colors, levels
from game.render.style import Style
from game.sim.simulation import Simulation
from game.ui.canvas import Canvas

DEGREES_A_SECOND = 14
ZOOM_STEP = 2**0.25
ZOOM_STEPS = range(-4, 13)
# Zooming in ends when this many cells are left in view.
FEWEST_CELLS = 5


class Turntable(Overlay):
    """For a cube, what the camera is for a flat matrix."""

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.angle = Angle()
        self.spinning = False
        self.walls = True
        self._zoom_steps = 0

    @property
    def zoom(self) -> float:
        return float(ZOOM_STEP**self._zoom_steps)

    def turn(self, right: float, down: float) -> None:
        """Moves the near side that way, by so many degrees."""
        self.angle = self.angle.turned(-right, down)

    def scale(self, closer: bool) -> None:
        steps = self._zoom_steps + (1 if closer else -1)
        closest = max(1, self.board.sim.world.matrix.depth / FEWEST_CELLS)
        if steps in ZOOM_STEPS and ZOOM_STEP**steps <= closest:
            self._zoom_steps = steps

    def reset(self) -> None:
        self.angle, self._zoom_steps = Angle(), 0

    def update(self, dt: float) -> None:
        if self.spinning:
            self.turn(-DEGREES_A_SECOND * dt, 0)

    def frame_key(self) -> object:
        return self.angle, self._zoom_steps, self.walls

    def show(self, canvas: Canvas, area: Rect, cursor: Place | None = None) -> None:
        theme = canvas.theme
        view = View(self.angle, self.zoom, self.walls, cursor, self._meters(), theme.hot, lamp_colors(theme))
        draw_cube(canvas, self.board.sim, self.board.style, area, view)

    def _meters(self) -> tuple[Levels, ...]:
        """For the pacer."""
        sim, side = self.board.sim, self.board.sim.world.matrix.depth
        if not sim.look.pacer:
            return ()
        activity = sim.activity(stack_box(side))
        rows = activity.rows.reshape(side, side)
        return tuple(map(levels, (activity.columns, rows.sum(axis=0), rows.sum(axis=1))))


def draw_cube(canvas: Canvas, sim: Simulation, style: Style, area: Rect, view: View) -> None:
    side = sim.world.matrix.depth
    cube = style.inks_of(sim.layers(stack_box(side))).reshape(side, side, side)
    coarse = coarseness(sim.population, side, area.size, view.zoom)
    size = max(1, area.width // coarse), max(1, area.height // coarse)
    pixels = np.ascontiguousarray(render(cube, style.colors, size, view))
    picture = pygame.image.frombuffer(pixels.data, (pixels.shape[1], pixels.shape[0]), "RGBX")
    if coarse > 1:
        picture = pygame.transform.scale_by(picture, coarse)
    with canvas.clipped(area):
        canvas.fill(area, style.background)
        canvas.surface.blit(picture, picture.get_rect(center=area.center))
