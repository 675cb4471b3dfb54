"""The parts of the field guide's screen: the tiles, the marked kind's card, and the strip of progress."""

from functools import partial

from pygame import Rect

from game.commands import table as cmd
from game.modes.guide.book import Entry
from game.modes.guide.chapters import Chapter, when_and_where
from game.modes.guide.rarity import Tier
from game.modes.guide.specimens import description
from game.render.color import mix
from game.scenes.guide.portraits import draw_portrait, draw_tier, tier_color
from game.ui.canvas import Canvas
from game.ui.frames import button_rect, draw_button, text_line
from game.ui.transitions import Perform

# Under the card's portrait.
WORD_LINES = 7


def draw_tile(canvas: Canvas, rect: Rect, entry: Entry, beat: int, marked: bool, fresh: bool) -> None:
    theme, tile, found = canvas.theme, canvas.grown(rect, -2), entry.sighting is not None
    draw_portrait(canvas, canvas.grown(tile, -1), entry.apgcode, entry.rule, beat, silhouette=not found)
    canvas.outline(tile, mix(theme.ground, tier_color(canvas, entry.rarity.tier), 0.7 if found else 0.2))
    corner = canvas.rect(1, 1, bottomright=tile.move(-2 * canvas.scale, 0).bottomright)
    if entry.played or not found:
        canvas.label("♥" if found else "?", corner, theme.bad if found else theme.dim)
    if fresh:
        tag = canvas.rect(1.25, 0.85, topleft=tile.topleft)
        canvas.fill(tag, theme.hot)
        canvas.label("!", tag, theme.ground, "center")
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
    draw_portrait(canvas, picture, entry.apgcode, entry.rule, beat, silhouette=sighting is None)
    if fresh:
        tag = canvas.rect(5, 1, topleft=picture.topleft)
        canvas.fill(tag, theme.hot)
        canvas.label("NEW!", tag, theme.ground, "center")
    words = inside.move_to(top=picture.bottom + canvas.column // 2)
    row = canvas.paragraph(entry.name, text_line(canvas, words, 0, 2), theme.hot).height // canvas.line
    canvas.label(description(entry.apgcode, entry.rule), text_line(canvas, words, row))
    draw_tier(canvas, text_line(canvas, words, row + 1), tier)
    canvas.label(odds, text_line(canvas, words, row + 2), theme.dim)
    dates = sorted(filter(None, (entry.hunted, entry.played)), key=lambda seen: seen.day)
    for line, seen in enumerate(dates, row + 3):
        heart = "♥ " * (seen is entry.played)
        canvas.label(heart + when_and_where(seen), text_line(canvas, words, line), theme.accent)
    if sighting:
        draw_button(canvas, button, f"{key}: see where it arose", partial(Perform, cmd.GO_TO_BIRTH), True)
    else:
        canvas.label("Not found yet", text_line(canvas, words, row + 3), theme.accent)
        tip = (
            "Try a random soup"
            if tier < Tier.RARE
            else "Try a hunt"
            if tier is Tier.RARE
            else "Try a long hunt"
        )
        canvas.label(tip, button, theme.dim, "center")


def draw_progress_strip(canvas: Canvas, strip: Rect, chapter: Chapter) -> None:
    """A light for each kind of a set, in the color of its rarity."""
    count = len(chapter.entries)
    for index, entry in enumerate(chapter.entries):
        left, right = (strip.left + strip.width * edge // count for edge in (index, index + 1))
        color = mix(canvas.theme.ground, tier_color(canvas, entry.rarity.tier), 1 if entry.sighting else 0.2)
        canvas.fill(strip.move_to(left=left, width=max(1, right - left - canvas.scale)), color)
