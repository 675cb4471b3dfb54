"""The census's cards, and the look of other pictures of the judge's objects."""

from pygame import Rect

from game.board.portrait import draw_object
from game.judge.verdict import Count
from game.life.rules.rule import Rule
from game.render.color import mix
from game.render.style import Style
from game.ui.canvas import Canvas
from game.ui.font import columns
from game.ui.frames import text_line


def draw_card(canvas: Canvas, card: Rect, count: Count, beat: int, rule: Rule, marked: bool) -> None:
    theme, (object_type, number) = canvas.theme, count
    canvas.fill(card, mix(theme.ground, theme.panel, 0.7))
    side = min(card.height, 7 * canvas.column)
    picture = canvas.grown(Rect(card.left, card.centery - side // 2, side, side), -2)
    draw_object(canvas, picture, object_type, beat, rule.hexagonal)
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


def draw_close_up(canvas: Canvas, area: Rect, count: Count, beat: int, rule: Rule) -> None:
    """One kind's portrait, as large as the area allows, over its name and its apgcode."""
    theme, object_type = canvas.theme, count.object_type
    picture = area.move_to(height=area.height - 2 * canvas.line)
    draw_object(canvas, picture, object_type, beat, rule.hexagonal)
    canvas.outline(picture, mix(theme.panel, theme.frame, 0.6))
    name = object_type.title or object_type.kind.capitalize()
    canvas.label(name, text_line(canvas, area, -2), theme.hot, "center")
    canvas.label(object_type.apgcode, text_line(canvas, area, -1), theme.dim, "center")


def picture_style(canvas: Canvas, rule: Rule) -> Style:
    """For cells that are shown outside a game, each state in its own color."""
    return Style(canvas.palette.colors(legend=rule.legend), legend=rule.legend)
