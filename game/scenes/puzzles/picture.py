"""Draws a level's board: the ground, the cells, the goal and the ports."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from functools import cached_property, lru_cache
from itertools import accumulate

import numpy as np
import pygame
from pygame import Rect

from game.board.cells import array_source, draw_cells, draw_signs
from game.board.view import Viewport
from game.life.cells import States
from game.life.geometry import Box, Point
from game.life.rules.wireworld import CONDUCTOR
from game.modes.puzzles.attempt import Frame
from game.modes.puzzles.level import Area, Case, Level, cells_of
from game.modes.puzzles.pieces import Layout, Placed, box_around
from game.render import inks
from game.render.color import BLACK, RGB, mix, opposite, standing_out
from game.render.palette import TEXT_CONTRAST
from game.render.style import Lines, Style
from game.ui.canvas import Canvas, Effects

# In pixels. Smaller cells have no room for a sign, and still smaller ones none for a line between them.
SMALLEST_SIGNED_CELL = 9
# The side of a cell that is about to be born, as a part of a whole one.
GHOST_SIDE = 0.45
MOST_CROSSES = 4


class Ink(IntEnum):
    GROUND = 0
    FREE = 1
    TRAIL = 2
    GUARDED = 3
    FORBIDDEN = 4
    PORT = 5
    DYING = 6
    OWN_DYING = 7
    OWN = 8
    BORN = 9
    # A wire that a pulse has run along.
    USED = 10
    # The rule's states follow, from 1.
    ALIVE = 11


def trails(frames: Iterable[Frame]) -> Iterator[Area]:
    """Up to each frame: where Life has been, or which wires a pulse has run along."""
    return accumulate((frame.states == 1 for frame in frames), np.logical_or)


@lru_cache(maxsize=64)
def _edges(area: bytes, width: int) -> list[Box]:
    """The straight lines that have the area on one hand only, as boxes with no width or no height."""
    padded = np.pad(np.frombuffer(area, np.bool_).reshape(-1, width), 1)

    def across(cells: Area) -> Iterator[tuple[int, int, int]]:
        ends = np.argwhere(np.diff(np.diff(cells, axis=0), axis=1)).reshape(-1, 4).tolist()
        return ((start, line, end - start) for line, start, _, end in ends)

    level = (Box(x, y, length, 0) for x, y, length in across(padded))
    return [*level, *(Box(x, y, 0, length) for y, x, length in across(padded.T))]


class Picture:
    """For one frame. `cells` comes first, and the other marks go over it in any order."""

    def __init__(self, canvas: Canvas, view: Viewport, level: Level) -> None:
        self.canvas, self.view, self.level, self.theme = canvas, view, level, canvas.theme
        palette, theme = canvas.palette.colors(0, level.rule.legend), canvas.theme
        ground, own, light = theme.ground, palette[inks.YELLOW], opposite(theme.ground) == BLACK
        states = palette[inks.FIRST_STATE + 1 :] if level.wired else (palette[inks.GREEN],)
        self.colors: Sequence[RGB] = (
            ground,
            mix(ground, theme.frame, (0.2 if level.free.all() else 0.42) * (0.5 if light else 1)),
            mix(ground, palette[inks.MAGENTA], 0.24),
            mix(ground, theme.good, 0.2),
            mix(ground, theme.bad, 0.3),
            mix(ground, theme.text, 0.2),
            mix(ground, states[0], 0.35),
            mix(ground, own, 0.35),
            own,
            states[0] if level.wired else mix(ground, theme.accent, 0.7 if light else 0.55),
            mix(states[-1], states[0], 0.3),
            *states,
        )

    def cells(
        self, states: States, own: Layout = (), trail: Area | None = None, ghost: States | None = None
    ) -> None:
        """`ghost` is the next generation, and `own` has the pieces to set off as the player's."""
        level, view = self.level, self.view
        picture = np.where(states, states + np.uint8(Ink.ALIVE - 1), self._ground())
        if trail is not None and not level.counted:
            beneath, ink = (CONDUCTOR, Ink.USED) if level.wired else (0, Ink.TRAIL)
            picture[trail & (states == beneath)] = ink
        dying = (states != 0) & (ghost == 0) if ghost is not None else np.zeros_like(level.free)
        picture[dying] = Ink.DYING
        for x, y in (cell for placed in own for cell in placed.cells):
            if states[y, x] == level.rule.drawing_state:
                picture[y, x] = Ink.OWN_DYING if dying[y, x] else Ink.OWN
        lines = Lines(mix(self.theme.ground, self.theme.text, 0.16), thickness=1 + view.size // 40)
        lines = lines if view.size >= SMALLEST_SIGNED_CELL else Lines()
        draw_cells(self.canvas, view, array_source(picture), Style(self.colors, lines, flat=Ink.OWN))
        self.canvas.outline(self.canvas.grown(view.area, 1), self.theme.frame)
        self.canvas.in_use.append(view.area)
        if ghost is not None:
            born = cells_of((ghost == 1) & (states != 1))
            self.squares(born, GHOST_SIDE, self.colors[Ink.BORN])
        # Shapes say the same as the colors, for palettes that have few.
        for x, y in cells_of(dying):
            self.squares(
                [(x, y)],
                1,
                self.colors[Ink.OWN if picture[y, x] == Ink.OWN_DYING else Ink.ALIVE],
                hollow=True,
            )
        for face in map(view.face_of, cells_of((picture == Ink.OWN) | (picture == Ink.OWN_DYING))):
            notch = face.move_to(size=(face.width // 5, face.width // 5)).move(
                face.width // 8, face.width // 8
            )
            self.canvas.fill(notch, mix(self.theme.ground, self.colors[Ink.OWN], 0.6))
        cuts = [placed.middle for placed in own if placed.piece.cuts]
        self.squares(cuts, 0.8, self.colors[Ink.OWN], hollow=True)

    def swatch(self, ink: int) -> None:
        """One square, as it looks on the board."""
        picture = np.full((1, 1), Ink.GROUND if ink == Ink.BORN else ink, np.uint8)
        with self.canvas.using(Effects()):
            draw_cells(self.canvas, self.view, array_source(picture), Style(self.colors, flat=Ink.OWN))
        if ink == Ink.BORN:
            self.squares([(0, 0)], GHOST_SIDE, self.colors[ink])
        elif ink == Ink.DYING:
            self.squares([(0, 0)], 1, self.colors[Ink.ALIVE], hollow=True)

    def _ground(self) -> States:
        level = self.level
        ground = (level.free & ~level.keep) * np.uint8(Ink.FREE)
        ground[level.keep] = Ink.GUARDED
        if not level.clears_all:
            ground[level.empty] = Ink.FORBIDDEN
        for letter in level.ports:
            ground[level.port_box(letter).slices_in(level.box)] = Ink.PORT
        return ground

    def squares(self, cells: Iterable[Point], share: float, color: RGB, hollow: bool = False) -> None:
        """In the middle of each cell, with that part of its side."""
        rim = round((self.view.size - 1) * (1 - share) / 2)
        for face in map(self.view.face_of, cells):
            square = face.inflate(-2 * rim, -2 * rim)
            self.canvas.outline(square, color, max(1, face.width // 10) if hollow else square.width // 2 + 1)

    @cached_property
    def crossed(self) -> Area:
        """The cells to be rid of. A cross on each of many would hide the numbers and the rings."""
        level = self.level
        if level.counted:
            return level.empty & bool(level.empty.sum() <= MOST_CROSSES)
        return np.asarray(level.empty & (level.given != 0) & ~level.alive.any())

    def goal(self, states: States, ended: bool = False) -> None:
        """Once a run has `ended`, a crossed square that is empty gets a tick."""
        level, theme, canvas = self.level, self.theme, self.canvas
        if level.period or level.clears_all:
            edge = min(2 * canvas.scale, max(1, self.view.size // 4))
            frame = canvas.grown(self.view.area, 1).inflate(edge, edge)
            canvas.outline(frame, theme.good if level.period else theme.bad, canvas.scale + edge // 2)
        else:
            self._border(level.empty, theme.bad)
        self._border(level.keep, theme.good)
        for x, y in cells_of(self.crossed & ((states != 0) | level.counted)):
            if ended and not states[y, x]:
                draw_signs(canvas, self.view, [(x, y)], "tick", theme.good)
            else:
                self._cross((x, y), on_cell=bool(states[y, x]))
        for x, y in cells_of(level.alive):
            face, thickness = self.view.face_of((x, y)), max(1, round(self.view.size / 10))
            for color, inset, width in ((theme.ground, 0, thickness + 2), (theme.text, 1, thickness)):
                if face.width >= SMALLEST_SIGNED_CELL or inset:
                    pygame.draw.ellipse(
                        self.canvas.surface, color, face.inflate(2 - 2 * inset, 2 - 2 * inset), width
                    )

    def _cross(self, cell: Point, on_cell: bool) -> None:
        red = self.canvas.palette.colors()[inks.DARK_RED]
        if self.view.size >= SMALLEST_SIGNED_CELL:
            color = standing_out(red, self.colors[Ink.ALIVE], TEXT_CONTRAST) if on_cell else self.theme.bad
            draw_signs(self.canvas, self.view, [cell], "cross", color)
        else:
            self.canvas.fill(self.view.face_of(cell), red)

    def _border(self, area: Area, color: RGB) -> None:
        size, edge = self.view.size, max(1, self.view.size // 12)
        for x, y, width, height in _edges(area.tobytes(), area.shape[1]):
            line = Rect(self.view.corner_of((x, y)), (width * size + edge, height * size + edge))
            self.canvas.fill(line.move(-edge, -edge), color)

    def fault(self, cells: Sequence[Point], lit: bool) -> None:
        """Where neighbors are counted, the first cell is the one that the words are about."""
        color, canvas = self.theme.bad if lit else self.theme.text, self.canvas
        if self.level.counted:
            self.squares(cells[1:], 1, self.theme.bad, hollow=True)
        if cells:
            # Small cells are framed from a distance, so that they stay in sight.
            rect = self.view.rect_of(box_around(cells[:1] if self.level.counted else cells))
            rect = canvas.grown(rect, 3 if self.level.counted else 7)
            canvas.outline(canvas.grown(rect, 1), self.theme.ground, 5 * canvas.scale)
            canvas.outline(rect, color, 3 * canvas.scale)

    def port_color(self, letter: str, case: Case, got: Mapping[str, int]) -> RGB:
        wanted, count, theme = case.wanted.get(letter), got.get(letter, 0), self.theme
        if not wanted:
            return theme.dim
        if not wanted.or_more and (count > wanted.signals or not wanted.signals):
            return theme.bad
        return theme.good if count >= wanted.signals else theme.accent

    def ports(self, case: Case, got: Mapping[str, int]) -> None:
        for letter in self.level.ports:
            rect, color = self.view.rect_of(self.level.port_box(letter)), self.port_color(letter, case, got)
            if got.get(letter) and self.level.wired:
                self.canvas.fill(rect, color)
            self.canvas.outline(rect.inflate(2, 2), color, 1 + (self.view.size >= SMALLEST_SIGNED_CELL))

    def piece(self, placed: Placed, color: RGB, share: float = 1, hollow: bool = False) -> None:
        with self.canvas.clipped(self.view.area):
            self.squares(placed.cells, share, color, hollow or placed.piece.cuts)

    def frame(self, box: Box, color: RGB) -> None:
        self.canvas.outline(self.canvas.grown(self.view.rect_of(box), 2).clip(self.view.area), color)
