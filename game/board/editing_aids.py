"""What the editors show beside the cells: the buttons in the dock, and the magnifier."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

import pygame
from pygame import Rect

from game.board.board import Board
from game.board.cells import draw_cells, draw_frame
from game.board.swatch import SWATCH_SIDE, draw_swatch
from game.board.view import Viewport
from game.commands.command import Command
from game.life.geometry import Box, Point
from game.render.color import RGB, mix, opposite
from game.render.lattice import lattice_of
from game.render.style import Lines, Style
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.font import columns
from game.ui.frames import draw_button, slots
from game.ui.sprites import shades_of, sprite
from game.ui.transitions import Action, Perform

# In font pixels: the tallest row of buttons, the room for a picture, and a swatch that has none.
TALLEST_ROW = 28
PICTURE_WIDTH, SWATCH_WIDTH = 14, 7
PLAY_TIP = "Go back to the game, and let it run"
# Cells a side, and font pixels a cell.
MAGNIFIED_CELLS = 15
MAGNIFIED_SIZE = 7


class Button(NamedTuple):
    """It has room for seven letters beside a picture, and one more if that lies on a swatch."""

    action: Action
    tip: str
    words: str
    # Twelve rows of twelve, in which `#` is ink.
    picture: str = ""
    swatch: RGB | None = None
    taken: bool = False
    # The picture's color, if not one that shows best on what lies behind it.
    ink: RGB | None = None
    # In place of a picture: a state, and the style to show it in.
    cell: tuple[Style, int] | None = None

    @classmethod
    def giving(
        cls, context: Context, command: Command, words: str, picture: str = "", taken: bool = False
    ) -> "Button":
        tip = f"{command.help} ({context.keymap.label(command)})"
        return cls(partial(Perform, command), tip, words, picture, taken=taken)


class Stepper(NamedTuple):
    """Words between two arrows. Each half of the row is its arrow's button."""

    words: str
    back: Button | None
    on: Button


# A row is a heading, a stepper, or buttons that share its width, of which None is a gap.
Rows = Sequence[str | Stepper | Sequence[Button | None]]
Tips = list[tuple[Rect, str]]


