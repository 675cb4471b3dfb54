"""The two small cards beside the Sandbox's banner, for the Hunt and the field guide."""

from functools import cache
from random import Random

import numpy as np
from pygame import Rect

from game.board.cells import draw_thumbnail
from game.life.cells import Cells
from game.life.geometry import Box
from game.life.rules.lifelike import LIFE
from game.render import inks
from game.scenes.title.cards import Card, draw_frame, draw_heading
from game.scenes.title.menus import GUIDE, HUNT
from game.ui.canvas import Canvas
from game.ui.frames import text_line

# In generations of the title: a soup's turn, a specimen's, and one phase of a specimen.
SOUP_TURN, SPECIMEN_TURN, BEAT = 14, 32, 4
SOUPS = 6
SOUP_BOX, SPECIMEN_BOX = Box(0, 0, 12, 12), Box(0, 0, 6, 6)
SOUP_INKS = (inks.CYAN, inks.YELLOW, inks.MAGENTA)
SPECIMENS = (
    (". ..** .*..* ..*.* ...*", inks.GREEN),
    (". .** .** ...** ...**", inks.CYAN),
    (". ...* .** ...** ..*", inks.MAGENTA),
)
# In lines. A ticket this high has room for its words.
HIGH_TICKET = 3
# In font pixels, for the name and its key.
HEADING_WIDTH = 115


@cache
def _history(start: Cells, box: Box) -> list[Cells]:
    states = [start.window(box)]
    while len(states) < SOUP_TURN:
        states.append(LIFE.step(np.pad(states[-1], 1), 0))
    return [Cells.from_array(generation) for generation in states]


@cache
def _soup(number: int) -> Cells:
    bits = np.unpackbits(np.frombuffer(Random(number).randbytes(8), np.uint8))
    return Cells.from_array(bits.reshape(8, 8)).moved(2, 2)


def _draw_soup(canvas: Canvas, room: Rect, generation: int) -> None:
    turn, age = divmod(generation, SOUP_TURN)
    cells = _history(_soup(turn % SOUPS), SOUP_BOX)[age]
    draw_thumbnail(canvas, cells, room, SOUP_INKS[turn % len(SOUP_INKS)], SOUP_BOX)


def _draw_specimen(canvas: Canvas, room: Rect, generation: int) -> None:
    """A loaf, a beacon and a clock."""
    turn, age = divmod(generation, SPECIMEN_TURN)
    picture, ink = SPECIMENS[turn % len(SPECIMENS)]
    draw_thumbnail(
        canvas, _history(Cells.from_picture(picture), SPECIMEN_BOX)[age // BEAT], room, ink, SPECIMEN_BOX
    )


TICKETS = Card(HUNT, "Find rare life", _draw_soup), Card(GUIDE, "Your collection", _draw_specimen)


def draw_ticket(canvas: Canvas, rect: Rect, card: Card, generation: int, lit: bool) -> None:
    inside = draw_frame(canvas, rect, lit).inflate(4 * canvas.scale, 0)
    high = inside.height >= HIGH_TICKET * canvas.line
    whole = canvas.rect(0, 2 + high, midleft=inside.midleft).move_to(width=inside.width)
    heading = text_line(canvas, whole, 0, 2)
    side = min(heading.height, heading.width - HEADING_WIDTH * canvas.scale)
    picture = Rect(0, 0, side, side).move_to(midleft=heading.midleft)
    card.draw_picture(canvas, picture, generation)
    left = picture.right + (heading.width - side - HEADING_WIDTH * canvas.scale) // 4 + 2 * canvas.scale
    draw_heading(canvas, heading.move_to(left=left, width=heading.right - left), card.destination, lit)
    if high:
        canvas.label(card.words, text_line(canvas, whole, 2), canvas.theme.accent, "center")
