"""The live population graph."""

from collections.abc import Sequence

import numpy as np
from pygame import Rect

from game.base.numbers import brief
from game.board.board import Board, Overlay
from game.life.cells import States
from game.render.color import mix
from game.sim.history import Sample
from game.ui.canvas import Canvas
from game.ui.pointer import Pointer
from game.ui.widgets.frames import draw_plate, text_line

COLUMNS, LINES = 28, 5
# A young game's curve grows across the graph, instead of filling it from the first generation.
LEAST_SPAN = 100
GROUND, FILL, CURVE = range(3)


class Graph(Overlay):
    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.shown = False

    @property
    def plate(self) -> Rect:
        metrics, area = self.board.context.metrics, self.board.view.area
        plate = Rect(0, 0, (COLUMNS + 2) * metrics.column, LINES * metrics.line + 4 * metrics.scale)
        plate.bottomright = area.right - metrics.column, area.bottom - metrics.column
        return plate

    def pointer(self, event: Pointer) -> bool:
        """A click on it must not draw cells that nobody can see."""
        return self.shown and event.clicks(self.plate)

    def draw(self, canvas: Canvas, area: Rect) -> None:
        if not self.shown:
            return
        samples, theme, scale = self.board.sim.populations, canvas.theme, canvas.scale
        first, last = samples[0].generation, max(samples[-1].generation, samples[0].generation + LEAST_SPAN)
        peak = max(sample.population for sample in samples)
        draw_plate(canvas, self.plate)
        inside = self.plate.inflate(-2 * canvas.column, -4 * scale)
        heading, plot, foot = (text_line(canvas, inside, *rows) for rows in ((0,), (1, LINES - 2), (-1,)))
        canvas.label("Population", heading, theme.text)
        canvas.label(f"peak {brief(peak, 11)}", heading, theme.dim, "right")
        canvas.label(brief(first, 13), foot, theme.dim)
        canvas.label(brief(last, 13), foot, theme.dim, "right")
        colors = theme.ground, mix(theme.ground, theme.good, 0.3), theme.good
        canvas.bitmap(
            plotted(samples, last, peak, plot.width // scale, plot.height // scale),
            colors,
            plot.topleft,
            scale,
        )


def plotted(samples: Sequence[Sample], last: int, peak: int, width: int, height: int) -> States:
    """The curve and the area under it. Where samples crowd, a column spans their least to their most."""
    first = samples[0].generation
    xs = np.array([(sample.generation - first) / (last - first) for sample in samples]) * (width - 1)
    ys = np.array([sample.population / max(peak, 1) for sample in samples]) * (height - 2)
    columns = np.rint(xs).astype(np.intp)
    edges = np.interp(np.arange(columns[-1] + 2) - 0.5, xs, ys)
    low, high = np.minimum(edges[:-1], edges[1:]), np.maximum(edges[:-1], edges[1:])
    np.minimum.at(low, columns, ys)
    np.maximum.at(high, columns, ys)
    levels = np.arange(height)[::-1, None]
    picture = np.full((height, width), GROUND, np.uint8)
    picture[:, : len(low)] = np.where(levels < np.rint(low), FILL, CURVE * (levels <= np.rint(high)))
    return picture
