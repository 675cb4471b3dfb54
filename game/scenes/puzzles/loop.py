"""A level's run, played over and over: on the map, after a win and in the attract mode."""

from collections.abc import Sequence

from pygame import Rect

from game.base.jobs import Task
from game.board.view import Viewport
from game.modes.puzzles.attempt import Frame, film
from game.modes.puzzles.level import Case, Level
from game.modes.puzzles.pieces import Layout
from game.scenes.puzzles.labels import Labels
from game.scenes.puzzles.picture import Picture, trails
from game.scenes.puzzles.playback import pace_of
from game.ui.canvas import Canvas

# In seconds: the start and the end are held, so that they can be taken in.
HOLD = 0.9


class Loop:
    def __init__(self, level: Level, layout: Layout, case: Case, frames: Sequence[Frame]) -> None:
        self.level, self.layout, self.case, self.frames = level, layout, case, frames
        self._trails = list(trails(frames))

    @classmethod
    def filmed(cls, level: Level, layout: Layout, task: Task) -> "Loop":
        return cls(level, layout, level.busiest_case, film(level, layout, level.busiest_case, task)[0])

    @classmethod
    def still(cls, level: Level) -> "Loop":
        """Stands in until the run has been worked out."""
        return cls(level, (), level.busiest_case, [Frame(level.given, {})])

    @property
    def seconds(self) -> float:
        """Of one round."""
        return 2 * HOLD + (len(self.frames) - 1) / pace_of(self.level)

    def generation(self, seconds: float) -> int:
        return min(
            max(0, int((seconds % self.seconds - HOLD) * pace_of(self.level) + 1)), len(self.frames) - 1
        )

    def draw(self, canvas: Canvas, room: Rect, seconds: float, lettered: bool = True) -> None:
        picture = Picture(canvas, Viewport.filling(room, self.level.box), self.level)
        generation = self.generation(seconds)
        states, got = self.frames[generation]
        if generation:
            picture.cells(states, trail=self._trails[generation])
        else:
            picture.cells(states, self.layout)
        picture.goal(states, ended=generation == len(self.frames) - 1 > 0)
        picture.ports(self.case, got)
        if lettered:
            Labels(picture).goal(self.case, got)
