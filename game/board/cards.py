"""A census card, and the look of other pictures of the judge's objects."""

from functools import reduce

from pygame import Rect

from game.board.cells import draw_thumbnail
from game.judge.verdict import Count
from game.life.geometry import Box
from game.life.rules.rule import Rule
from game.render import inks
from game.render.color import mix
from game.render.style import Style
from game.ui.canvas import Canvas
from game.ui.font import columns
from game.ui.frames import text_line

STILL_INK, OSCILLATOR_INK, SHIP_INK = inks.GREEN, inks.YELLOW, inks.MAGENTA
LEAST_PICTURE = Box.centered(6, 6)


def draw_card(canvas: Canvas, card: Rect, count: Count, beat: int, rule: Rule, marked: bool) -> None:
    theme, (object_type, number) = canvas.theme, count
    canvas.fill(card, mix(theme.ground, theme.panel, 0.7))
    side = min(card.height, 7 * canvas.column)
    picture = canvas.grown(Rect(card.left, card.centery - side // 2, side, side), -2)
    box = reduce(Box.union, filter(None, (phase.bounds for phase in object_type.phases)))
    box = box.grown(1 + max(0, LEAST_PICTURE.width - 2 - max(box.width, box.height)) // 2)
    ink = SHIP_INK if any(object_type.shift) else STILL_INK if object_type.period == 1 else OSCILLATOR_INK
    draw_thumbnail(
        canvas, object_type.phases[beat % len(object_type.phases)], picture, ink, box, rule.hexagonal
    )
    words = Rect(0, 0, card.right - picture.right - canvas.column, 3 * canvas.line)
    words.midright = card.midright
    top = text_line(canvas, words, 0)
    taken = canvas.label(f"{number:,} ×", top, theme.hot).width + canvas.column
    if object_type.title and columns(object_type.name) * canvas.column > words.width:
        # A long name takes two lines, so the kind goes beside the number.
        canvas.paragraph(object_type.name, text_line(canvas, words, 1, 2))
        canvas.label(object_type.kind.replace("spaceship", "ship"), top.move(taken, 0).clip(top), theme.dim)
    else:
        canvas.label(object_type.name, text_line(canvas, words, 1))
        canvas.label(object_type.kind, text_line(canvas, words, 2), theme.dim)
    if marked:
        canvas.outline(card, theme.hot)


def picture_style(canvas: Canvas, rule: Rule) -> Style:
    """For cells that are shown outside a game, each state in its own color."""
    return Style(canvas.palette.colors(legend=rule.legend), legend=rule.legend)
