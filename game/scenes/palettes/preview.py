"""What the palette picker and editor share: a little game that runs in the palette, beside the controls."""

from collections.abc import Sequence

import numpy as np
from pygame import Rect

from game.board.cells import draw_cells
from game.board.view import Viewport
from game.engines.choose import make_world
from game.life.geometry import Box
from game.life.matrix import Matrix, Topology
from game.life.pattern import Pattern
from game.life.rules.lifelike import LIFE
from game.life.saved_game import FIRST_COLOR, Coloring
from game.render import inks
from game.render.palette import Palette
from game.render.style import Style
from game.sim.moment import Moment
from game.sim.soup import soup
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.frames import draw_page, text_line
from game.ui.menu import MenuScene, Row

SIDE = 48
BOX = Box.centered(SIDE, SIDE)
SECONDS_A_GENERATION = 0.12
# The width of each birth color's band, in cells.
BAND = 4
# A soup is shown from the first of these generations to the second, and then another is sown.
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
        inside = canvas.grown(rect, -1)
        board = Rect(inside.left, inside.top + canvas.line, inside.width, inside.height - 2 * canvas.line)
        layers = self.moment.layers(BOX, 0, coloring)
        # In a game the birth colors come one after another. Here they lie in bands, to be seen together.
        diagonals = np.indices((SIDE, SIDE), np.uint8).sum(axis=0, dtype=np.uint8)
        bands = diagonals // BAND % len(inks.BIRTH) + inks.BIRTH.start
        layers = layers._replace(births=np.full_like(bands, ink) if ink else bands)
        side = -(-max(board.size) // SIDE) * SIDE
        view = Viewport.filling(Rect(board.topleft, (side, side)), BOX)
        with canvas.clipped(board):
            draw_cells(canvas, view, lambda *_: layers, Style(colors, legend=LIFE.legend, coloring=coloring))

        top, bottom = text_line(canvas, inside, 0), text_line(canvas, inside, -1)
        canvas.fill(top, theme.panel)
        plate = Rect(top.right - 8 * canvas.column, top.top, 8 * canvas.column, top.height)
        canvas.label(f" {palette.name}", top.move_to(width=top.width - plate.width), theme.accent)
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


class PreviewPage(MenuScene):
    see_through = False

    def __init__(
        self, context: Context, title: str, rows: Sequence[Row], preview: PalettePreview, width: int
    ) -> None:
        super().__init__(context, title, rows, width)
        self.preview = preview

    def update(self, dt: float) -> None:
        self.preview.update(dt)

    def frame_key(self) -> object:
        return self.preview.moment.generation

    def draw_frame(self, canvas: Canvas, note: str) -> tuple[Rect, Rect]:
        """Gives the room for the controls and for the preview."""
        area = draw_page(canvas, self.title, note)
        canvas.label(self.menu.row.help, text_line(canvas, area, -1), canvas.theme.dim)
        area.height -= canvas.line + canvas.line // 4
        controls = area.move_to(width=self.width * canvas.column)
        left = controls.right + 2 * canvas.column
        return controls, Rect(left, area.top, area.right - left, area.height)
