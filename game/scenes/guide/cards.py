"""The parts of the field guide's screen: the tiles, the marked kind's card, and the strip of progress."""

from functools import partial

from pygame import Rect

from game.commands import table as cmd
from game.modes.guide.book import Entry
from game.modes.guide.chapters import Chapter, when_and_where
from game.modes.guide.rarity import Tier
from game.modes.guide.specimens import description
from game.render.color import mix
from game.scenes.guide.portraits import draw_portrait, draw_tag, draw_tier, tier_color
from game.ui.canvas import Canvas
from game.ui.frames import button_rect, draw_button, text_line
from game.ui.transitions import Perform

# Under the card's portrait.
WORD_LINES = 7
TIPS = {Tier.RARE: "Try a hunt", Tier.VERY_RARE: "Try a long hunt"}


def draw_tile(canvas: Canvas, rect: Rect, entry: Entry, beat: int, marked: bool, fresh: bool) -> None:
    """A kind with a heart has the brightest frame. One that was only hunted shows the heart's place."""
    theme, tile, tier, found = canvas.theme, canvas.grown(rect, -2), entry.rarity.tier, bool(entry.sighting)
    draw_portrait(canvas, canvas.grown(tile, -1), entry.apgcode, entry.rule, tier, beat, silhouette=not found)
    color, corner = (
        tier_color(canvas, tier),
        canvas.rect(1, 1, bottomright=canvas.grown(tile, -2).bottomright),
    )
    if entry.played:
        canvas.outline(tile, color, 2 * canvas.scale)
        canvas.label("♥", corner, theme.bad)
    elif found:
        canvas.outline(tile, mix(theme.ground, color, 0.5))
        canvas.label("♥", corner, mix(theme.ground, theme.dim, 0.4))
    else:
        canvas.outline(tile, mix(theme.ground, color, 0.2))
        canvas.label("?", corner, theme.dim)
    if fresh:
        draw_tag(canvas, tile, "!")
    if marked:
        canvas.outline(rect, theme.text, 3 * canvas.scale)


def draw_card(canvas: Canvas, card: Rect, entry: Entry, beat: int, fresh: bool, key: str) -> None:
    """`key` is that of the way back."""
    theme, (tier, odds, _), sighting = canvas.theme, entry.rarity, entry.sighting
    canvas.plate(card, theme.panel, tier_color(canvas, tier) if sighting else theme.frame)
    inside = card.inflate(-canvas.column, -canvas.column)
    button = button_rect(canvas, inside.width, bottomleft=inside.bottomleft)
    height = min(inside.width, inside.height - button.height - WORD_LINES * canvas.line - canvas.column)
    picture = inside.move_to(height=height)
    draw_portrait(canvas, picture, entry.apgcode, entry.rule, tier, beat, silhouette=sighting is None)
    if fresh:
        draw_tag(canvas, picture, "NEW!")
    words = inside.move_to(top=picture.bottom + canvas.column // 2)
    row = canvas.paragraph(entry.name, text_line(canvas, words, 0, 2), theme.hot).height // canvas.line
    canvas.label(description(entry.apgcode, entry.rule), text_line(canvas, words, row))
    draw_tier(canvas, text_line(canvas, words, row + 1), tier)
    canvas.label(odds, text_line(canvas, words, row + 2), theme.dim)
    dates = sorted(filter(None, (entry.hunted, entry.played)), key=lambda seen: seen.day)
    for line, seen in enumerate(dates, row + 3):
        heart = "♥ " * (seen is entry.played)
        canvas.label(heart + when_and_where(seen), text_line(canvas, words, line), theme.accent)
    if sighting and not entry.played:
        canvas.label("♥ Earn it in a game of your own", text_line(canvas, words, row + 4), theme.dim)
    if sighting:
        draw_button(canvas, button, f"{key}: see where it arose", partial(Perform, cmd.GO_TO_BIRTH), True)
    else:
        canvas.label("Not found yet", text_line(canvas, words, row + 3), theme.accent)
        canvas.label(TIPS.get(tier, "Try a random soup"), button, theme.dim, "center")


def draw_progress_strip(canvas: Canvas, strip: Rect, chapter: Chapter) -> None:
    """A light for each kind of a set, in the color of its rarity. It takes a heart to light all of it."""
    count = len(chapter.entries)
    for index, entry in enumerate(chapter.entries):
        left, right = (strip.left + strip.width * edge // count for edge in (index, index + 1))
        light = strip.move_to(left=left, width=max(1, right - left - canvas.scale))
        color = tier_color(canvas, entry.rarity.tier)
        canvas.fill(light, color if entry.played else mix(canvas.theme.ground, color, 0.2))
        if entry.sighting:
            canvas.fill(light.move_to(top=light.centery, height=light.bottom - light.centery), color)
