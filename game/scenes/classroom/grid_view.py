"""Draws a 15x15 grid large enough for the back row."""

from typing import Literal, NamedTuple

import pygame
from pygame import Rect

from game.life.geometry import Point
from game.modes.classroom.grid import BOX, PLACES, SIDE, Grid, neighbors
from game.render.color import RGB, mix
from game.render.glyphs import GLYPH_HEIGHT
from game.ui.canvas import Canvas

# Each meaning has a shape as well as a color, so that no pupil needs to tell red from green.
Mark = Literal["cross", "plus", "tick", "ring"]
# A digit leaves this many of the font's rows blank.
BLANK_ROWS = 3
STROKES = {
    "cross": (((-1, -1), (1, 1)), ((-1, 1), (1, -1))),
    "plus": (((-1, 0), (1, 0)), ((0, -1), (0, 1))),
    "tick": (((-1, 0), (-0.3, 0.8)), ((-0.3, 0.8), (1, -0.8))),
}


class GridView(NamedTuple):
    rect: Rect

    @classmethod
    def filling(cls, room: Rect) -> "GridView":
        side = max(1, min(room.size) // SIDE) * SIDE
        return cls(Rect(0, 0, side, side).move_to(center=room.center))

    @property
    def size(self) -> int:
        return self.rect.width // SIDE

    def cell_at(self, position: Point) -> Point | None:
        cell = (position[0] - self.rect.left) // self.size, (position[1] - self.rect.top) // self.size
        return cell if BOX.holds(*cell) else None

    def square(self, cell: Point) -> Rect:
        size = self.size
        return Rect(self.rect.left + cell[0] * size, self.rect.top + cell[1] * size, size - 1, size - 1)

    def draw(self, canvas: Canvas, grid: Grid) -> None:
        theme = canvas.theme
        canvas.in_use.append(self.rect)
        canvas.fill(self.rect, theme.ground)
        # A projector washes a faint hairline out.
        canvas.lattice(self.rect, self.size, mix(theme.ground, theme.text, 0.4), canvas.scale)
        canvas.outline(self.rect.inflate(2 * canvas.scale, 2 * canvas.scale), theme.frame)
        self.paint(canvas, grid, theme.text)

    def paint(self, canvas: Canvas, cells: Grid, color: RGB) -> None:
        for cell in cells:
            canvas.fill(self.square(cell).inflate(-2, -2), color)

    def mark(self, canvas: Canvas, cells: Grid, mark: Mark, color: RGB) -> None:
        reach, thickness = self.size * 0.27, max(2, self.size // 8)
        for cell in cells:
            x, y = self.square(cell).center
            if mark == "ring":
                canvas.outline(self.square(cell).inflate(-2, -2), color, thickness)
            for stroke in STROKES.get(mark, ()):
                start, end = ((x + dx * reach, y + dy * reach) for dx, dy in stroke)
                pygame.draw.line(canvas.surface, color, start, end, thickness)

    def write_counts(self, canvas: Canvas, grid: Grid) -> None:
        """Writes each cell's number of neighbors, leaving out the empty cells that have none."""
        scale, theme = max(1, self.size // (GLYPH_HEIGHT - BLANK_ROWS + 3)), canvas.theme
        for cell in PLACES:
            count = neighbors(grid, cell)
            if count or cell in grid:
                color = theme.ground if cell in grid else theme.good if count == 3 else theme.dim
                digit = canvas.font.render(str(count), color, scale)
                canvas.surface.blit(digit, digit.get_rect(center=self.square(cell).center).move(0, scale))

    def point_at(self, canvas: Canvas, cell: Point, with_neighbors: bool) -> None:
        square = self.square(cell)
        if with_neighbors:
            around = square.inflate(2 * self.size, 2 * self.size).clip(self.rect)
            canvas.outline(around, canvas.theme.accent)
        canvas.outline(square.inflate(2, 2), canvas.theme.hot, max(2, self.size // 12))
