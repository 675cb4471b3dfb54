"""Draws one frame of a lesson: its cells, and the marks that show the answer."""

from collections.abc import Mapping

from pygame import Rect

from game.board.cells import Sign, draw_digit, draw_grid, draw_signs
from game.board.view import Viewport
from game.life.geometry import Box, Point
from game.modes.lessons.film import Frame
from game.render.color import RGB, mix
from game.render.glyphs import GLYPH_HEIGHT
from game.render.style import Lines
from game.ui.canvas import Canvas

# In font pixels. Between smaller cells, the usual thick lines would leave little of them.
SMALLEST_SPACED_CELL = 12
# The shares of a cell's side.
CHARACTER_SHARE = 0.85
BADGE_SHARE = 0.42
ONE_CELL = Box(0, 0, 1, 1)


def draw_lesson_frame(canvas: Canvas, view: Viewport, frame: Frame, numbers: Mapping[Point, int]) -> None:
    theme = canvas.theme
    small = view.size < SMALLEST_SPACED_CELL * canvas.scale
    draw_grid(
        canvas,
        view,
        (frame.trace, mix(theme.ground, theme.accent, 0.35)),
        (frame.born, mix(theme.ground, theme.good, 0.3)),
        (frame.grid, theme.text),
        (frame.grid.intersection(frame.labels), theme.hot),
        (frame.dying, theme.bad),
        lines=Lines(mix(theme.ground, theme.text, 0.25)) if small else None,
        flat=2,
    )
    for cell in frame.outlined:
        draw_neighborhood(canvas, view, cell, max(canvas.scale, view.size // 14))
    for cell, label in frame.labels.items():
        _draw_label(canvas, view, cell, label, theme.ground if cell in frame.grid else theme.hot)
    for cell, number in numbers.items() if view.size >= GLYPH_HEIGHT else ():
        if cell not in frame.labels:
            color = theme.ground if cell in frame.grid else theme.good if cell in frame.born else theme.dim
            draw_digit(canvas, view, cell, number, color, CHARACTER_SHARE)
    badges: tuple[tuple[frozenset[Point], Sign, RGB], ...] = (
        (frame.surviving.intersection(frame.labels), "tick", theme.good),
        (frame.dying, "cross", theme.bad),
        (frame.born, "plus", theme.good),
    )
    for cells, sign, color in badges:
        for cell in cells:
            _draw_badge(canvas, view.face_of(cell), sign, color)


def draw_neighborhood(canvas: Canvas, view: Viewport, cell: Point, thickness: int = 0) -> None:
    around = view.face_of(cell).inflate(2 * view.size, 2 * view.size)
    canvas.outline(around.clip(view.area), canvas.theme.accent, thickness)


def _draw_label(canvas: Canvas, view: Viewport, cell: Point, label: str, color: RGB) -> None:
    scale = max(1, int(view.size * CHARACTER_SHARE) // GLYPH_HEIGHT)
    picture = canvas.font.render(label, color, scale)
    canvas.surface.blit(picture, picture.get_rect(center=view.face_of(cell).center).move(0, scale))


def _draw_badge(canvas: Canvas, face: Rect, sign: Sign, color: RGB) -> None:
    """A sign on the cell's corner, which leaves its number to be read."""
    side = round(face.width * BADGE_SHARE)
    badge = Rect(0, 0, side, side).move_to(topright=face.topright).move(side // 6, -side // 6)
    canvas.plate(badge, canvas.theme.ground, color, max(1, side // 12))
    draw_signs(canvas, Viewport.filling(badge, ONE_CELL), [(0, 0)], sign, color)
