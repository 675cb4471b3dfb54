"""The row of this visit's tries, each with its picture and its lifespan."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.board.cells import draw_cells
from game.board.view import Viewport
from game.commands import table as cmd
from game.life.cells import Cells
from game.life.geometry import Box
from game.life.layers import Layers
from game.modes.challenge.contest import Placement, medal_for, score_text
from game.modes.challenge.organism import BOX, Organism, body_of
from game.render import inks
from game.render.color import mix
from game.render.style import Style
from game.scenes.challenge.panel import medal_color
from game.scenes.challenge.visit import Visit
from game.ui.canvas import Canvas, Effects
from game.ui.frames import slots, text_line
from game.ui.stars import draw_star
from game.ui.transitions import Perform

SHOWN = 4
# In font pixels: a cell at its largest, and the dot for a lone one.
LARGEST_CELL, DOT = 10, 3


def draw_tries(
    canvas: Canvas, rect: Rect, visit: Visit, placement: Placement, recall: Callable[[Organism], None]
) -> None:
    """The try that was last run or recalled, with those around it."""
    theme, contest, tries = canvas.theme, placement.contest, list(placement.tries)
    here = tries.index(placement.tried) if placement.tried else 0
    first = max(0, min(here - SHOWN // 2 + 1, len(tries) - SHOWN))
    shown = tries[first : first + SHOWN]
    _draw_heading(canvas, text_line(canvas, rect, 0), here, len(tries), visit)
    cards = slots(rect.move_to(top=rect.top + canvas.line, height=rect.height - canvas.line), SHOWN)
    for card in cards[len(shown) :]:
        canvas.outline(canvas.grown(card, -1), mix(theme.panel, theme.frame, 0.4))
    # One frame for them all, so that a cell which has moved is seen to.
    box = Cells.from_points({cell for each in shown for cell in body_of(each)}).bounds or BOX
    for slot, organism in zip(cards, shown, strict=False):
        card, verdict = canvas.grown(slot, -1), placement.tries[organism]
        lit = canvas.zone(card, partial(recall, organism))
        canvas.fill(card, canvas.palette.colors()[0])
        picture = canvas.grown(card.move_to(height=card.height - canvas.line + 3 * canvas.scale), -2)
        _draw_picture(canvas, picture, organism, box)
        medal = verdict and medal_for(contest, verdict)
        color = medal_color(canvas, medal) if medal else theme.text
        canvas.label(score_text(verdict) if verdict else "?", text_line(canvas, card, -1), color, "center")
        edge = theme.hot if organism == placement.cells else theme.text if lit else theme.frame
        canvas.outline(card, edge)
        if verdict and visit.has_star(contest, organism):
            draw_star(canvas, canvas.rect(1.5, 0.75, topright=canvas.grown(card, -1).topright), theme.hot)


def _draw_picture(canvas: Canvas, rect: Rect, organism: Organism, box: Box) -> None:
    """A lone cell is a dot, which stops at the edge if the cell lies beyond it."""
    colors, body, dot = canvas.palette.colors(), body_of(organism), DOT * canvas.scale
    # The sides are left to the dots and the star.
    view, cells = Viewport(rect.inflate(-5 * canvas.column // 2, -canvas.scale)), Cells.from_points(body)
    view.frame(box, LARGEST_CELL * canvas.scale)
    style = Style((colors[inks.DEAD], colors[inks.GREEN]))
    # As the row scrolls, one try would seem to turn into the next.
    with canvas.using(Effects()):
        draw_cells(canvas, view, lambda *squares: Layers(cells.window(*squares)), style, box)
    for cell in organism - body:
        place = Rect(0, 0, dot, dot).move_to(center=view.face_of(cell).center)
        canvas.fill(place.clamp(rect), colors[inks.RED])


def _draw_heading(canvas: Canvas, line: Rect, here: int, count: int, visit: Visit) -> None:
    theme = canvas.theme
    canvas.label(
        f"Try {here + 1} of {count}" if count else "Your tries will stay here", line, theme.dim, "center"
    )
    if count > 1:
        earlier, *_, later = slots(line, 6)
        for knob, arrow, command in ((earlier, "◄{}", cmd.EARLIER_TRY), (later, "{}►", cmd.LATER_TRY)):
            # A gamepad's hints have no room for the triggers.
            words = arrow.format(
                f" {visit.context.key_for(command)} " if visit.context.using_pad else ""
            ).strip()
            lit = canvas.zone(knob, partial(Perform, command))
            canvas.label(words, knob, theme.text if lit else theme.hot, "center")
