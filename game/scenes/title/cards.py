"""The two games on the title: a card on each side of the menu, with a moving picture."""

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
from game.scenes.title.menus import DUEL, PUZZLES, Destination
from game.ui.canvas import Canvas
from game.ui.frames import draw_panel, slots, text_line
from game.ui.stars import draw_star

# The glider is in its gate after this many generations, and the star then shines for so many more.
FLIGHT, SHINE = 20, 12
FLIGHT_BOX, GATE = Box(0, 0, 10, 10), Box(5, 5, 5, 5)
# The duelists change their shape once in this many generations.
DUEL_BEAT = 5


class Card(NamedTuple):
    destination: Destination
    words: str
    # Is given the room, and the title's generation.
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
    view, picture = Viewport.filling(board, FLIGHT_BOX), np.zeros(FLIGHT_BOX[:1:-1], np.uint8)
    picture[GATE.slices_in(FLIGHT_BOX)] = 1
    picture[_run(". ..*. ...* .***", FLIGHT_BOX, min(age, FLIGHT)) != 0] = 2
    colors = theme.ground, mix(theme.ground, theme.accent, 0.25), canvas.palette.colors()[inks.GREEN]
    draw_cells(canvas, view, array_source(picture), Style(colors))
    canvas.outline(view.rect_of(GATE), theme.hot if age >= FLIGHT else theme.accent)
    for star, slot in enumerate(slots(prize.inflate(-canvas.column, 0), 3)):
        lit = age >= FLIGHT + star
        draw_star(canvas, slot, theme.hot if lit else mix(theme.ground, theme.dim, 0.3))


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
    theme, (label, key, _, _) = canvas.theme, card.destination
    inside = draw_panel(canvas, rect).inflate(canvas.column, canvas.line // 2)
    heading = text_line(canvas, inside, 0, 2)
    canvas.label(label, heading, theme.hot if lit else theme.text, size=2)
    cap = canvas.rect(3.5, 1.6, midright=heading.midright)
    canvas.plate(cap, theme.hot, theme.text)
    canvas.label(key.upper(), cap.move(0, -canvas.scale), theme.ground, "center", 2)
    foot = text_line(canvas, inside, -1)
    picture = inside.move_to(top=heading.bottom, height=foot.top - heading.bottom - 2 * canvas.scale)
    canvas.fill(picture, theme.ground)
    card.draw_picture(canvas, picture, generation)
    if lit:
        canvas.outline(rect, theme.hot, 2 * canvas.scale)
    return foot
