"""Draws an organism at its start: in the numbered box with its ghost, or as a small portrait."""

from collections.abc import Iterable

import pygame
from pygame import Rect

from game.board.cells import draw_grid, draw_signs
from game.board.view import Viewport
from game.life.cells import Cells
from game.life.geometry import Box, Point
from game.modes.challenge.organism import BOX, SIDE, Organism, loners, next_generation
from game.render import inks
from game.render.color import BLACK, RGB, mix, opposite
from game.render.glyphs import GLYPH_WIDTH
from game.render.style import Lines
from game.ui.canvas import Canvas
from game.ui.sprites import shades_of, sprite

# The ghost is the puzzles': a cell that dies next is faded and outlined, and one to be born is small.
FADED = 0.35
BORN_SIDE = 0.45
# In font pixels: two digits, and half a digit's gap.
NUMBER_WIDTH = 5 * GLYPH_WIDTH // 2
TWO_DIGITS = range(10, SIDE + 1)
SMALLEST_PORTRAIT = 7
# On a fixed cell.
LOCK = ".###. .#.#. ##### ##.## #####"


def alone(organism: Organism) -> Organism:
    """The first cell to be placed is not scolded for it."""
    return loners(organism) if len(organism) > 1 else frozenset()


def draw_box(
    canvas: Canvas,
    view: Viewport,
    organism: Organism,
    fixed: Organism,
    idle: Organism,
    cursor: Point,
    ghost: bool,
) -> None:
    theme, colors = canvas.theme, canvas.palette.colors()
    ground, green, blue = colors[inks.DEAD], colors[inks.GREEN], colors[inks.BLUE]
    after = next_generation(organism) if ghost else organism
    lone, dying = alone(organism) - fixed - idle, organism - after
    x, y = cursor
    crosshair = [cell for at in range(1, SIDE + 1) for cell in ((x, at), (at, y))]
    draw_grid(
        canvas,
        view,
        (crosshair, mix(ground, theme.frame, 0.12)),
        (organism, green),
        (fixed, blue),
        (dying, mix(ground, green, FADED)),
        (dying & fixed, mix(ground, blue, FADED)),
        (idle, _idle_color(canvas)),
        (lone, colors[inks.RED]),
        ground=ground,
        lines=Lines(mix(ground, theme.frame, 0.35), margin=canvas.scale),
    )
    for cell in dying - lone - idle:
        _draw_rim(canvas, _inside(canvas, view, cell), blue if cell in fixed else green)
    for cell in after - organism:
        _draw_birth(canvas, _inside(canvas, view, cell))
    for cell in fixed:
        _draw_lock(canvas, _inside(canvas, view, cell), blue if cell in dying else ground)
    for cell in lone:
        canvas.label("!", _inside(canvas, view, cell), ground, "center")
    draw_signs(canvas, view, idle, "cross", theme.text)
    _draw_numbers(canvas, view, cursor)


def _inside(canvas: Canvas, view: Viewport, cell: Point) -> Rect:
    """What the grid's margins leave of a cell."""
    return canvas.grown(view.face_of(cell), -1)


def _idle_color(canvas: Canvas) -> RGB:
    colors = canvas.palette.colors()
    return mix(colors[inks.DEAD], colors[inks.RED], FADED)


def _draw_rim(canvas: Canvas, face: Rect, color: RGB) -> None:
    canvas.outline(face, color, max(1, face.width // 10))


def _draw_lock(canvas: Canvas, face: Rect, color: RGB) -> None:
    lock = sprite(shades_of(LOCK, ".#"), [color])
    if size := 3 * face.height // 4 // lock.height:
        lock = pygame.transform.scale_by(lock, size)
        canvas.surface.blit(lock, lock.get_rect(center=face.center))
    else:
        canvas.fill(face.inflate(-2 * (face.width // 3), -2 * (face.width // 3)), color)


def _draw_birth(canvas: Canvas, face: Rect) -> None:
    theme, rim = canvas.theme, round(face.width * (1 - BORN_SIDE) / 2)
    strength = 0.7 if opposite(theme.ground) == BLACK else 0.55
    canvas.fill(face.inflate(-2 * rim, -2 * rim), mix(theme.ground, theme.accent, strength))


def _draw_numbers(canvas: Canvas, view: Viewport, cursor: Point) -> None:
    """In the largest type at which every column has room for its number."""
    theme, grid = canvas.theme, view.area
    scale = max(1, min(canvas.scale, (view.size + 1) // NUMBER_WIDTH))
    # Columns that are a pixel too narrow for that type spread their numbers, which beats halving it.
    spread = int(view.size < NUMBER_WIDTH * scale)
    small = Canvas(canvas.surface, canvas.font, canvas.metrics._replace(scale=scale), canvas.palette)
    for number in range(1, SIDE + 1):
        place = view.face_of((number, number))
        above = small.rect(2, 1, midbottom=(place.centerx, grid.top - canvas.scale))
        if number in TWO_DIGITS:
            above.left += spread * (number - TWO_DIGITS[2])
        beside = small.rect(2, 1, midright=(grid.left - canvas.column // 2, place.centery))
        small.label(str(number), above, theme.hot if number == cursor[0] else theme.dim, "center")
        small.label(str(number), beside, theme.hot if number == cursor[1] else theme.dim, "right")
        # The grid's lines run on between the numbers, which would else read as "101112".
        if number < SIDE:
            canvas.fill(Rect(place.right, above.top, 1, above.height), mix(theme.ground, theme.frame, 0.7))
    canvas.in_use += small.in_use


def draw_ghost_key(canvas: Canvas, line: Rect) -> None:
    colors, theme = canvas.palette.colors(), canvas.theme
    ground, green = colors[inks.DEAD], colors[inks.GREEN]
    left, swatches = canvas.label("Next:", line, theme.dim).right, []
    for words in ("lives", "dies", "born"):
        swatch = canvas.grown(Rect(left + canvas.column, line.top, line.height, line.height), -2)
        left = canvas.text(words, (swatch.right + canvas.column // 2, line.top), theme.text).right
        swatches.append(swatch)
    for swatch, face in zip(swatches, (green, mix(ground, green, FADED), ground), strict=True):
        canvas.fill(swatch, face)
    _draw_rim(canvas, swatches[1], green)
    _draw_birth(canvas, swatches[2])


def square_around(organisms: Iterable[Organism]) -> Box:
    """A square that holds them all, with a margin."""
    bounds = Cells.from_points(frozenset().union(*organisms)).bounds or BOX
    side = max(bounds.width + 2, bounds.height + 2, SMALLEST_PORTRAIT)
    left, top = bounds.left - (side - bounds.width) // 2, bounds.top - (side - bounds.height) // 2
    return Box(left, top, side, side)


def draw_portrait(canvas: Canvas, room: Rect, organism: Organism, fixed: Organism, idle: Organism) -> None:
    """With a cross on each cell that made no difference."""
    colors = canvas.palette.colors()
    view, ground = Viewport.filling(room, square_around([organism])), colors[inks.DEAD]
    painted = (organism, colors[inks.GREEN]), (fixed, colors[inks.BLUE]), (idle, _idle_color(canvas))
    draw_grid(canvas, view, *painted, ground=ground, lines=Lines(mix(ground, canvas.theme.frame, 0.25)))
    draw_signs(canvas, view, idle, "cross", canvas.theme.text)
    for cell in fixed:
        _draw_lock(canvas, view.face_of(cell), ground)
