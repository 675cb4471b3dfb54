"""Draws the Hunt's panels: its settings, the card of a prize, the counter of soups, and the tally."""

import math
from functools import partial

from pygame import Rect

from game.base.numbers import brief, counted
from game.commands import table as cmd
from game.modes.guide.rarity import rarity_in
from game.modes.guide.sightings import APGCODE
from game.modes.guide.specimens import description, name_or_code
from game.render.color import mix
from game.scenes.guide.portraits import draw_tier
from game.scenes.hunt.choosing import name_of_rule, shape_of
from game.scenes.hunt.haul import Feat, Haul, Prize
from game.scenes.hunt.pots import Pot
from game.scenes.hunt.shelves import SOUP_INKS, color_of
from game.scenes.hunt.stills import Stills
from game.search.findings import Findings
from game.search.soups import Soups
from game.ui.canvas import Canvas
from game.ui.font import columns
from game.ui.frames import button_rect, draw_button, text_line
from game.ui.transitions import Perform

# A card of this many lines has room for a large name, and for the soup's.
LARGE_CARD = 8
FIRST_WORDS = "Random soups boil down to ash.\nThe rarest things in it are held up here."


def draw_settings(canvas: Canvas, soups: Soups) -> None:
    """In the top bar, where each can be clicked."""
    symmetry, bar = soups.symmetry, canvas.metrics.top_bar.inflate(-2 * canvas.column, 0)
    settings = {
        cmd.HUNT_RULE: name_of_rule(soups.rule),
        cmd.HUNT_SYMMETRY: shape_of(symmetry) + f" ({symmetry})" * (symmetry != "C1"),
        cmd.TYPE_SEED: f"Seed {soups.seed}",
    }
    left = bar.left + 7 * canvas.column
    for command, words in settings.items():
        drawn = canvas.label(words, bar.move_to(left=left, width=min(bar.right - left, 28 * canvas.column)))
        canvas.zone(drawn, partial(Perform, command))
        left = drawn.right + 3 * canvas.column


def draw_empty_card(canvas: Canvas, card: Rect) -> None:
    canvas.plate(card, canvas.theme.panel, canvas.theme.frame)
    canvas.paragraph(FIRST_WORDS, card.move_to(top=card.centery - canvas.line), align="center")


def draw_card(
    canvas: Canvas, card: Rect, prize: Prize, found: Findings, stills: Stills, pot: Pot | None, key: str
) -> Rect:
    """`pot` has the prize's soup, unless it is for an object. `key` plays it. Gives the picture's room."""
    theme, soups, color = canvas.theme, found.soups, color_of(canvas, prize, found.soups)
    play = partial(Perform, cmd.PLAY_SOUP)
    canvas.plate(card, theme.panel, color, 2 * canvas.scale)
    canvas.zone(card, play)
    inside = canvas.grown(card, -4)
    side = min(inside.height, inside.width * 2 // 5)
    picture = inside.move_to(width=side)
    if pot:
        pot.draw(canvas, picture, SOUP_INKS[prize.feat])
    else:
        stills.draw_portrait(canvas, picture, prize.apgcode, soups)
    words = inside.move_to(left=picture.right + canvas.column, width=inside.width - side - canvas.column)
    large = words.height >= LARGE_CARD * canvas.line
    title, about, count = _words(prize, found)
    row = 1 + large
    size = row if columns(title) * row * canvas.column <= words.width else 1
    canvas.label(title, text_line(canvas, words, 0, row), theme.hot, size=size)
    canvas.label(about, text_line(canvas, words, row))
    if prize.apgcode and (rarity := rarity_in(prize.apgcode, soups)).tier:
        row += 1
        draw_tier(canvas, text_line(canvas, words, row), rarity.tier)
        canvas.label(rarity.words, text_line(canvas, words, row + 1), theme.dim)
        row += 1
    button = button_rect(canvas, words.width, bottomleft=words.bottomleft)
    for line, text in enumerate((count, f"Soup {soups.name(prize.number)}"), row + 1):
        if (rect := text_line(canvas, words, line)).bottom <= button.top:
            canvas.label(text, rect, theme.dim)
    if not large:
        button.top, button.height = words.bottom - canvas.line, canvas.line
    draw_button(canvas, button, f"{key}: play its soup", play, marked=True)
    return picture


def _words(prize: Prize, found: Findings) -> tuple[str, str, str]:
    if prize.feat is Feat.LONG_LIFE:
        best = prize.number == found.longest[0].number
        title = "The longest life" if best else "A long life"
        return title, counted(prize.lifespan, "generation"), "before it settles"
    if prize.feat is Feat.GROWTH:
        return "It grows forever", "This soup never stops", f"{brief(len(found.growing))} in this hunt"
    if prize.feat is Feat.NO_VERDICT:
        return "A mystery", "No end is in sight", "Its objects are not counted"
    code, rule = prize.apgcode, found.soups.rule
    name, count = name_or_code(code, rule), f"{brief(found.objects[code])} in this hunt"
    if not APGCODE.fullmatch(code):
        return name, "Too large to show", count
    if name == code:
        return description(code, rule), code, count
    return name, description(code, rule), count


def draw_counter(canvas: Canvas, rect: Rect, soups: int, speed: str) -> None:
    figure = brief(soups, rect.width // (2 * canvas.column))
    canvas.label(figure, text_line(canvas, rect, 0, 2), canvas.theme.text, "center", 2)
    canvas.label(f"soups{speed}", text_line(canvas, rect, 2), canvas.theme.accent, "center")


def draw_tally(canvas: Canvas, rect: Rect, haul: Haul, stills: Stills) -> None:
    """The bars go by the square root, or all but the first few would be too short to see."""
    theme, found, rule = canvas.theme, haul.result.findings, haul.result.findings.soups.rule
    kinds, objects = counted(len(found.objects), "kind"), counted(haul.objects, "object")
    canvas.label(kinds, text_line(canvas, rect, 0), theme.good)
    if len(kinds + objects) < rect.width // canvas.column:
        canvas.label(objects, text_line(canvas, rect, 0), theme.dim, "right")
    for row, code in enumerate(haul.commonest[: rect.height // canvas.line - 1], 1):
        line, count = text_line(canvas, rect, row), found.objects[code]
        stills.draw_portrait(canvas, line.move_to(width=line.height), code, found.soups)
        line = line.move_to(left=line.left + line.height, width=line.width - line.height)
        share = math.sqrt(count / found.objects[haul.commonest[0]])
        bar = line.move_to(width=round(line.width * share), height=line.height - canvas.scale)
        canvas.fill(bar, mix(theme.panel, theme.frame, 0.15))
        line = line.inflate(-canvas.column, 0)
        taken = canvas.label(brief(count, 11), line, theme.text, "right").width + canvas.column
        canvas.label(name_or_code(code, rule), line.move_to(width=line.width - taken))
