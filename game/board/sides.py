"""The two sides of a duel on the board: their shapes, the preview of a move, and a turn in motion."""

import math
from collections.abc import Collection
from functools import lru_cache
from typing import Literal

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect

from game.board.cells import draw_grid, draw_signs
from game.board.view import Viewport
from game.life.geometry import Point
from game.modes.duel.changes import Turn
from game.modes.duel.rules import Field, Side
from game.render.color import BLACK, RGB, WHITE, mix, opposite
from game.render.style import Lines
from game.ui.canvas import Canvas
from game.ui.sprites import sprite

# A hollow cell is about to die, and a seed is about to be born.
Look = Literal["solid", "hollow", "seed"]
SEED_SIZE = 0.3
# A shape is drawn with about this many pixels across, each as large as the cell allows.
GRAIN = 15
# Colors that are closer than this would be taken for each other.
LEAST_DISTANCE = 150
# How much of its color the ground of a changed cell takes.
LIT = 0.6
SPARKS = ((-1, -1), (1, -1), (-1, 1), (1, 1))


def side_color(canvas: Canvas, side: Side) -> RGB:
    theme = canvas.theme
    if side is Side.ROUND and math.dist(theme.accent, theme.hot) < LEAST_DISTANCE:
        # In a palette of one hue, the round side is the dark one.
        return theme.frame
    return mix((theme.accent, theme.hot)[side], theme.ground, 0.2 * canvas.palette.calm)


