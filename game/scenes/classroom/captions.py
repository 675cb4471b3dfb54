"""Words for the back row. They grow with the window, whatever the size of other text."""

from copy import copy

from pygame import Rect

from game.render.color import RGB
from game.ui.canvas import Align, Canvas
from game.ui.font import wrapped
from game.ui.metrics import Metrics

# A caption is as large as leaves the window this many font pixels: 40 columns and 13 lines.
LEAST_ROOM = (320, 240)


def caption_metrics(metrics: Metrics) -> Metrics:
    scale = min(metrics.width // LEAST_ROOM[0], metrics.height // LEAST_ROOM[1])
    return metrics._replace(scale=max(scale, metrics.scale))


def scaled(canvas: Canvas, scale: int) -> Canvas:
    """The same canvas, with text and frames of another size."""
    other = copy(canvas)
    other.metrics = metrics = canvas.metrics._replace(scale=scale)
    other.scale, other.column, other.line = scale, metrics.column, metrics.line
    return other


def fitting(canvas: Canvas, text: str, room: Rect) -> Canvas:
    """The canvas at the size of captions, or as near to that as lets all the text into the room."""
    for scale in range(caption_metrics(canvas.metrics).scale, 0, -1):
        large = scaled(canvas, scale)
        if len(wrapped(text, room.width // large.column)) * large.line <= room.height:
            break
    return large


def draw_caption(
    canvas: Canvas, text: str, room: Rect, color: RGB | None = None, align: Align = "center"
) -> Rect:
    """From the top of the room. Gives the room that it took."""
    return fitting(canvas, text, room).paragraph(text, room, color, align)
