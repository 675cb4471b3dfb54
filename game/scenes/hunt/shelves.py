"""Draws the three shelves of prizes: the rarest finds, the longest lives, and the soups that never settle."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.base.numbers import brief
from game.modes.guide.rarity import rarity_in
from game.render import inks
from game.render.color import RGB, mix, standing_out
from game.scenes.guide.portraits import TEXT_CONTRAST, tier_color
from game.scenes.hunt.haul import Feat, Haul, Prize
from game.scenes.hunt.layout import ShelfPlace
from game.scenes.hunt.pots import draw_soup
from game.scenes.hunt.stills import Stills
from game.search.soups import Soups
from game.ui.canvas import Canvas
from game.ui.frames import slots
from game.ui.transitions import Transition

HEADINGS = "Rarest finds", "Longest lives", "Never settled"
SOUP_INKS = {Feat.LONG_LIFE: inks.CYAN, Feat.GROWTH: inks.GREEN, Feat.NO_VERDICT: inks.GRAY}


class Handlers(NamedTuple):
    play: Callable[[Prize], Transition | None]
    point_at: Callable[[Prize], None]


def color_of(canvas: Canvas, prize: Prize, soups: Soups) -> RGB:
    if prize.feat is Feat.OBJECT:
        return tier_color(canvas, rarity_in(prize.apgcode, soups).tier)
    return standing_out(canvas.palette.colors()[SOUP_INKS[prize.feat]], canvas.theme.panel, TEXT_CONTRAST)


def draw_shelf(
    canvas: Canvas,
    haul: Haul,
    shelf: int,
    place: ShelfPlace,
    marked: Prize | None,
    stills: Stills,
    on: Handlers,
) -> None:
    """The page that has the marked prize, or else the first."""
    theme, found, prizes = canvas.theme, haul.result.findings, haul.shelves[shelf]
    size = place.across * place.down
    start = prizes.index(marked) // size * size if marked and marked in prizes else 0
    canvas.label(HEADINGS[shelf], place.heading, theme.accent)
    if len(prizes) > size:
        _draw_pager(canvas, place.heading, prizes, start, size, on)
    for index, slot in enumerate(slots(place.tiles, place.across, place.down), start):
        tile = canvas.grown(slot, -2)
        if index >= len(prizes):
            canvas.outline(tile, mix(theme.ground, theme.dim, 0.15))
            continue
        prize = prizes[index]
        canvas.zone(slot, partial(on.play, prize), partial(on.point_at, prize))
        _draw_tile(canvas, tile, prize, found.soups, stills)
        if prize == marked:
            canvas.outline(slot, theme.text, 2 * canvas.scale)


def _draw_pager(canvas: Canvas, line: Rect, prizes: list[Prize], start: int, size: int, on: Handlers) -> None:
    words = f" {start // size + 1}/{-(-len(prizes) // size)} "
    middle = canvas.rect(len(words), 1, topright=line.move(-2 * canvas.column, 0).topright)
    canvas.label(words, middle, canvas.theme.dim)
    arrows = ("◄", start - size, middle.left - 2 * canvas.column), ("►", start + size, middle.right)
    for arrow, index, left in arrows:
        rect, there = canvas.rect(2, 1, topleft=(left, line.top)), 0 <= index < len(prizes)
        canvas.label(arrow, rect, canvas.theme.hot if there else canvas.theme.dim, "center")
        if there:
            canvas.zone(canvas.grown(rect, 2), partial(on.point_at, prizes[index]))


def _draw_tile(canvas: Canvas, tile: Rect, prize: Prize, soups: Soups, stills: Stills) -> None:
    inside, color = canvas.grown(tile, -1), color_of(canvas, prize, soups)
    if prize.feat is Feat.OBJECT:
        stills.draw_portrait(canvas, inside, prize.apgcode, soups)
    else:
        foot = inside.move_to(height=canvas.line - 3 * canvas.scale).move_to(bottom=inside.bottom)
        picture = inside.move_to(height=inside.height - foot.height)
        draw = partial(draw_soup, canvas, picture, soups, prize.number, SOUP_INKS[prize.feat])
        stills.draw(canvas, picture, (soups, prize), draw)
        canvas.fill(foot, canvas.theme.panel)
        canvas.label(_caption(prize), foot, color, "center")
    canvas.outline(tile, mix(canvas.theme.ground, color, 0.7))


def _caption(prize: Prize) -> str:
    """Five columns at most."""
    if prize.feat is Feat.LONG_LIFE:
        return str(prize.lifespan) if prize.lifespan < 10**5 else f"{brief(prize.lifespan // 1000)}k"
    return "grows" if prize.feat is Feat.GROWTH else "?"
