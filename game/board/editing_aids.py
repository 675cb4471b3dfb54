"""What the editors show at the board's edges: the strip of buttons, and the magnifier."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.board.board import Board
from game.board.cells import draw_cells, draw_frame
from game.board.view import Viewport
from game.life.geometry import Box, Point
from game.render.color import RGB, mix
from game.render.style import Lines
from game.ui.canvas import Canvas
from game.ui.font import columns
from game.ui.frames import draw_backing
from game.ui.transitions import Action

# Of 255: how much of the board shows through a strip that lies on cells.
SHOWING_THROUGH = 100
# Cells a side, and font pixels a cell.
MAGNIFIED_CELLS = 15
MAGNIFIED_SIZE = 7


class Button(NamedTuple):
    action: Action
    tip: str
    face: RGB
    # Draws its picture in a rectangle.
    mark: Callable[[Rect], object]
    taken: bool = False


class Strip:
    """A column of buttons, which keeps out of the way of the cells."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.at_right = False

    def _change_sides(self) -> None:
        self.at_right = not self.at_right

    def draw(self, canvas: Canvas, buttons: Sequence[Button], cursor: Rect | None) -> None:
        """`cursor` is where the keys are at work, which it dodges. With None, the mouse is in use."""
        theme, area, side = canvas.theme, self.board.view.area, canvas.line + 2 * canvas.scale
        left = Rect(area.left, area.centery - side * len(buttons) // 2, side, side * (len(buttons) + 1))
        left.clamp_ip(area)
        right = left.move_to(right=area.right)
        home, away = (right, left) if self.at_right else (left, right)
        whole = away if cursor and home.colliderect(cursor) else home
        pointer = canvas.pointer if cursor is None else None
        faint = not (pointer and whole.collidepoint(pointer)) and self._covers_cells(whole)
        visible = whole.clip(canvas.surface.get_rect())
        behind = canvas.surface.subsurface(visible).copy() if faint else None

        arrow = partial(canvas.label, "→" if whole is left else "←", color=theme.dim, align="center")
        mover = Button(self._change_sides, "Move the strip to the other side", theme.panel, arrow)
        for row, button in enumerate([*buttons, mover]):
            rect = Rect(whole.left, whole.top + row * side, side, side)
            pointed = canvas.zone(rect, button.action) and pointer is not None
            canvas.fill(rect, mix(button.face, theme.text, 0.2) if pointed else button.face)
            button.mark(rect)
            # A button whose face does not say that it is taken needs a thicker edge.
            thick = button.taken and button.face != theme.chosen
            canvas.outline(rect, theme.hot if button.taken else theme.frame, 2 * canvas.scale if thick else 1)
            if pointed:
                _draw_tip(canvas, rect, button.tip)
        if behind:
            behind.set_alpha(SHOWING_THROUGH)
            canvas.surface.blit(behind, visible)

    def _covers_cells(self, rect: Rect) -> bool:
        view, world = self.board.view, self.board.sim.world
        cells = Box.spanning(view.cell_at(rect.topleft), view.cell_at((rect.right - 1, rect.bottom - 1)))
        squares = cells.in_squares(view.zoom)
        return any(layer.window(squares, view.zoom).any() for layer in (world, world.environment.ground))


def _draw_tip(canvas: Canvas, button: Rect, words: str) -> None:
    tip = Rect(button.topright, ((columns(words) + 2) * canvas.column, button.height))
    if tip.right > canvas.metrics.width:
        tip.right = button.left
    draw_backing(canvas, tip)
    canvas.label(words, tip, align="center")


def draw_magnifier(
    canvas: Canvas, board: Board, aim: Point, draw_marks: Callable[[Canvas, Viewport], None]
) -> None:
    """A close look at cells too small to aim at: top right, or below if that would hide the aim."""
    sim, theme, size = board.sim, canvas.theme, MAGNIFIED_SIZE * canvas.scale
    room = board.view.area.inflate(-2 * canvas.column, -2 * canvas.column)
    rect = Rect(0, 0, MAGNIFIED_CELLS * size, MAGNIFIED_CELLS * size).move_to(topright=room.topright)
    if rect.inflate(4 * canvas.line, 4 * canvas.line).colliderect(board.view.rect_of(Box(*aim, 1, 1))):
        rect.bottom = room.bottom
    box, lens = Box(*aim, 1, 1).grown(MAGNIFIED_CELLS // 2), Viewport(rect)
    lens.frame(box, size)
    canvas.fill(canvas.grown(rect, 3), theme.ground)
    canvas.outline(canvas.grown(rect, 2), theme.frame)
    with canvas.clipped(rect):
        canvas.fill(rect, theme.panel)
        if seen := sim.world.matrix.clip(box):
            style = board.style._replace(lines=Lines(board.style.shade(0.15)))
            # Not the simulation's own layers, which would move the colored box away from the view.
            draw_cells(canvas, lens, partial(sim.history.now.layers, coloring=sim.coloring), style, seen)
        draw_marks(canvas, lens)
        draw_frame(canvas, lens, Box(*aim, 1, 1), theme.hot, 0)
