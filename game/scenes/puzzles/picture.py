"""Draws a level's board: the ground, the cells, the goal and the ports."""

from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum

import numpy as np
import pygame
from pygame import Rect

from game.board.cells import array_source, draw_cells, draw_digit, draw_signs
from game.board.view import Viewport
from game.life.cells import States
from game.life.geometry import Box, Point
from game.modes.classroom import neighbors
from game.modes.puzzles.attempt import Frame
from game.modes.puzzles.level import Area, Case, Level, cells_of
from game.modes.puzzles.pieces import Layout, Placed
from game.render import inks
from game.render.color import RGB, mix, opposite
from game.render.style import Lines, Style
from game.ui.canvas import Canvas
from game.ui.font import columns

# In pixels. Smaller cells have no room for a sign, and still smaller ones none for a line between them.
SMALLEST_SIGNED_CELL = 9
SMALLEST_COUNTED_CELL = 14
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
    OWN = 7
    OWN_DYING = 8
    # The rule's states follow, from 1.
    ALIVE = 9


class Picture:
    """For one frame. `cells` comes first, and the other marks go over it in any order."""

    def __init__(self, canvas: Canvas, view: Viewport, level: Level) -> None:
        self.canvas, self.view, self.level, self.theme = canvas, view, level, canvas.theme
        palette, theme = canvas.palette.colors(0, level.rule.legend), canvas.theme
        self._tags = [view.rect_of(level.port_box(letter)) for letter in level.ports]
        ground, own = theme.ground, palette[inks.YELLOW]
        states = palette[inks.FIRST_STATE + 1 :] if level.wired else (palette[inks.GREEN],)
        self.colors: Sequence[RGB] = (
            ground,
            mix(ground, theme.frame, 0.1 if level.free.all() else 0.36),
            mix(ground, palette[inks.MAGENTA], 0.24),
            mix(ground, theme.good, 0.2),
            mix(ground, theme.bad, 0.3),
            mix(ground, theme.accent, 0.2),
            mix(ground, states[0], 0.5),
            own,
            mix(ground, own, 0.55),
            *states,
        )

    def cells(
        self, states: States, own: Layout = (), trail: Area | None = None, ghost: States | None = None
    ) -> None:
        """`ghost` is the next generation, and `own` has the pieces to set off as the player's."""
        level, view = self.level, self.view
        picture = np.where(states, states + np.uint8(Ink.ALIVE - 1), self._ground(trail))
        dying = (states != 0) & (ghost == 0) if ghost is not None else np.zeros_like(level.free)
        picture[dying] = Ink.DYING
        for x, y in (cell for placed in own for cell in placed.cells):
            if states[y, x] == level.rule.drawing_state:
                picture[y, x] = Ink.OWN_DYING if dying[y, x] else Ink.OWN
        lines = Lines(mix(self.theme.ground, self.theme.text, 0.16), thickness=1 + view.size // 40)
        lines = lines if view.size >= SMALLEST_SIGNED_CELL * self.canvas.scale else Lines()
        draw_cells(self.canvas, view, array_source(picture), Style(self.colors, lines))
        self.canvas.outline(self.canvas.grown(view.area, 1), self.theme.frame)
        self.canvas.in_use.append(view.area)
        if ghost is not None:
            born = cells_of((ghost == 1) & (states != 1))
            self.squares(born, GHOST_SIDE, self.colors[Ink.ALIVE if level.wired else Ink.DYING])
        cuts = [placed.middle for placed in own if placed.piece.cuts]
        self.squares(cuts, 0.8, self.colors[Ink.OWN], hollow=True)

    def _ground(self, trail: Area | None) -> States:
        level = self.level
        ground = (level.free & ~level.keep) * np.uint8(Ink.FREE)
        if trail is not None:
            ground[trail] = Ink.TRAIL
        ground[level.keep] = Ink.GUARDED
        if not level.clears_all:
            ground[level.empty] = Ink.FORBIDDEN
        for letter in level.ports:
            ground[level.port_box(letter).slices_in(level.box)] = Ink.PORT
        return ground

    def run(self, frames: Sequence[Frame], generation: int, easing: float = 1, ghost: bool = False) -> None:
        """A generation of a run. Until `easing` is 1, cells are still growing and shrinking."""
        now, before = frames[generation].states, frames[max(0, generation - 1)].states
        if easing < 1:
            self.cells(now & before)
            self.squares(cells_of(now > before), easing, self.colors[Ink.ALIVE])
            self.squares(cells_of(now < before), 1 - easing, self.colors[Ink.DYING])
            return
        trailing = not self.level.wired and not self.level.counted
        trail = np.any([frame.states for frame in frames[: generation + 1]], axis=0) if trailing else None
        after = frames[generation + 1].states if ghost and generation + 1 < len(frames) else None
        self.cells(now, trail=trail, ghost=after)

    def squares(self, cells: Iterable[Point], share: float, color: RGB, hollow: bool = False) -> None:
        """In the middle of each cell, with that part of its side."""
        rim = round((self.view.size - 1) * (1 - share) / 2)
        for face in map(self.view.face_of, cells):
            square = face.inflate(-2 * rim, -2 * rim)
            self.canvas.outline(square, color, max(1, face.width // 10) if hollow else square.width // 2 + 1)

    @property
    def _crossed(self) -> Area:
        """The cells to be rid of. A cross on each of many would hide the numbers and the rings."""
        level = self.level
        if level.counted:
            return level.empty & bool(level.empty.sum() <= MOST_CROSSES)
        return np.asarray(level.empty & (level.given != 0) & ~level.alive.any())

    def goal(self, states: States) -> None:
        level, theme = self.level, self.theme
        if level.period:
            self.canvas.outline(self.canvas.grown(self.view.area, 2), theme.good, 2 * self.canvas.scale)
        self._border(level.keep, theme.good)
        self._border(level.empty | level.clears_all, theme.bad)
        for cell in cells_of(self._crossed & ((states != 0) | level.counted)):
            self._cross(cell, on_cell=bool(states[cell[1], cell[0]]))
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
            color = mix(red, self.theme.ground, 0.25) if on_cell else self.theme.bad
            draw_signs(self.canvas, self.view, [cell], "cross", color)
        else:
            self.canvas.fill(self.view.face_of(cell), red)

    def _border(self, area: Area, color: RGB, thickness: int = 0) -> None:
        """A line along each side of a cell that has the area on one hand only."""
        size, padded, edge = self.view.size, np.pad(area, 1), thickness or max(1, self.view.size // 16)
        for cell in cells_of(padded[1:-1, 1:] != padded[1:-1, :-1]):
            self.canvas.fill(Rect(self.view.corner_of(cell), (edge, size + edge)).move(-edge, -edge), color)
        for cell in cells_of(padded[1:, 1:-1] != padded[:-1, 1:-1]):
            self.canvas.fill(Rect(self.view.corner_of(cell), (size + edge, edge)).move(-edge, -edge), color)

    def fault(self, cells: Iterable[Point], lit: bool) -> None:
        area = np.zeros_like(self.level.free)
        for x, y in cells:
            area[y : y + 1, x : x + 1] = min(x, y) >= 0
        if self.view.size < SMALLEST_COUNTED_CELL * self.canvas.scale:
            # Small cells are ringed from a distance, so that they stay in sight.
            padded, (height, width) = np.pad(area, 2), area.shape
            area = np.any([padded[y : y + height, x : x + width] for y in range(5) for x in range(5)], axis=0)
        self._border(
            area, self.theme.bad if lit else self.theme.text, 2 * self.canvas.scale + self.view.size // 30
        )

    def counts(self, states: States, everywhere: bool = True) -> None:
        """The live neighbors of the goal's cells, or of all that are alive or close to a birth."""
        level, live = self.level, frozenset(cells_of(states))
        crossed = self._crossed
        for x, y in cells_of(level.alive | crossed | everywhere):
            if (count := neighbors(live, (x, y))) > 1 or states[y, x] or level.alive[y, x] or crossed[y, x]:
                if crossed[y, x]:
                    self.squares([(x, y)], 0.4, self.theme.ground)
                self._digit((x, y), count, Ink.ALIVE if states[y, x] and not crossed[y, x] else Ink.GROUND)

    def numbered(self, cells: Sequence[Point]) -> None:
        """Counts them out: 1, 2, 3."""
        self.squares(cells, 0.6, self.colors[Ink.OWN])
        for number, cell in enumerate(cells, 1):
            self._digit(cell, number, Ink.OWN)

    def _digit(self, cell: Point, digit: int, under: Ink) -> None:
        if self.view.size >= SMALLEST_COUNTED_CELL:
            draw_digit(self.canvas, self.view, cell, digit, opposite(self.colors[under]), share=0.62)

    def ports(self, case: Case, got: Mapping[str, int], lettered: bool = True) -> None:
        level, theme = self.level, self.theme
        if level.period and lettered:
            words = f"Repeat every {level.period}" if level.period > 1 else "Hold still"
            self.tag(words, self.view.area.move_to(height=0).move(0, -2 * self.canvas.scale), theme.good)
        for letter in level.ports:
            wanted, count = case.wanted.get(letter), got.get(letter, 0)
            color = theme.hot if count else theme.accent
            rect = self.view.rect_of(level.port_box(letter))
            if count and level.wired:
                self.canvas.fill(rect, color)
            self.canvas.outline(rect.inflate(2, 2), color, self.canvas.scale if lettered else 1)
            if lettered:
                sent = case.sent.get(letter, 0)
                sends = (f" ×{sent}" if sent else " off") if sent != 1 and letter in level.senders else ""
                self.tag(f"{letter} {count}/{wanted}" if wanted else letter + sends, rect, color)

    def tag(self, words: str, beside: Rect, color: RGB) -> None:
        """On whichever side of something it hides the least: no other tag, and few cells."""
        canvas, view, level = self.canvas, self.view, self.level
        plate, around = canvas.rect(columns(words) + 0.5, 0.9, top=0), canvas.grown(beside, 3)
        sides = {
            "midbottom": around.midtop,
            "midtop": around.midbottom,
            "midleft": around.midright,
            "midright": around.midleft,
        }
        busy = (level.given != 0) | level.alive | (level.free & ~level.free.all())

        def hidden(place: Rect) -> tuple[int, int]:
            box = Box.spanning(view.cell_at(place.topleft), view.cell_at(place.bottomright)).overlap(
                level.box
            )
            cells = int(busy[box.slices_in(level.box)].sum()) if box else 0
            return len(place.collidelistall([beside, *self._tags])), cells

        plate = min((plate.move_to(**{edge: at}).clamp(view.area) for edge, at in sides.items()), key=hidden)
        self._tags.append(plate)
        canvas.tint(plate, self.theme.ground, 0.7)
        canvas.label(words, plate, color, "center")

    def piece(self, placed: Placed, color: RGB, share: float = 1, hollow: bool = False) -> None:
        with self.canvas.clipped(self.view.area):
            self.squares(placed.cells, share, color, hollow or placed.piece.cuts)

    def frame(self, box: Box, color: RGB) -> None:
        self.canvas.outline(self.canvas.grown(self.view.rect_of(box), 2).clip(self.view.area), color)


def draw_key(canvas: Canvas, room: Rect, level: Level, ghost: bool) -> None:
    """What the colors on this board mean."""
    rows: list[tuple[str, int, float]]
    if level.wired:
        rows = [(words, Ink.ALIVE + state, 1) for state, words in enumerate(("Head", "Tail", "Wire"))]
    elif level.counted and ghost:
        rows = [
            ("Lives on", Ink.ALIVE, 1),
            ("Dies next", Ink.DYING, 1),
            ("Is born next", Ink.DYING, GHOST_SIDE),
        ]
    else:
        rows = [("Keep safe", Ink.GUARDED, 1)] * bool(level.keep.any())
        rows += [("Leave empty", Ink.FORBIDDEN, 1)] * bool(level.empty.any() and not level.clears_all)
        rows += [("Port", Ink.PORT, 1)] * bool(level.ports)
    rows += [("Lit: build here", Ink.FREE, 1)] * (not level.free.all())
    rows = rows[: room.height // canvas.line]
    pitch = min(room.height // max(1, len(rows)), 3 * canvas.line // 2)
    key = canvas.rect(18, 0, centerx=room.centerx, top=room.centery - len(rows) * pitch // 2)
    for index, (words, ink, side) in enumerate(rows):
        row = key.move_to(top=key.top + index * pitch, height=pitch)
        square = canvas.grown(row.move_to(width=pitch), -2)
        sample = Picture(canvas, Viewport.filling(square, Box(0, 0, 1, 1)), level)
        canvas.fill(sample.view.area, canvas.theme.ground)
        sample.squares([(0, 0)], side, sample.colors[ink])
        canvas.outline(canvas.grown(sample.view.area, 1), canvas.theme.frame)
        canvas.label(words, row.move(pitch + canvas.column, 0))
