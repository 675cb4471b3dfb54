"""Lets births and deaths take a moment, when they come slowly enough to see that."""

import math
from collections.abc import Hashable
from typing import NamedTuple

import numpy as np

from game.life.geometry import Box
from game.render.figures import Change, cells_in
from game.render.style import Inks, Style

# In seconds. At a pace that leaves less than the shortest, cells just appear.
SHORTEST, LONGEST = 0.045, 0.2
# The share of the time between two changes in which cells move. For the rest they stand, to be read.
MOVING = 0.8
# The pictures on the way. With few, their tiles are made once and used again.
STAGES = 8


class Shot(NamedTuple):
    squares: Box
    picture: Inks

    def laid_on(self, other: "Shot") -> Inks:
        """The other's picture, with this one's inks wherever it reaches. So a pan moves no cell."""
        if self.squares == other.squares:
            return self.picture
        picture = other.picture.copy()
        if both := self.squares.overlap(other.squares):
            picture[both.slices_in(other.squares)] = self.picture[both.slices_in(self.squares)]
        return picture


class Motion(NamedTuple):
    """What one place in the window shows, and what it showed until its cells last changed."""

    now: Shot
    before: Shot
    changed: float = -math.inf
    seconds: float = 0


class Easing:
    """Goes only by the pictures that are drawn and the times at which they come, so no screen has to help."""

    def __init__(self) -> None:
        self._clock = self._at_rest = 0.0
        # By place: those of this frame, and of the one before.
        self._motions: dict[Hashable, Motion] = {}
        self._earlier: dict[Hashable, Motion] = {}

    def frame_key(self, clock: float) -> float:
        """Changes for as long as anything moves, and once more."""
        return min(clock, self._at_rest)

    def begin_frame(self, clock: float) -> None:
        self._clock, self._earlier, self._motions = clock, self._motions, {}

    def change_to(self, place: Hashable, shot: Shot, style: Style) -> Change | None:
        """Notes the picture that is about to be drawn, and gives what it is coming from."""
        # Pictures whose inks mean different things cannot be compared.
        place = place, len(style.colors), shot.picture.dtype
        last, before, changed, seconds = self._earlier.get(place) or Motion(shot, shot)
        if not np.array_equal(cells_in(last.laid_on(shot), style), cells_in(shot.picture, style)):
            before, changed, seconds = last, self._clock, min(LONGEST, MOVING * (self._clock - changed))
        # A copy, since a screen may write its next picture into the same array.
        self._motions[place] = Motion(shot._replace(picture=shot.picture.copy()), before, changed, seconds)
        if seconds < SHORTEST or self._clock >= changed + seconds:
            return None
        self._at_rest = max(self._at_rest, changed + seconds)
        # The frame that brings a change is already a part of the way.
        stage = 1 + int(STAGES * (self._clock - changed) / seconds)
        return Change(before.laid_on(shot), stage / STAGES) if stage < STAGES else None
