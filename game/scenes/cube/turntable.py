"""How the player holds the cube, and its picture in the window."""

from collections.abc import Sequence

import numpy as np
import pygame
from pygame import Rect

from game.life.cube import stack_box
from game.render.color import RGB
from game.render.cube import View, coarseness, render
from game.render.lens import Angle
from game.scenes.game.stage import Overlay, Stage
from game.sim.simulation import Simulation
from game.ui.canvas import Canvas

DEGREES_A_SECOND = 14
ZOOM_STEP = 2**0.25
ZOOM_STEPS = range(-4, 13)
# Zooming in ends when this many cells are left in view.
FEWEST_CELLS = 5


class Turntable(Overlay):
    """An overlay only so that play and the editor share it. The scenes draw the cube."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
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
        if steps in ZOOM_STEPS and ZOOM_STEP**steps <= max(
            1, self.stage.sim.world.matrix.depth / FEWEST_CELLS
        ):
            self._zoom_steps = steps

    def reset(self) -> None:
        self.angle, self._zoom_steps = Angle(), 0

    def update(self, dt: float) -> None:
        if self.spinning:
            self.turn(-DEGREES_A_SECOND * dt, 0)

    def frame_key(self) -> object:
        return self.angle, self._zoom_steps, self.walls


def draw_cube(canvas: Canvas, sim: Simulation, colors: Sequence[RGB], area: Rect, view: View) -> None:
    side = sim.world.matrix.depth
    cube = sim.picture(stack_box(side)).reshape(side, side, side)
    coarse = coarseness(sim.population, side, area.size, view.zoom)
    size = max(1, area.width // coarse), max(1, area.height // coarse)
    pixels = np.ascontiguousarray(render(cube, colors, size, view))
    picture = pygame.image.frombuffer(pixels.data, (pixels.shape[1], pixels.shape[0]), "RGBX")
    if coarse > 1:
        picture = pygame.transform.scale_by(picture, coarse)
    with canvas.clipped(area):
        canvas.fill(area, colors[0])
        canvas.surface.blit(picture, picture.get_rect(center=area.center))
