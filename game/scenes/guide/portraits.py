"""A kind's portrait and stars, in the color of its rarity."""

from pygame import Rect

from game.board.portrait import draw_object
from game.life.rules.lifelike import LIFE
from game.life.rules.rule import Rule
from game.modes.guide.rarity import Tier
from game.modes.guide.specimens import specimen
from game.render import inks
from game.render.color import RGB, standing_out
from game.ui.canvas import Canvas
from game.ui.frames import slots
from game.ui.stars import draw_star

TEXT_CONTRAST = 4.5
# How much of the ground is laid over a silhouette.
SHADOW = 0.72


def tier_color(canvas: Canvas, tier: Tier) -> RGB:
    """It can be read on a panel."""
    return standing_out(canvas.palette.colors()[tier.ink], canvas.theme.panel, TEXT_CONTRAST)


def draw_portrait(
    canvas: Canvas, rect: Rect, apgcode: str, rule: Rule, tier: Tier, beat: int, silhouette: bool = False
) -> None:
    if (object_type := specimen(apgcode, rule)) is None:
        canvas.fill(rect, canvas.palette.colors()[inks.DEAD])
        canvas.label("?", rect, canvas.theme.dim, "center")
    elif silhouette:
        draw_object(canvas, rect, object_type, 0, rule.hexagonal, inks.WHITE)
        canvas.tint(rect, canvas.palette.colors()[inks.DEAD], SHADOW)
    else:
        # Under Life a color means a rarity. Under another rule it is free to tell ships from still lifes.
        draw_object(canvas, rect, object_type, beat, rule.hexagonal, tier.ink if rule == LIFE else None)


def draw_tag(canvas: Canvas, picture: Rect, words: str) -> None:
    """In a portrait's corner, for what is new."""
    tag = canvas.rect(len(words) + 0.5, 1, topleft=picture.topleft)
    canvas.fill(tag, canvas.theme.hot)
    canvas.label(words, tag, canvas.theme.ground, "center")


def draw_tier(canvas: Canvas, line: Rect, tier: Tier) -> Rect:
    """Its stars, and then its name. Gives the room that the name took."""
    color, stars = tier_color(canvas, tier), line.move_to(width=tier * line.height)
    for slot in slots(stars, tier) if tier else ():
        draw_star(canvas, slot, color)
    left = stars.right + canvas.column // 2 * bool(tier)
    return canvas.label(tier.label, line.move_to(left=left, width=line.right - left), color)
