"""The Sandbox's picture: a slingshot throws a spaceship at two pulsars, and Life does the rest."""

import numpy as np
import pygame
from pygame import Rect

from game.board.cells import array_source, draw_cells, draw_veil
from game.board.view import Viewport
from game.life.cells import Cells, States
from game.life.geometry import Box
from game.render import inks
from game.render.color import BLACK, WHITE, mix
from game.render.style import Style
from game.scenes.title.colony import RAINBOW, Colony
from game.ui.canvas import Canvas
from game.ui.sprites import shades_of, sprite

# The cells that are always in view, and those that are computed.
SEEN = Box(40, 24, 72, 17)
WORLD = Box(0, 0, 150, 64)
SHIP = "*..*. ....* *...* .****"
PULSAR_QUARTER = "..***. ...... *....* *....* *....* ..***."
# From the corner of what is seen: the fork's corner, the ship's row, and its tail's column at rest.
FORK_AT, LANE, AT_REST = (10, 4), 3, 11
# The pulsars' middle columns, for each throw in turn. Each makes the ship hit.
TARGETS = (39, 57), (45, 63), (39, 55)
# For each generation before the ship flies by itself, how many cells it is drawn back.
PULLS = (5, 5, 6, 6, 7, 7, 8, 8, 8, 9, 9, 9, 9, 9, 9, 9, 9, 9, 5, 0, -4, -7, -9)
GENERATIONS_A_THROW = 150
FADE_GENERATIONS = 8
GENERATIONS_A_COLOR = 6
# Two pixels a cell. `#` is the wood, `+` its shine, `-` its shade and `o` the band.
FORK = """
+#-.........+#-
ooo.........ooo
ooo.........ooo
+#-.........+#-
+#-.........+#-
+#-.........+#-
+##.........+#-
.+#-.......+#-.
.+##.......+#-.
..+##.....+#-..
..+###...+##-..
...+#######-...
....+#####-....
.....+###-.....
.....+###-.....
.....+###-.....
.....ooooo.....
.....+###-.....
.....ooooo.....
.....+###-.....
.....ooooo.....
.....+###-.....
.....+###-.....
......---......
"""


def _ship(pull: int) -> States:
    return Cells.from_picture(SHIP).moved(SEEN.left + AT_REST - pull, SEEN.top + LANE).window(WORLD)


def _pulsar(column: int) -> States:
    quarter = [(6 - across, 6 - down) for across, down in Cells.from_picture(PULSAR_QUARTER).points()]
    whole = [(dx * across, dy * down) for across, down in quarter for dx in (-1, 1) for dy in (-1, 1)]
    return Cells.from_points(whole).moved(SEEN.left + column, SEEN.top + SEEN.height // 2).window(WORLD)


class Slingshot:
    def __init__(self) -> None:
        self._set_up(0)

    def _set_up(self, throw: int) -> None:
        self._throw, self._age = throw, 0
        near, far = TARGETS[throw % len(TARGETS)]
        self._colony = Colony(_pulsar(near) | _pulsar(far))
        self._births = np.full_like(self._colony.cells, inks.CYAN)

    def step(self) -> None:
        self._age += 1
        if self._age == GENERATIONS_A_THROW:
            self._set_up(self._throw + 1)
            return
        if self._age == len(PULLS):
            self._colony.cells |= _ship(PULLS[-1])
        self._births[self._colony.cells == 0] = RAINBOW[self._age // GENERATIONS_A_COLOR % len(RAINBOW)]
        self._colony.step()

    def draw(self, canvas: Canvas, room: Rect) -> None:
        view, colors = Viewport(room), canvas.palette.colors()
        view.frame(SEEN)
        draw_cells(canvas, view, array_source(self._colony.picture(self._births)), Style(colors), WORLD)
        if (left := GENERATIONS_A_THROW - self._age) < FADE_GENERATIONS:
            canvas.tint(room, colors[inks.DEAD], 1 - left / FADE_GENERATIONS)
        held = self._age < len(PULLS)
        _draw_fork(canvas, view, max(PULLS[self._age], 0) if held else 0)
        if held:
            ship = _ship(PULLS[self._age])[SEEN.slices_in(WORLD)]
            draw_veil(canvas, view, SEEN, ship, colors[inks.YELLOW], 1)


def _draw_fork(canvas: Canvas, view: Viewport, pull: int) -> None:
    colors, pixel = canvas.palette.colors(), max(1, view.size // 2)
    wood, band = mix(colors[inks.BROWN], BLACK, 0.2), colors[inks.RED]
    fork = sprite(shades_of(FORK, ".#+-o"), [wood, mix(wood, WHITE, 0.35), mix(wood, BLACK, 0.35), band])
    fork = pygame.transform.scale_by(fork, pixel)
    rect = fork.get_rect(topleft=view.corner_of((SEEN.left + FORK_AT[0], SEEN.top + FORK_AT[1])))
    left, right = ((x, rect.top + 2 * pixel) for x in (rect.left + pixel, rect.right - 2 * pixel))
    pouch = view.rect_of(Box(SEEN.left + AT_REST - pull - 1, SEEN.top + LANE, 1, 4)).inflate(-pixel, pixel)
    bend = [pouch.topleft, pouch.bottomleft] if pull else [(rect.centerx, rect.top + 4 * pixel)]
    pygame.draw.lines(canvas.surface, band, False, [left, *bend, right], pixel)
    if pull:
        canvas.fill(pouch, wood)
    canvas.surface.blit(fork, rect)
