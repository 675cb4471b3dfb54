"""What happened in a game, from which any of its generations can be computed again."""

from __future__ import annotations

from bisect import bisect_right
from itertools import zip_longest
from operator import attrgetter
from typing import NamedTuple

from game.life.saved_game import ColorRun
from game.sim.moment import Moment

GENERATION = attrgetter("generation")
MOST_COLOR_RUNS = 4096
MOST_KEYFRAMES = 1024


class Timeline(NamedTuple):
    """An immutable value. Both tuples are in order, and begin at the start."""

    # The start, and every generation that was edited, as it was after the edits.
    keyframes: tuple[Moment, ...]
    color_runs: tuple[ColorRun, ...]
    end: int
    # The edits between the first two keyframes were forgotten, and those generations with them.
    gap: bool = False
    # The generations whose keyframes hold no edit, only the white of the editor's cursor.
    recolored: frozenset[int] = frozenset()

    @property
    def start(self) -> int:
        return self.keyframes[0].generation

    def keyframe_at(self, generation: int) -> Moment:
        return self.keyframes[bisect_right(self.keyframes, generation, key=GENERATION) - 1]

    def edited_after(self, generation: int) -> bool:
        later = self.keyframes[bisect_right(self.keyframes, generation, key=GENERATION) :]
        return any(moment.generation not in self.recolored for moment in later)

    def color_run_at(self, generation: int) -> ColorRun:
        return self.color_runs[max(bisect_right(self.color_runs, generation, key=GENERATION) - 1, 0)]

    def color_at(self, generation: int) -> int:
        return self.color_run_at(generation).color_at(generation)

    def color_run_end(self, generation: int, limit: int) -> int:
        """Where the color run around this generation ends, or the limit if that comes first."""
        index = bisect_right(self.color_runs, generation, key=GENERATION)
        return min(self.color_runs[index].generation, limit) if index < len(self.color_runs) else limit

    def reachable(self, generation: int, coming_from: int) -> int:
        """The generation itself, or the next that can be had in the direction of travel."""
        if self.gap and self.start < generation < self.keyframes[1].generation:
            return self.start if generation < coming_from else self.keyframes[1].generation
        return max(generation, self.start)

    def goes_on_as(self, color_run: ColorRun, until: int) -> bool:
        """Whether playing this color run would only repeat what is recorded."""
        now = color_run.generation
        recorded = self.color_run_at(now)
        return (
            recorded._replace(generation=now, color=recorded.color_at(now)) == color_run
            and self.color_run_at(until) is recorded
            and self.keyframe_at(until).generation <= now
            and not (self.gap and now == self.start)
        )

    def parting_from(self, other: Timeline) -> int:
        """The first generation that the two may not have in common."""
        keyframes = zip_longest(self.keyframes, other.keyframes)
        color_runs = zip_longest(self.color_runs, other.color_runs)
        differing = (mark for pair in (*keyframes, *color_runs) if pair[0] is not pair[1] for mark in pair)
        return min([self.end + 1, other.end + 1, *(mark.generation for mark in differing if mark)])

    def cut(self, generation: int) -> Timeline:
        """Without what came after this generation."""
        keyframes = self.keyframes[: bisect_right(self.keyframes, generation, key=GENERATION)]
        color_runs = self.color_runs[: max(bisect_right(self.color_runs, generation, key=GENERATION), 1)]
        recolored = self.recolored.intersection(map(GENERATION, keyframes))
        return Timeline(keyframes, color_runs, generation, self.gap and len(keyframes) > 1, recolored)

    def with_color_run(self, color_run: ColorRun) -> Timeline:
        cut = self.cut(color_run.generation)
        earlier = [old for old in cut.color_runs if old.generation < color_run.generation]
        # The second is the one to forget: the first must stay, for the start to have a color.
        del earlier[1 : max(len(earlier) + 2 - MOST_COLOR_RUNS, 1)]
        return cut._replace(color_runs=(*earlier, color_run))

    def with_edit(self, moment: Moment) -> Timeline:
        """Without what came after it."""
        cut = self.cut(moment.generation)
        return cut._with_keyframe(moment)._replace(recolored=cut.recolored - {moment.generation})

    def with_colors(self, moment: Moment) -> Timeline:
        if self.keyframe_at(moment.generation).generation == moment.generation:
            return self._with_keyframe(moment)
        return self._with_keyframe(moment)._replace(recolored=self.recolored | {moment.generation})

    def _with_keyframe(self, moment: Moment) -> Timeline:
        others = (old for old in self.keyframes if old.generation != moment.generation)
        return self._replace(keyframes=tuple(sorted((*others, moment), key=GENERATION)))

    def within(self, byte_cap: int) -> Timeline:
        """Without its oldest edits if they cost too much. The start and the last edit always stay."""
        first, spent = len(self.keyframes) - 1, 0
        while first > 1 and (spent := spent + self.keyframes[first - 1].nbytes) <= byte_cap:
            first -= 1
        first = max(first, len(self.keyframes) + 1 - MOST_KEYFRAMES)
        if first <= 1:
            return self
        return self._replace(keyframes=(self.keyframes[0], *self.keyframes[first:]), gap=True)
