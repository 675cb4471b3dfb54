"""A solved level, for the attract mode."""

from functools import partial

from pygame import Rect

from game.base.jobs import Job
from game.modes.puzzles.campaign import built_in_chapters
from game.scenes.puzzles.loop import HOLD, Loop
from game.ui.canvas import Canvas
from game.ui.confetti import SECONDS, draw_confetti
from game.ui.context import Context

# The first level of each chapter from this one on is shown. They introduce a piece, so little is given away.
FIRST_CHAPTER = 3


class LevelShow:
    credit = "Press Z on the title"

    def __init__(self, context: Context, area: Rect, turn: int) -> None:
        """`turn` counts the levels that have been shown before."""
        self.context, self.area = context, area
        chapters = built_in_chapters()[FIRST_CHAPTER - 1 :]
        chapter = chapters[turn % len(chapters)]
        self.level = level = chapter.levels[0]
        self.name, self.about, self.note = (
            f"Puzzle: {level.name}",
            level.goal,
            f"Chapter {level.chapter}: {chapter.name}",
        )
        self.seconds = self._played = 0.0
        self._filming = Job(partial(Loop.filmed, level, level.solution))
        self._loop = Loop.still(level)

    def place(self, area: Rect) -> None:
        self.area = area

    @property
    def _since_win(self) -> float:
        return self._played - (self._loop.seconds - HOLD)

    @property
    def over(self) -> bool:
        return self._since_win >= SECONDS

    @property
    def key(self) -> object:
        return self._played

    def update(self, dt: float) -> None:
        self.seconds += dt
        if self.context.finished(self._filming):
            self._loop, self._played = self._filming.result(), self._played + dt

    def close(self) -> None:
        self._filming.stop()

    def draw(self, canvas: Canvas) -> None:
        room = self.area.inflate(-canvas.line, -canvas.line)
        self._loop.draw(canvas, room, min(self._played, self._loop.seconds - HOLD))
        draw_confetti(canvas, self.area, self._since_win)
