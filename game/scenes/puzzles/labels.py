"""The words and numbers on a level's board: ports with their counts, tags, and digits in cells."""

from collections.abc import Mapping

import pygame
from pygame import Rect

from game.board.cells import draw_digit
from game.life.cells import States
from game.life.geometry import Box, Point
from game.modes.classroom import neighbors
from game.modes.puzzles.level import Case, cells_of
from game.render.color import RGB, opposite
from game.scenes.puzzles.picture import Ink, Picture
from game.ui.font import columns

# In pixels.
SMALLEST_NUMBERED_CELL = 14


class Labels:
    """For one frame. A tag keeps clear of the ports, the tags before it and whatever is in `taken`."""

    def __init__(self, picture: Picture) -> None:
        self.picture, self.canvas, self.view, self.level = (
            picture,
            picture.canvas,
            picture.view,
            picture.level,
        )
        self.taken = [self.view.rect_of(self.level.port_box(letter)) for letter in self.level.ports]

    def counts(self, states: States, everywhere: bool) -> None:
        """The live neighbors of the goal's cells, or of all that are alive or near a birth."""
        level, picture, live = self.level, self.picture, frozenset(cells_of(states))
        named = level.alive | picture.crossed | ((states != 0) & bool(level.period))
        for x, y in cells_of(named | everywhere) if self.view.size >= SMALLEST_NUMBERED_CELL else ():
            count = neighbors(live, (x, y))
            if picture.crossed[y, x]:
                self._corner_digit((x, y), count)
            elif count > 1 or states[y, x] or named[y, x]:
                # A dying cell is drawn hollow.
                ink = Ink.ALIVE if states[y, x] and count in (2, 3) else Ink.GROUND
                draw_digit(self.canvas, self.view, (x, y), count, opposite(picture.colors[ink]), share=0.8)

    def _corner_digit(self, cell: Point, digit: int) -> None:
        canvas = self.canvas
        plate = canvas.rect(
            1.25, 0.8, center=self.view.face_of(cell).move(-canvas.scale, canvas.scale).topright
        )
        canvas.plate(plate, canvas.theme.ground, canvas.theme.bad, 1)
        canvas.label(str(digit), plate, align="center")

    def times(self, arrivals: Mapping[Point, int], cursor: Point) -> None:
        """The generation in which each wire first lights. Small cells have room only for the cursor's."""
        if self.view.size >= SMALLEST_NUMBERED_CELL:
            for cell, generation in arrivals.items():
                draw_digit(
                    self.canvas,
                    self.view,
                    cell,
                    generation % 100,
                    opposite(self.picture.colors[Ink.OWN]),
                    share=0.85,
                )
        else:
            words = f"Lights at {arrivals[cursor]}" if cursor in arrivals else "Point at a wire that lights"
            self.tag(words, self.view.face_of(cursor), self.canvas.theme.text, reach=2 * self.view.size)

    def goal(self, case: Case, got: Mapping[str, int]) -> None:
        """What the goal asks of the whole board, and of each port."""
        level, theme = self.level, self.canvas.theme
        top = self.view.area.move_to(height=0).move(0, -2 * self.canvas.scale)
        if level.period:
            self.tag(
                f"Repeat every {level.period} steps" if level.period > 1 else "Hold still", top, theme.good
            )
        elif level.clears_all:
            self.tag(
                "Leave nothing else" if (level.alive | level.keep).any() else "Leave nothing", top, theme.bad
            )
        for letter in level.ports:
            wanted, count, sent = case.wanted.get(letter), got.get(letter, 0), case.sent.get(letter, 0)
            if wanted:
                words = f"{letter} {count}/{wanted}" if wanted.signals else f"{letter} {count or 'none'}"
            elif sent == 1 or letter not in level.senders:
                words = letter
            else:
                words = f"{letter} ×{sent}" if sent else f"{letter} off"
            self.tag(
                words, self.view.rect_of(level.port_box(letter)), self.picture.port_color(letter, case, got)
            )

    def tag(self, words: str, beside: Rect, color: RGB, reach: int = 0) -> None:
        """On whichever side of something it hides the least. At a `reach` in pixels, a line leads to it."""
        canvas, area = self.canvas, self.view.area
        plate, around = (
            canvas.rect(columns(words) + 0.5, 0.9, top=0),
            canvas.grown(beside, 3).inflate(2 * reach, 2 * reach),
        )
        above, below = plate.move_to(midbottom=around.midtop), plate.move_to(midtop=around.midbottom)
        right, left = plate.move_to(midleft=around.midright), plate.move_to(midright=around.midleft)
        # Lanes run slantwise, so those that cross leave the most room at their left and right.
        places = (right, left, above, below) if reach else (above, below, right, left)
        plate = min((place.clamp(area) for place in places), key=lambda place: self._hidden(place, beside))
        self.taken.append(plate)
        if reach:
            ends = (
                Rect(beside.center, (0, 0)).clamp(plate).center,
                Rect(plate.center, (0, 0)).clamp(beside).center,
            )
            pygame.draw.line(canvas.surface, color, *ends)
        canvas.tint(plate, canvas.theme.ground, 0.7)
        canvas.label(words, plate, color, "center")

    def _hidden(self, place: Rect, beside: Rect) -> tuple[int, int]:
        level, view = self.level, self.view
        box = Box.spanning(view.cell_at(place.topleft), view.cell_at(place.bottomright)).overlap(level.box)
        busy = (level.given != 0) | level.alive | level.keep | (level.free & ~level.free.all())
        cells = int(busy[box.slices_in(level.box)].sum()) if box else 0
        return len(place.collidelistall([beside, *self.taken])), cells
