"""What a game remembers of its way: checkpoints for rewinding, undo steps, and past populations."""

import math
from bisect import bisect_left, bisect_right, insort
from collections import deque
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from game.engines.world import World
from game.life.saved_game import ColorRun
from game.sim.moment import Moment
from game.sim.timeline import Timeline

MOST_CHECKPOINTS = 1024
# Enough for a classic matrix. Big worlds get room for a few checkpoints, up to the cap.
USUAL_BYTES = 24 << 20
FEW_CHECKPOINTS = 16
# What a step costs besides its cells, so that tiny worlds meet the cap too.
OVERHEAD = 2048
MOST_SAMPLES = 1024
# Checkpoints, undo steps and keyframes may each take this share of the engine's memory, up to a limit.
MEMORY_SHARE = 8
MOST_BYTES = 256 << 20
# A save holds every keyframe. With more than this it could pass the 256 MB that a file may have.
MOST_KEYFRAME_BYTES = 80 << 20


class Checkpoints:
    """Generations kept so that rewinding has little to compute. Any of them may be forgotten.

    They lie thick around the playhead, and thin out with the cube root of the distance from it.
    """

    def __init__(self, byte_cap: int) -> None:
        self._byte_cap = byte_cap
        self._generations: list[int] = []
        # A size is taken once, because a world that shares memory with others may change its estimate.
        self._kept: dict[int, tuple[Moment, int]] = {}
        self.nbytes = 0

    def at_or_before(self, generation: int) -> Moment | None:
        index = bisect_right(self._generations, generation)
        return self._kept[self._generations[index - 1]][0] if index else None

    def add(self, moment: Moment, playhead: int) -> None:
        self._forget(moment.generation)
        size = moment.nbytes
        insort(self._generations, moment.generation)
        self._kept[moment.generation] = moment, size
        self.nbytes += size
        room = min(max(USUAL_BYTES, FEW_CHECKPOINTS * size), self._byte_cap)
        while len(self._kept) > MOST_CHECKPOINTS or self.nbytes > room:
            self._thin(playhead)

    def forget_from(self, generation: int) -> None:
        for later in self._generations[bisect_left(self._generations, generation) :]:
            self._forget(later)

    def _forget(self, generation: int) -> None:
        if generation in self._kept:
            self.nbytes -= self._kept.pop(generation)[1]
            del self._generations[bisect_left(self._generations, generation)]

    def _thin(self, playhead: int) -> None:
        """Forgets some of those that will be missed least, and no two neighbors."""
        marks = self._generations

        def loss(index: int) -> float:
            hole = marks[index + 1] - marks[index - 1]
            return math.log(hole) - math.log(abs(marks[index] - playhead) + 1) / 3

        doomed: set[int] = set()
        for index in sorted(range(1, len(marks) - 1), key=loss)[: len(marks) // 8 + 1]:
            if index - 1 not in doomed and index + 1 not in doomed:
                doomed.add(index)
        for generation in [marks[index] for index in doomed] or marks[:1]:
            self._forget(generation)


class Position(NamedTuple):
    """The present moment and its timeline: all that an undo brings back."""

    moment: Moment
    timeline: Timeline


def _worlds(moments: Iterable[Moment]) -> set[World]:
    return {moment.world for moment in moments}


def _later_edits(position: Position) -> set[World]:
    now, timeline = position
    later = (moment for moment in timeline.keyframes if moment.generation > now.generation)
    return _worlds(moment for moment in later if moment.generation not in timeline.recolored)


# Each with the memory that it costs.
Steps = deque[tuple[Position, int]]


class UndoStack:
    """Each step is the whole game as it was. Past the cap the oldest go, but never the latest."""

    def __init__(self, byte_cap: int) -> None:
        self._byte_cap = byte_cap
        self._done: Steps = deque()
        self._undone: Steps = deque()
        self.nbytes = 0

    @property
    def steps(self) -> list[Position]:
        """Those that can be undone, oldest first."""
        return [position for position, _ in self._done]

    def record(self, before: Position) -> None:
        self.nbytes -= sum(size for _, size in self._undone)
        self._undone.clear()
        self._push(self._done, before)

    def undo(self, now: Position) -> Position | None:
        return self._move(now, self._done, self._undone)

    def redo(self, now: Position) -> Position | None:
        return self._move(now, self._undone, self._done)

    def _move(self, now: Position, source: Steps, target: Steps) -> Position | None:
        if not source:
            return None
        position, size = source.pop()
        self.nbytes -= size
        self._push(target, now)
        return position

    def _push(self, stack: Steps, position: Position) -> None:
        size = position.moment.nbytes + OVERHEAD
        stack.append((position, size))
        self.nbytes += size
        for steps in (self._done, self._undone):
            while self.nbytes > self._byte_cap and len(steps) > 1:
                self.nbytes -= steps.popleft()[1]


class Sample(NamedTuple):
    generation: int
    population: int


class Populations:
    """For the graph, in order of generation. Those past the playhead stay, for when it returns."""

    def __init__(self) -> None:
        self._samples: list[Sample] = []

    def until(self, generation: int) -> list[Sample]:
        return self._samples[: self._index(generation + 1)]

    def add(self, generation: int, population: int) -> None:
        index = self._index(generation)
        self._samples[index : self._index(generation + 1)] = [Sample(generation, population)]
        if len(self._samples) > MOST_SAMPLES:
            del self._samples[0 if index > MOST_SAMPLES // 2 else -1]

    def forget_from(self, generation: int) -> None:
        del self._samples[self._index(generation) :]

    def _index(self, generation: int) -> int:
        return bisect_left(self._samples, (generation,))


class History:
    """The present moment and its past. It never steps a world; `Playhead` does, and reports here."""

    def __init__(self, position: Position, memory: int) -> None:
        self.now, self.timeline = position
        self._byte_cap = min(memory // MEMORY_SHARE, MOST_BYTES)
        self._keyframe_cap = min(self._byte_cap, MOST_KEYFRAME_BYTES)
        self._checkpoints = Checkpoints(self._byte_cap)
        self._undo = UndoStack(self._byte_cap)
        self._joinable = False
        self.populations = Populations()
        # Counts every edit, undo and redo.
        self.edits = 0
        # How often later edits were left behind. Each time is an undo step.
        self.futures_left = 0
        self.arrive(self.now)

    @property
    def position(self) -> Position:
        return Position(self.now, self.timeline)

    @property
    def left_behind(self) -> list[Position]:
        """The game as it was each time that it lost later edits which undo can still bring back."""
        steps = pairwise([*self._undo.steps, self.position])
        return [before for before, after in steps if _later_edits(before) - _worlds(after.timeline.keyframes)]

    def at(self, generation: int) -> Moment | None:
        """That generation, if it is at hand."""
        moment = self._checkpoints.at_or_before(generation)
        return moment if moment and moment.generation == generation else None

    def nearest(self, generation: int) -> Moment:
        """The latest moment at hand from which that generation follows."""
        known = (self.now, self._checkpoints.at_or_before(generation), self.timeline.keyframe_at(generation))
        usable = (moment for moment in known if moment and moment.generation <= generation)
        return max(usable, key=lambda moment: moment.generation)

    def keep(self, moments: Iterable[Moment], playhead: int) -> None:
        for moment in moments:
            self._checkpoints.add(moment, playhead)

    def arrive(self, moment: Moment, passed: Iterable[Moment] = ()) -> None:
        for reached in (*passed, moment):
            self._checkpoints.add(reached, moment.generation)
            self.populations.add(reached.generation, reached.world.population)
        # A toy's stroke goes on while the game runs, so only going back ends an undo step.
        self._joinable = self._joinable and moment.generation >= self.now.generation
        self.now = moment
        if moment.generation > self.timeline.end:
            self.timeline = self.timeline._replace(end=moment.generation)

    def leaves_edits(self, color_run: ColorRun, until: int) -> bool:
        """Whether playing this color run until that generation would drop edits that lie ahead."""
        timeline = self.timeline
        return timeline.edited_after(color_run.generation) and not timeline.goes_on_as(color_run, until)

    def go_on(self, color_run: ColorRun, until: int) -> None:
        """Records how new play is colored, before it starts. What lay ahead is dropped, unless it repeats."""
        if not self.timeline.goes_on_as(color_run, until):
            if self.timeline.keyframes[-1].generation > color_run.generation:
                self._undo.record(self.position)
            self.futures_left += self.timeline.edited_after(color_run.generation)
            self.timeline = self.timeline.with_color_run(color_run)
            self._forget_from(color_run.generation + 1)

    def end_undo_step(self) -> None:
        self._joinable = False

    def mark_undo_step(self) -> None:
        self._undo.record(self.position)
        self._joinable = False

    def start_from(self, moment: Moment, color_run: ColorRun) -> None:
        """Puts a timeline of this moment alone in place of the whole."""
        self.mark_undo_step()
        self.edits += 1
        self._forget_from(0)
        self.timeline = Timeline((moment,), (color_run,), moment.generation)
        self.arrive(moment)

    def rewrite(self, moment: Moment) -> None:
        """Puts an edited moment in place of the present one. What lay ahead is dropped."""
        if not self._joinable:
            self._undo.record(self.position)
            self._joinable = True
        self.edits += 1
        self.futures_left += self.timeline.edited_after(moment.generation)
        self.timeline = self.timeline.with_edit(moment).within(self._keyframe_cap)
        self._forget_from(moment.generation)
        self.arrive(moment)

    def recolor(self, moment: Moment) -> None:
        """Puts the same cells in other colors in place of the present ones. What lies ahead stays."""
        timeline = self.timeline.with_colors(moment)
        # Colors are not worth an edit: with no room for their keyframe, rewinding forgets them.
        if timeline.within(self._keyframe_cap) is timeline:
            self.timeline = timeline
        self._checkpoints.forget_from(moment.generation)
        self.arrive(moment)

    def undo(self) -> bool:
        return self._return_to(self._undo.undo(self.position))

    def redo(self) -> bool:
        return self._return_to(self._undo.redo(self.position))

    def _return_to(self, position: Position | None) -> bool:
        if position is None:
            return False
        self._forget_from(self.timeline.parting_from(position.timeline))
        self.timeline = position.timeline
        self._joinable = False
        self.edits += 1
        self.arrive(position.moment)
        return True

    def _forget_from(self, generation: int) -> None:
        self._checkpoints.forget_from(generation)
        self.populations.forget_from(generation)