def draw_dock(canvas: Canvas, context: Context, dock: Rect, play: Action, rows: Rows) -> None:
    """Play, and the rows below it. A tip borrows the status line, where it hides no cell."""
    bar, theme, scale = canvas.metrics.top_bar, canvas.theme, canvas.scale
    canvas.fill(dock, theme.ground)
    canvas.in_use.append(dock)
    first = dock.move_to(height=TALLEST_ROW * scale)
    draw_button(canvas, first.inflate(0, -2 * scale), "► Play", play, color=theme.good)
    pitch = min(first.height, (dock.height - first.height) // len(rows))
    tips = [(first, PLAY_TIP)]
    for index, row in enumerate(rows):
        line = dock.move_to(top=first.bottom + index * pitch, height=pitch - scale)
        if isinstance(row, str):
            canvas.label(row, line, theme.accent, "center")
        elif isinstance(row, Stepper):
            tips += _draw_stepper(canvas, line, row)
        else:
            tips += _draw_row(canvas, line, row)
    for rect, tip in tips:
        if context.using_mouse and canvas.pointer and rect.collidepoint(canvas.pointer):
            canvas.fill(bar, theme.panel)
            canvas.label(tip, bar.inflate(-canvas.column, 0))


def _draw_row(canvas: Canvas, line: Rect, row: Sequence[Button | None]) -> Tips:
    placed = [(rect, button) for rect, button in zip(slots(line, len(row)), row, strict=True) if button]
    for rect, button in placed:
        if button.cell and len(row) > 1:
            _draw_cell_button(canvas, rect, button, *button.cell)
        else:
            _draw_button(canvas, rect, button)
    return [(rect, button.tip) for rect, button in placed]


def _draw_stepper(canvas: Canvas, line: Rect, stepper: Stepper) -> Tips:
    theme, (words, back, on) = canvas.theme, stepper
    placed = list(zip(slots(line, 2), (back, on), strict=True)) if back else [(line, on)]
    canvas.fill(line, theme.panel)
    canvas.outline(line, mix(theme.panel, theme.frame, 0.6))
    for rect, button in placed:
        if canvas.zone(rect, button.action):
            canvas.fill(rect, mix(theme.panel, theme.text, 0.2))
        arrow = rect.inflate(-4 * canvas.scale, 0)
        canvas.label(button.words, arrow, theme.hot, "right" if button is on else "left")
    canvas.label(words, line, theme.text, "center")
    return [(rect, button.tip) for rect, button in placed]


def _draw_button(canvas: Canvas, rect: Rect, button: Button) -> None:
    theme, scale = canvas.theme, canvas.scale
    face, ink = (theme.chosen, theme.chosen_text) if button.taken else (theme.panel, theme.text)
    pointed = canvas.zone(rect, button.action)
    canvas.fill(rect, mix(face, theme.text, 0.2 * pointed))
    width = SWATCH_SIDE if button.cell else PICTURE_WIDTH if button.picture else SWATCH_WIDTH
    place = rect.move_to(width=width * scale) if button.words else rect.copy()
    if button.cell:
        canvas.fill(place, button.cell[0].background)
        draw_swatch(canvas, place, *button.cell)
    elif button.swatch:
        canvas.fill(place, button.swatch)
    elif button.words:
        place.move_ip(2 * scale, 0)
    if button.picture:
        color = button.ink or (opposite(button.swatch) if button.swatch else ink)
        picture = _picture(button.picture, color, scale)
        canvas.surface.blit(picture, picture.get_rect(center=place.center))
    if button.picture or button.swatch or button.cell:
        room = rect.move_to(left=place.right + scale).clip(rect)
        # Words stand off from the picture, if they leave room for that.
        spare = room.width - columns(button.words) * canvas.column
        canvas.label(button.words, room.move(2 * scale * (spare > 2 * scale), 0), ink)
    else:
        canvas.label(button.words, rect, ink, "center")
    canvas.outline(rect, theme.hot if button.taken or pointed else mix(theme.panel, theme.frame, 0.6))


def _draw_cell_button(canvas: Canvas, rect: Rect, button: Button, style: Style, state: int) -> None:
    """One that has room for nothing but its cell. Its words lie on that."""
    theme, pointed = canvas.theme, canvas.zone(rect, button.action)
    canvas.fill(rect, theme.chosen if button.taken else style.background)
    draw_swatch(canvas, rect, style, state)
    canvas.label(button.words, rect, opposite(style.state_color(state)), "center")
    if button.taken or pointed:
        canvas.outline(rect, theme.hot)


@cache
def _picture(art: str, ink: RGB, scale: int) -> pygame.Surface:
    return pygame.transform.scale_by(sprite(shades_of(art, ".#"), [ink]), scale)


def draw_magnifier(
    canvas: Canvas, board: Board, aim: Point, draw_marks: Callable[[Canvas, Viewport], None]
) -> None:
    """A close look at cells too small to aim at: top right, or below if that would hide the aim."""
    sim, theme, size = board.sim, canvas.theme, MAGNIFIED_SIZE * canvas.scale
    room = board.view.area.inflate(-2 * canvas.column, -2 * canvas.column)
    rect = Rect(0, 0, MAGNIFIED_CELLS * size, MAGNIFIED_CELLS * size).move_to(topright=room.topright)
    if rect.inflate(4 * canvas.line, 4 * canvas.line).colliderect(board.view.rect_of(Box(*aim, 1, 1))):
        rect.bottom = room.bottom
    box, lens = Box(*aim, 1, 1), Viewport(rect, board.view.hexagonal)
    lens.size = lattice_of(size, lens.hexagonal).size
    lens.look_at(box)
    canvas.fill(canvas.grown(rect, 3), theme.ground)
    canvas.outline(canvas.grown(rect, 2), theme.frame)
    with canvas.clipped(rect):
        canvas.fill(rect, theme.panel)
        if seen := sim.world.matrix.clip(lens.box):
            style = board.style._replace(lines=Lines(board.style.shade(0.15)))
            # Not the simulation's own layers, which would move the colored box away from the view.
            source = partial(sim.history.now.layers, coloring=sim.coloring)
            draw_cells(canvas, lens, source, style, seen, theme.panel)
        draw_marks(canvas, lens)
        draw_frame(canvas, lens, box, theme.hot, 0)
