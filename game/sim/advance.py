"""The job of stepping from one generation to a later one, in chunks that leave colors and checkpoints."""

from collections import deque
from enum import Enum, auto

from game.base.jobs import Task, TaskPart
from game.life.geometry import Box
from game.sim.moment import Moment, colored_whole
from game.sim.timeline import Timeline

# A long jump is split into this many chunks, so that the timeline has checkpoints all along it.
CHUNKS = 64
# The last generations are stepped one by one, so that they have rings of color and Backspace finds them.
LAST_FEW = 24
# A longer jump in an unbounded matrix is not split, since HashLife is fastest in long leaps.
FAR = 1 << 20
# Nor is any jump longer than this. It ends only by skipping a cycle, which each chunk must find anew.
BEYOND_STEPPING = 1 << 24
# A RUN is split only to give it rings of color, and only up to so many generations and bytes of colors.
LONGEST_RUN_IN_CHUNKS = 8192
MOST_COLOR_BYTES_IN_CHUNKS = 1 << 18


class Purpose(Enum):
    # One step of ordinary play.
    PLAY = auto()
    # As PLAY, but with the last two generations kept, to show what is changing.
    WATCH = auto()
    # A jump past the timeline's end, and one along it.
    EXPLORE = auto()
    REVISIT = auto()
    # A run from the command line, which is never rewound.
    RUN = auto()


class Advance:
    """`run` may be on any thread. It leaves checkpoints in `passed`, for the simulation to collect."""

    def __init__(
        self, origin: Moment, goal: int, purpose: Purpose, timeline: Timeline, view: Box | None
    ) -> None:
        self.goal = goal
        self.purpose = purpose
        self.passed: deque[Moment] = deque(maxlen=2 * CHUNKS)
        self._origin = origin
        self._timeline = timeline
        self._view = view
        self._length = goal - origin.generation
        self._spacing = max(self._length // CHUNKS, 1)

    def run(self, task: Task) -> Moment:
        """The goal, or as far as it got when the task was stopped."""
        moment, marked = self._origin, self._origin.generation
        while moment.generation < self.goal and not task.stopped:
            now, chunk = moment.generation, self._chunk(moment)
            done = (now - self._origin.generation) / self._length
            world = moment.world.advanced(chunk, TaskPart(task, done, chunk / self._length))
            moment = moment.then(
                world, self._timeline.color_run_at(now).color_at(world.generation), self._view
            )
            task.progress = (world.generation - self._origin.generation) / self._length
            left = self.goal - world.generation
            if left and (left <= LAST_FEW or world.generation - marked >= min(self._spacing, left)):
                self.passed.append(moment)
                marked = world.generation
        return moment

    def _chunk(self, moment: Moment) -> int:
        now, world = moment.generation, moment.world
        left = self.goal - now
        if self.purpose is Purpose.PLAY:
            return left
        if self.purpose is Purpose.WATCH:
            return max(1, left - 2)
        if self._timeline.color_run_at(now).exact and colored_whole(world):
            return 1
        cheap = (
            self._length <= LONGEST_RUN_IN_CHUNKS
            and colored_whole(world)
            and moment.cell_colors.nbytes <= MOST_COLOR_BYTES_IN_CHUNKS
        )
        if self.purpose is Purpose.RUN and not cheap:
            return left
        far = self._length > FAR and world.matrix.box is None
        if far or self._length > BEYOND_STEPPING or world.traits.leaps:
            chunk = left if far and self.purpose is Purpose.EXPLORE else left - LAST_FEW
        else:
            chunk = min(self._spacing, left // 2, left - LAST_FEW)
        return self._timeline.color_run_end(now, now + max(chunk, 1)) - now
