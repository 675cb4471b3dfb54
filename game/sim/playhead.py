"""Where a game is in time, and the work that moves it: playing, stepping, rewinding and jumping."""

from collections.abc import Iterable
from typing import NamedTuple

from game.base.errors import GameError, StoppedError
from game.base.jobs import Job, Task
from game.engines.world import World
from game.life.geometry import Box
from game.life.saved_game import ColorRun
from game.sim.advance import LAST_FEW, Advance, Purpose
from game.sim.history import History, Sample
from game.sim.moment import Moment, colored_whole
from game.sim.snapshot import Look, Pace

# In seconds: how long a frame waits for work, and how long a step of play may take before it shows progress.
FRAME_BUDGET = 0.008
PROGRESS_AFTER = 0.3
# A jump of up to this many cell-generations is colored as if it had been played.
EXACT_JUMP = 8_000_000
LONGEST_EXACT_JUMP = 300
OUT_OF_MEMORY = "The computer is out of memory, so the game is paused at its last good generation."


class _Work(NamedTuple):
    advance: Advance
    job: Job[Moment]
    # The current color when it began, to tell whether the player has chosen another since.
    color: int


class Playhead:
    """Only the frame thread may use it. A blocking one waits for every job, so a replay always ends alike."""

    def __init__(self, history: History, pace: Pace, look: Look, blocking: bool) -> None:
        self.look = look
        self.blocking = blocking
        self.history = history
        self._pace = pace
        self._paused = False
        # A game that was opened or undone runs without being asked to, so it stops short of any later edits.
        self._stops_for_edits = history.timeline.edited_after(self.generation)
        self.pauses_for_edits = 0
        # In seconds: since the last step of play, and since the work in hand began.
        self._idle = self._working_for = 0.0
        self._work: _Work | None = None
        self._goal: int | None = None
        # The world shown before this one, which the pacer compares it with.
        self._before: World | None = None
        # The part that is colored when the world is too large to color whole.
        self._view: Box | None = None
        self._message: str | None = None
        # Counts each time that the present moment was replaced.
        self._changes = 0

    @property
    def world(self) -> World:
        return self.history.now.world

    @property
    def generation(self) -> int:
        return self.world.generation

    @property
    def population(self) -> int:
        return self.world.population

    @property
    def populations(self) -> list[Sample]:
        """The last generations shown, up to the present one."""
        return self.history.populations.until(self.generation)

    @property
    def goal(self) -> int:
        """The generation that is being gone to, or else the present one."""
        return self.generation if self._goal is None else self._goal

    @property
    def paused(self) -> bool:
        return self._paused

    @paused.setter
    def paused(self, paused: bool) -> None:
        self._paused = paused
        self._stops_for_edits &= paused
        if paused and self._playing:
            self._drop_work()

    @property
    def pace(self) -> Pace:
        return self._pace

    @pace.setter
    def pace(self, pace: Pace) -> None:
        if pace.step < self._pace.step and self._playing:
            self._drop_work()
        self._pace = pace

    def take_message(self) -> str | None:
        message, self._message = self._message, None
        return message

    def update(self, dt: float) -> None:
        self._working_for += dt
        # A step that outlasted its frame is shown now, and the next one is computed while that is drawn.
        late = self._work is not None and self._work.job.done
        if late:
            self._wait_for_work(0)
        if not self._paused and self._goal is None:
            self._idle += dt
            if self._work is None and self._idle + 1e-9 >= self._pace.seconds:
                # A slow frame is made up for by at most half a step, so that play never comes in bursts.
                self._idle = min(self._idle - self._pace.seconds, self._pace.seconds / 2)
                self._play_on()
        if self.blocking or not late:
            self._wait_for_work()

    def catch_up(self) -> None:
        """Arrives at the goal if the way there has been computed. No time passes, and nothing is played."""
        if self._goal is not None:
            self._wait_for_work(0)

    def step(self) -> None:
        """Pauses, and plays one generation."""
        if self._paused and self._playing:
            return
        self._stop()
        self._paused = True
        self._play(1)
        self._wait_for_work()

    def play_to(self, generation: int) -> None:
        """Call it each frame, to play at a pace of the caller's own. A step in hand is finished first."""
        if self._work is None and generation > self.generation:
            self._play(generation - self.generation, Purpose.WATCH)
        self._wait_for_work()

    def run_on(self, generations: int, task: Task) -> None:
        """Goes on from the timeline's end, on the caller's thread. For a game with no window."""
        goal = self.generation + generations
        self._extend_to(goal)
        advance = Advance(self.history.now, goal, Purpose.RUN, self.history.timeline, self._view)
        self._arrive(advance.run(task), (), self.look.color)

    def step_back(self) -> None:
        exploring = self.goal > self.history.timeline.end
        self.go_to((self.generation if exploring else self.goal) - 1)

    def restart(self) -> None:
        self.go_to(self.history.timeline.start)

    def go_to(self, generation: int) -> None:
        """Pauses, and goes along the timeline, edits and all, or beyond its end. It stops at the start."""
        goal = self.history.timeline.reachable(generation, self.goal)
        advance = self._work.advance if self._work else None
        # A held Backspace moves the goal a little at a time, and the way there already leads past it.
        if not (advance and advance.purpose is Purpose.REVISIT and 0 <= advance.goal - goal <= 8 * LAST_FEW):
            self._drop_work()
        self._paused, self._goal = True, goal
        self._wait_for_work()

    @property
    def progress(self) -> float | None:
        """From 0 to 1 while long work is pending."""
        long = self._working_for >= PROGRESS_AFTER if self._playing else self._goal is not None
        return self._work.job.progress if self._work and long else None

    def cancel(self) -> None:
        """Pauses, and stops long work."""
        self._paused = True
        self.interrupt()

    def interrupt(self) -> None:
        """Stops long work but does not pause. A jump ahead lands as far as its engine got."""
        if self._work is None:
            return
        self._goal = None
        if self._work.advance.purpose is Purpose.EXPLORE:
            self._work.job.stop()
            self._wait_for_work()
        else:
            self._drop_work()

    @property
    def _playing(self) -> bool:
        return self._work is not None and self._work.advance.purpose is Purpose.PLAY

    def _play_on(self) -> None:
        if self._stops_for_edits and self.history.leaves_edits(*self._next_play(self._pace.step)):
            self._paused, self._stops_for_edits = True, False
            self.pauses_for_edits += 1
        else:
            self._play(self._pace.step)

    def _play(self, generations: int, purpose: Purpose = Purpose.PLAY) -> None:
        color_run, goal = self._next_play(generations)
        self.history.go_on(color_run, goal)
        self._begin(self.history.now, goal, purpose)

    def _next_play(self, generations: int) -> tuple[ColorRun, int]:
        """How they would be colored, and where they would end."""
        now = self.generation
        return ColorRun(now, self.look.color, self.look.auto, generations == 1), now + generations

    def _seek(self, goal: int) -> None:
        history, end = self.history, self.history.timeline.end
        origin = history.nearest(goal)
        if goal > end:
            self._extend_to(goal)
        if origin.generation == goal:
            self._arrive(origin, (), self.look.color)
        else:
            self._begin(origin, goal, Purpose.EXPLORE if goal > end else Purpose.REVISIT)

    def _extend_to(self, goal: int) -> None:
        """Says how the generations past the timeline's end are colored."""
        history, end = self.history, self.history.timeline.end
        color = self.look.color if self.generation == end else history.timeline.color_at(end)
        short = goal - end <= min(LONGEST_EXACT_JUMP, EXACT_JUMP // (self.population + 1))
        history.go_on(ColorRun(end, color, self.look.auto, short and colored_whole(self.world)), goal)

    def _begin(self, origin: Moment, goal: int, purpose: Purpose) -> None:
        advance = Advance(origin, goal, purpose, self.history.timeline, self._view)
        self._work = _Work(advance, Job(advance.run), self.look.color)
        self._working_for = 0.0

    def _wait_for_work(self, budget: float = FRAME_BUDGET) -> None:
        """Waits a little for the running job, and starts the next one if the goal is not reached."""
        while True:
            if self._work:
                if not self._work.job.wait(None if self.blocking else budget):
                    return
                self._collect(self._work)
            elif self._goal is None or self._goal == self.generation:
                self._goal = None
                return
            else:
                self._seek(self._goal)

    def _collect(self, work: _Work) -> None:
        self._work = None
        try:
            moment = work.job.result()
        except StoppedError:
            return
        except (GameError, MemoryError) as error:
            self._message = str(error) if isinstance(error, GameError) else OUT_OF_MEMORY
            self._paused, self._goal = True, None
        else:
            self._arrive(moment, work.advance.passed, work.color)

    def _arrive(self, moment: Moment, passed: Iterable[Moment], color_before: int) -> None:
        history, left = self.history, self.world
        history.arrive(moment, passed)
        if self.look.color == color_before:
            self.look = self.look._replace(color=history.timeline.color_at(moment.generation))
        previous = history.at(moment.generation - 1)
        self._before = previous.world if previous else left
        self._changes += 1

    def _drop_work(self) -> None:
        if work := self._work:
            self._work = None
            work.job.stop()
            if work.advance.purpose is Purpose.REVISIT:
                self.history.keep(work.advance.passed.copy(), work.advance.goal)

    def _stop(self) -> None:
        self._drop_work()
        self._goal = None
