"""The games on the title, each on a card with a moving picture."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect

from game.board.cells import array_source, draw_cells
from game.board.view import Viewport
from game.life.cells import Cells, States
from game.life.geometry import Box
from game.life.rules.lifelike import LIFE
from game.render import inks
from game.render.color import mix
from game.render.style import Style
from game.scenes.title.menus import DUEL, PUZZLES, SANDBOX, Destination
from game.scenes.title.slingshot import Slingshot
from game.ui.canvas import Canvas
from game.ui.frames import slots, text_line
from game.ui.stars import draw_star

# The glider is in its gate after this many generations, and stays there for so many more.
FLIGHT, SHINE = 20, 12
FLIGHT_BOX, GATE = Box(0, 0, 10, 10), Box(5, 5, 5, 5)
# The duelists change their shape once in this many generations.
DUEL_BEAT = 4
# Of the title's generations, so many make one on a small card.
GENERATIONS_A_STEP = 2
# In font pixels, between a card's edge and what is on it.
PADDING = 7
# In columns and lines. A banner of this size has room for a larger heading.
LARGE_BANNER = 100, 7
BANNER_WORDS = "Throw, spray, stamp\nand see what lives!"


class Card(NamedTuple):
    destination: Destination
    words: str
    # Is given the room, and the generation.
    draw_picture: Callable[[Canvas, Rect, int], None]


def _run(picture: str, box: Box, generations: int) -> States:
    states = Cells.from_picture(picture).window(box)
    for _ in range(generations):
        states = LIFE.step(np.pad(states, 1), 0)
    return states


def _draw_puzzle(canvas: Canvas, room: Rect, generation: int) -> None:
    """A glider flies into its gate, and earns three stars."""
    theme, age = canvas.theme, generation % (FLIGHT + SHINE)
    board, prize = slots(room, 2)
    view, picture = (
        Viewport.filling(canvas.grown(board, -1), FLIGHT_BOX),
        np.zeros(FLIGHT_BOX[:1:-1], np.uint8),
    )
    picture[GATE.slices_in(FLIGHT_BOX)] = 1
    picture[_run(". ..*. ...* .***", FLIGHT_BOX, min(age, FLIGHT)) != 0] = 2
    colors = theme.ground, mix(theme.ground, theme.accent, 0.25), canvas.palette.colors()[inks.GREEN]
    draw_cells(canvas, view, array_source(picture), Style(colors))
    canvas.outline(view.rect_of(GATE), theme.hot if age >= FLIGHT else theme.accent)
    for star, slot in enumerate(slots(prize.inflate(-canvas.column, 0), 3)):
        lit = age >= FLIGHT * (star + 1) // 3
        draw_star(canvas, canvas.grown(slot, -1), theme.hot if lit else mix(theme.ground, theme.dim, 0.3))


def _draw_duel(canvas: Canvas, room: Rect, generation: int) -> None:
    """A toad of round cells faces one of square cells."""
    theme, box = canvas.theme, Box(0, 0, 4, 4)
    left, middle, right = slots(room, 3)
    toad = _run(".... .*** ***.", box, generation // DUEL_BEAT % 2)
    canvas.label("VS", middle, theme.text, "center", 2)
    for side, cells, color in ((left, toad, theme.accent), (right, toad[:, ::-1], theme.hot)):
        view = Viewport.filling(canvas.grown(side, -3), box)
        for y, x in np.argwhere(cells).tolist():
            shape = pygame.draw.ellipse if side is left else pygame.draw.rect
            shape(canvas.surface, color, canvas.grown(view.face_of((x, y)), -1))


CARDS = Card(PUZZLES, "Five chapters", _draw_puzzle), Card(DUEL, "Beat five rivals", _draw_duel)


def draw_card(canvas: Canvas, rect: Rect, card: Card, generation: int, lit: bool) -> Rect:
    """Gives the line at its foot."""
    inside = draw_frame(canvas, rect, lit)
    heading, foot = text_line(canvas, inside, 0, 2), text_line(canvas, inside, -1)
    draw_heading(canvas, heading.inflate(-canvas.column // 2, 0), card.destination, lit)
    picture = inside.move_to(top=heading.bottom, height=foot.top - heading.bottom - 2 * canvas.scale)
    canvas.fill(picture, canvas.theme.ground)
    card.draw_picture(canvas, picture, generation // GENERATIONS_A_STEP)
    return foot


def draw_banner(canvas: Canvas, rect: Rect, slingshot: Slingshot, lit: bool) -> None:
    """The Sandbox's card, which is the widest."""
    inside = draw_frame(canvas, rect, lit)
    size = 3 if rect.contains(canvas.rect(*LARGE_BANNER, center=rect.center)) else 2
    words = canvas.rect(len(SANDBOX.label) * size + 5, size + 2, midleft=inside.midleft).move(
        canvas.column // 2, 0
    )
    draw_heading(canvas, text_line(canvas, words, 0, size), SANDBOX, lit)
    canvas.paragraph(BANNER_WORDS, text_line(canvas, words, size, 2), canvas.theme.good)
    slingshot.draw(canvas, inside.move_to(left=words.right + canvas.column).clip(inside))


def draw_frame(canvas: Canvas, rect: Rect, lit: bool) -> Rect:
    inside = draw_slim_panel(canvas, rect)
    if lit:
        canvas.outline(rect, canvas.theme.hot, 3 * canvas.scale)
    return inside


def draw_heading(canvas: Canvas, heading: Rect, destination: Destination, lit: bool) -> None:
    theme = canvas.theme
    canvas.label(
        destination.label, heading, theme.hot if lit else theme.text, size=heading.height // canvas.line
    )
    cap = canvas.rect(3.5, 1.6, midright=heading.midright)
    canvas.plate(cap, theme.hot, theme.text)
    canvas.label(destination.hot.upper(), cap.move(0, -canvas.scale), theme.ground, "center", 2)


def draw_slim_panel(canvas: Canvas, rect: Rect) -> Rect:
    """A dialog's double frame without the rim, for which a low window has no room. Gives the room inside."""
    canvas.plate(rect, canvas.theme.panel, canvas.theme.frame)
    canvas.outline(canvas.grown(rect, -2), canvas.theme.frame)
    return canvas.grown(rect, -PADDING)
