"""A little game that runs in whatever palette is being looked at."""

import numpy as np
from pygame import Rect

from game.engines.choose import make_world
from game.life.geometry import Box
from game.life.matrix import Matrix, Topology
from game.life.pattern import Pattern
from game.life.saved_game import FIRST_COLOR, Coloring
from game.render import inks
from game.render.palette import Palette
from game.sim.moment import Moment
from game.sim.picture import picture_of
from game.sim.soup import soup
from game.ui.canvas import Canvas
from game.ui.widgets.frames import text_line

SIDE = 48
BOX = Box.centered(SIDE, SIDE)
SECONDS_A_GENERATION = 0.12
BAND = 4
HEAD_START = 24
LIFETIME = 240


class PalettePreview:
    def __init__(self) -> None:
        self._seed = 0
        self._waited = 0.0
        self._sow()

    def _sow(self) -> None:
        self._seed += 1
        world = make_world(Pattern(soup(BOX, self._seed), matrix=Matrix(SIDE, SIDE, Topology.TORUS)))
        self.moment = Moment(world).then(world, FIRST_COLOR, None)
        for _ in range(HEAD_START):
            self._step()

    def _step(self) -> None:
        self.moment = self.moment.then(self.moment.world.advanced(1), FIRST_COLOR, None)

    def update(self, dt: float) -> None:
        self._waited += dt
        if self._waited < SECONDS_A_GENERATION:
            return
        self._waited = 0
        if self.moment.generation < LIFETIME:
            self._step()
        else:
            self._sow()

    def draw(
        self, canvas: Canvas, rect: Rect, palette: Palette, coloring: Coloring, background: int, ink: int = 0
    ) -> None:
        """With `ink`, every live cell has that one."""
        theme, colors = palette.theme, palette.colors(background)
        canvas.fill(rect, theme.ground)
        inside = rect.inflate(-2 * canvas.scale, -2 * canvas.scale)
        board = Rect(inside.left, inside.top + canvas.line, inside.width, inside.height - 2 * canvas.line)
        picture = picture_of(self.moment, BOX, 0, coloring, FIRST_COLOR)
        # In a game the birth colors come one after another. Here they lie in bands, to be seen together.
        bands = np.indices(picture.shape).sum(axis=0) // BAND % len(inks.BIRTH) + inks.BIRTH.start
        picture = np.where(picture == FIRST_COLOR, ink or bands, picture).astype(np.uint8)
        size = -(-max(board.size) // SIDE)
        with canvas.clipped(board):
            canvas.parted_cells(picture, colors, board.topleft, size)

        top, bottom = text_line(canvas, inside, 0), text_line(canvas, inside, -1)
        canvas.fill(top, theme.panel)
        plate = Rect(top.right - 8 * canvas.column, top.top, 8 * canvas.column, top.height)
        canvas.label(
            f" {palette.name}", Rect(top.topleft, (top.width - plate.width, top.height)), theme.accent
        )
        canvas.fill(plate, theme.chosen)
        canvas.label("Marked", plate, theme.chosen_text, "center")
        x = bottom.left
        words = {
            " S": theme.hot,
            "ave": theme.text,
            "  Gen": theme.dim,
            "  It lives": theme.good,
            "  It dies": theme.bad,
        }
        for word, color in words.items():
            x = canvas.text(word, (x, bottom.top), color).right
        canvas.outline(rect, theme.frame)
