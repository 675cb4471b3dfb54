"""Showing a try at a level, generation by generation and case by case."""

from functools import partial

from game.base.jobs import Job
from game.modes.puzzles.attempt import Attempt, Failure, Run
from game.modes.puzzles.level import Level
from game.modes.puzzles.pieces import Layout
from game.modes.puzzles.puzzle import Puzzle
from game.render import easing
from game.ui.context import Context
from game.ui.dialogs import INSTANT_SECONDS

# In generations a second: for a level in which each birth matters, and the least for any other.
SLOW_PACE, LEAST_PACE = 1.8, 9.0
# In seconds: all of a level's cases together, about, and the rest at the end of each.
WHOLE_RUN = 6.0
REST = 0.45


def pace_of(level: Level) -> float:
    if level.counted:
        return SLOW_PACE
    return max(LEAST_PACE, level.generations * min(2, len(level.cases)) / WHOLE_RUN)


class Playback:
    """The try is worked out whole, on a worker, when it is first run or stepped."""

    def __init__(self, context: Context, puzzle: Puzzle) -> None:
        self.context, self.puzzle, self.level = context, puzzle, puzzle.level
        self._layout: Layout = ()
        self._job: Job[Attempt] | None = None
        self.attempt: Attempt | None = None
        self.case = max(
            range(len(self.level.cases)), key=lambda case: sum(self.level.cases[case].sent.values())
        )
        # The cases that the player has seen to their end.
        self.seen: set[int] = set()
        self._wanted = 0
        self.running = False
        # Since the present generation came.
        self._seconds = self._eased = 1.0
        self._from_the_top = False

    def show(self, layout: Layout) -> None:
        """Back to generation 0, of this layout."""
        self.rewind()
        if layout != self._layout:
            self.close()
            self._layout, self._job, self.attempt, self.seen = layout, None, None, set()

    def rewind(self) -> None:
        self._wanted, self.running, self._from_the_top = 0, False, False

    def close(self) -> None:
        if self._job:
            self._job.stop()

    @property
    def run(self) -> Run | None:
        return self.attempt and self.attempt.runs[self.case]

    @property
    def generation(self) -> int:
        return min(self._wanted, len(self.run.frames) - 1) if self.run else 0

    @property
    def under_way(self) -> bool:
        """Whether the board shows the run, and not the pieces to be placed."""
        return self.running or self.generation > 0

    @property
    def at_end(self) -> bool:
        return self.run is not None and self.generation == len(self.run.frames) - 1

    @property
    def failure(self) -> Failure | None:
        return self.run.failure if self.run and self.at_end and self.generation else None

    @property
    def won(self) -> bool:
        """Whether a win has been seen to the end of its last case."""
        shown = len(self.seen) == len(self.level.cases) and self.at_end and self._seconds >= REST
        return shown and self.attempt is not None and self.attempt.won

    @property
    def settled(self) -> bool:
        """Whether the cells have had time to grow and shrink. The marks on them wait for that."""
        return self._eased >= easing.LONGEST or not self.level.counted or self.context.settings.calm

    def go(self) -> None:
        self._from_the_top, self.running, self._seconds = not self.generation, True, 0.0
        self._work_out()

    def go_to(self, generation: int) -> None:
        self.running = self._from_the_top = False
        self._arrive(max(0, generation))
        self._work_out()

    def pick_case(self, case: int) -> None:
        self.rewind()
        self.case = case % len(self.level.cases)

    def _work_out(self) -> None:
        self._job = self._job or Job(partial(self.puzzle.outcome, self._layout))
        if not self.attempt and self.context.finished(self._job, INSTANT_SECONDS):
            self.attempt = self._job.result()
        if self.attempt and self._from_the_top:
            # A case that fails is shown at once, with no wait for those that pass.
            if not self.attempt.runs[self.case].failure:
                self.case = self._first_failing()
            self.seen, self._from_the_top = set(), False
        self._notice_end()

    def _arrive(self, generation: int) -> None:
        before, self._wanted = self.generation, generation
        if self.generation != before:
            self._seconds, self._eased = 0.0, 0.0 if self.generation == before + 1 else 1.0
        if self.run and self.generation > before:
            frames = self.run.frames
            if frames[self.generation].got != frames[before].got:
                self.context.sound("ding")
            elif self.level.counted:
                self.context.sound("move")
        self._notice_end()

    def _notice_end(self) -> None:
        if self.at_end and self.generation:
            if self.failure and (self.running or self.case not in self.seen):
                self.context.sound("lose")
            self.running &= not self.failure
            self.seen.add(self.case)

    def update(self, dt: float) -> None:
        if self._job and not self.attempt:
            if self._job.done:
                self._work_out()
            return
        self._seconds, self._eased = self._seconds + dt, self._eased + dt
        if not self.running:
            return
        steps, spare = divmod(self._seconds * pace_of(self.level), 1)
        if not self.at_end and steps:
            self._arrive(self.generation + int(steps))
            self._seconds = spare / pace_of(self.level)
        elif self.at_end and self._seconds >= REST and not self.won:
            unseen = (case for case in range(len(self.level.cases)) if case not in self.seen)
            self.case, self._wanted, self._seconds = next(unseen, self._first_failing()), 0, 0.0

    def _first_failing(self) -> int:
        runs = self.attempt.runs if self.attempt else ()
        return next((case for case, run in enumerate(runs) if run.failure), 0)
