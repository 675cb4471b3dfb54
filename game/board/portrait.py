"""An object's living picture."""

from functools import reduce

from pygame import Rect

from game.board.cells import draw_thumbnail
from game.judge.verdict import ObjectType
from game.life.geometry import Box
from game.render import inks
from game.ui.canvas import Canvas
from game.ui.context import Context

PHASES_A_SECOND = 4
STILL_INK, OSCILLATOR_INK, SHIP_INK = inks.GREEN, inks.YELLOW, inks.MAGENTA
LEAST_PICTURE = Box.centered(6, 6)


def beat_of(context: Context) -> int:
    """Counts the phases that portraits show. In calm mode they stand still."""
    return 0 if context.settings.calm else int(context.clock * PHASES_A_SECOND)


def draw_object(
    canvas: Canvas, rect: Rect, object_type: ObjectType, beat: int, hexagonal: bool, ink: int | None = None
) -> None:
    """With no ink, its color tells a still life from an oscillator and a ship."""
    box = reduce(Box.union, filter(None, (phase.bounds for phase in object_type.phases)))
    box = box.grown(1 + max(0, LEAST_PICTURE.width - 2 - max(box.width, box.height)) // 2)
    own = SHIP_INK if any(object_type.shift) else STILL_INK if object_type.period == 1 else OSCILLATOR_INK
    phase = object_type.phases[beat % len(object_type.phases)]
    draw_thumbnail(canvas, phase, rect, ink or own, box, hexagonal)
