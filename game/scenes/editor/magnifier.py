"""A close look at the cells around the cursor, for views whose cells are too small to aim at."""

from collections.abc import Callable

from pygame import Rect

from game.life.geometry import Box, Point
from game.render import inks
from game.render.color import mix
from game.scenes.editor.marks import draw_frame
from game.scenes.game.stage import Stage
from game.sim.picture import picture_of
from game.ui.canvas import Canvas
from game.ui.viewport import Viewport

CELLS = 15
CELL = 7


def draw_magnifier(
    canvas: Canvas, stage: Stage, aim: Point, draw_marks: Callable[[Canvas, Viewport], None]
) -> None:
    """In the top right corner, or the bottom one when that would hide the aim."""
    sim, theme, size = stage.sim, canvas.theme, CELL * canvas.scale
    room = stage.view.area.inflate(-2 * canvas.column, -2 * canvas.column)
    rect = Rect(0, 0, CELLS * size, CELLS * size).move_to(topright=room.topright)
    if rect.inflate(4 * canvas.line, 4 * canvas.line).colliderect(stage.view.rect_of(Box(*aim, 1, 1))):
        rect.bottom = room.bottom
    box, lens = Box(*aim, 1, 1).grown(CELLS // 2), Viewport(rect)
    lens.frame(box, size)
    canvas.fill(rect.inflate(6 * canvas.scale, 6 * canvas.scale), theme.ground)
    canvas.outline(rect.inflate(4 * canvas.scale, 4 * canvas.scale), theme.frame)
    with canvas.clipped(rect):
        canvas.fill(rect, theme.panel)
        if seen := sim.world.matrix.clip(box):
            picture = picture_of(sim.history.now, seen, 0, sim.coloring, sim.look.color)
            drawn = canvas.cells(picture, stage.colors, lens.corner_of((seen.left, seen.top)), size)
            canvas.lattice(drawn, size, mix(stage.colors[inks.DEAD], stage.colors[inks.WHITE], 0.15))
        draw_marks(canvas, lens)
        draw_frame(canvas, lens, Box(*aim, 1, 1), theme.hot, 0)