def draw_shape(
    canvas: Canvas, cell: Rect, side: Side, look: Look = "solid", size: float = 1, turn: float = 1
) -> None:
    """In the middle of the cell. `turn` narrows it, as a coin that is seen from the side."""
    pixel = max(1, cell.width // GRAIN)
    full = (cell.width - cell.width // 8) // pixel
    # It shrinks by two pixels at a time, and so stays in the middle.
    across = full - 2 * round(full * (1 - size * (SEED_SIZE if look == "seed" else 1)) / 2)
    if across > 0:
        color, ground = side_color(canvas, side), canvas.theme.ground
        color = color if look == "solid" else mix(ground, color, 0.8)
        picture = _picture(side, across, color, mix(ground, color, 0.2) if look == "hollow" else None)
        picture = pygame.transform.scale(picture, (max(1, round(across * turn)) * pixel, across * pixel))
        canvas.surface.blit(picture, picture.get_rect(center=cell.center))


@lru_cache(maxsize=256)
def _picture(side: Side, across: int, color: RGB, hollow: RGB | None) -> pygame.Surface:
    """`hollow` is the color within the rim, for a shape that is not solid."""
    places = np.arange(across) - (across - 1) / 2

    def shape(inset: float, shift: int = 0) -> NDArray[np.bool_]:
        x, y = np.meshgrid(abs(places + shift), abs(places + shift))
        reach = np.hypot(x, y) if side is Side.ROUND else np.maximum(x, y) + (across > 8)
        return np.asarray(reach < across / 2 - inset)

    rim = 1 + across // 14
    shades = shape(0).astype(np.uint8)
    if hollow:
        shades[shape(rim)] = 4
    elif across > 8:
        shades[shape(0) & ~shape(0, -rim)] = 2
        shades[shape(0) & ~shape(0, rim)] = 3
    return sprite(shades, [color, mix(color, WHITE, 0.65), mix(color, BLACK, 0.4), hollow or color])


def _draw_ground(canvas: Canvas, view: Viewport, *painted: tuple[frozenset[Point], RGB]) -> None:
    theme = canvas.theme
    lines = Lines(mix(theme.ground, theme.frame, 0.25), smallest_cell=12)
    draw_grid(canvas, view, *painted, lines=lines, flat=len(painted))


def draw_field(canvas: Canvas, view: Viewport, field: Field, following: Field | None = None) -> None:
    """With the `following` generation, each cell shows its fate."""
    _draw_ground(canvas, view)
    _draw_fates(canvas, view, field, following or field)


def _draw_fates(canvas: Canvas, view: Viewport, field: Field, following: Field) -> None:
    for side in Side:
        now, then = field[side], following[side]
        looks: dict[Look, frozenset[Point]] = {"solid": now & then, "hollow": now - then, "seed": then - now}
        for look, cells in looks.items():
            for cell in cells:
                draw_shape(canvas, view.face_of(cell), side, look)


def draw_preview(canvas: Canvas, view: Viewport, turn: Turn) -> None:
    """What would happen anyway stays as it was. Each cell whose fate the move changes is lit, with a sign."""
    theme, mover = canvas.theme, turn.mover
    good = turn.gained(mover) | turn.lost(mover.other)
    bad = turn.lost(mover) | turn.gained(mover.other)
    lit = (good, mix(theme.ground, theme.good, LIT)), (bad, mix(theme.ground, theme.bad, LIT))
    _draw_ground(canvas, view, *lit)
    shown = turn.touched if turn.adds else turn.before
    _draw_fates(canvas, view, shown.without(good | bad), turn.after.without(good | bad))
    for side in Side:
        draw_changed(canvas, view, turn.gained(side), side, gained=True)
        draw_changed(canvas, view, turn.lost(side) - turn.gained(side.other), side, gained=False)


def draw_changed(canvas: Canvas, view: Viewport, cells: Collection[Point], side: Side, gained: bool) -> None:
    """Cells that a move gains for their side, or loses."""
    ground = canvas.theme.ground
    for cell in cells:
        draw_shape(canvas, view.face_of(cell), side, "solid" if gained else "hollow")
    draw_signs(canvas, view, cells, "plus" if gained else "cross", ground if gained else opposite(ground))


def draw_touch(canvas: Canvas, view: Viewport, turn: Turn, share: float) -> None:
    """The move itself, `share` of the way through: a cell drops in, or bursts."""
    draw_field(canvas, view, turn.before.without({turn.cell}), turn.after.without({turn.cell}))
    face, owner = view.face_of(turn.cell), turn.before.owner(turn.cell)
    with canvas.clipped(view.area):
        if owner is None:
            draw_shape(canvas, face, turn.mover, size=1 + (1 - share) ** 2)
        else:
            _draw_death(canvas, face, owner, "solid", share)
        if not canvas.palette.calm:
            color = mix(side_color(canvas, turn.mover), canvas.theme.ground, share**2)
            canvas.outline(face.inflate(2 * share * view.size, 2 * share * view.size), color)


def draw_generation(canvas: Canvas, view: Viewport, turn: Turn, share: float) -> None:
    """The generation after the move, `share` of the way through: seeds grow, and hollow cells fall apart."""
    _draw_ground(canvas, view)
    captures, eased = turn.captures, share * share * (3 - 2 * share)
    with canvas.clipped(view.area):
        for side in Side:
            now, then = turn.touched[side], turn.after[side]
            for cell in now - then:
                _draw_death(canvas, view.face_of(cell), side, "hollow", eased)
            for cell in then - captures.keys():
                size = 1 if cell in now else SEED_SIZE + (1 - SEED_SIZE) * eased
                draw_shape(canvas, view.face_of(cell), side, size=size)
        for cell, parent in captures.items():
            winner = Side.ROUND if cell in turn.after.rounds else Side.SQUARE
            _draw_capture(canvas, view.face_of(parent), view.face_of(cell), winner, share)


def _draw_death(canvas: Canvas, face: Rect, side: Side, look: Look, share: float) -> None:
    draw_shape(canvas, face, side, look, 1 - share)
    if not canvas.palette.calm and 0 < share < 0.9:
        color = mix(side_color(canvas, side), canvas.theme.ground, share)
        reach, spark = face.width * (0.25 + 0.4 * share), max(2, face.width // 9)
        for dx, dy in SPARKS:
            canvas.fill(
                Rect(0, 0, spark, spark).move_to(center=face.center).move(dx * reach, dy * reach), color
            )


def _draw_capture(canvas: Canvas, parent: Rect, face: Rect, winner: Side, share: float) -> None:
    """The outvoted parent's child slides in, and is turned over like a coin."""
    sliding, turning = min(1.0, 3 * share), max(0.0, 1.5 * share - 0.5)
    place = face.move((parent.x - face.x) * (1 - sliding), (parent.y - face.y) * (1 - sliding))
    size = 0.5 + 0.5 * sliding + 0.4 * math.sin(math.pi * turning)
    side = winner if turning > 0.5 else winner.other
    draw_shape(canvas, place, side, size=size, turn=abs(math.cos(math.pi * turning)))
