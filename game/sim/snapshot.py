"""A game's pace and look, and the way between a game in progress and a saved game."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from game.engines.choose import make_world
from game.engines.options import EngineOptions
from game.engines.world import World
from game.life.cells import NO_CELLS
from game.life.saved_game import DEFAULT_DELAY, MAX_DELAY, Coloring, ColorRun, Future, Keyframe, SavedGame
from game.sim.history import Position
from game.sim.moment import CellColors, Moment
from game.sim.timeline import Timeline

FRAME = 1 / 60


class Pace(NamedTuple):
    """`delay` frames pass idle between steps of `step` generations."""

    delay: int = DEFAULT_DELAY
    step: int = 1
    # The step size that the player set. Slower and faster keep to its multiples, so a gun stays in phase.
    base_step: int = 1

    def slower(self) -> Pace:
        if self.step > self.base_step:
            return self._replace(step=max(self.step // 2, self.base_step))
        return self._replace(delay=min(self.delay + 1, MAX_DELAY))

    def faster(self) -> Pace:
        return self._replace(delay=self.delay - 1) if self.delay else self._replace(step=self.step * 2)

    @property
    def seconds(self) -> float:
        """From one step to the next. With no delay every frame steps, however short it is."""
        return (self.delay + 1) * FRAME if self.delay else 0.0


class Look(NamedTuple):
    color: int
    background: int
    auto: bool
    pacer: bool


class Snapshot(NamedTuple):
    """Free to take, and a value: `saved`, which can be slow, may be called on any thread."""

    position: Position
    pace: Pace
    look: Look
    coloring: Coloring
    name: str
    comments: tuple[str, ...]
    sandbox: bool
    identity: int
    edits: int

    def saved(self) -> SavedGame:
        now, timeline = self.position
        earlier = [moment for moment in timeline.keyframes if moment.generation < now.generation]
        later = [moment for moment in timeline.keyframes if moment.generation > now.generation]
        future = Future(timeline.end, tuple(map(self._frame, later)))
        pattern, colors, wear = self._frame(now)
        return SavedGame(
            replace(pattern, name=self.name, comments=self.comments),
            colors,
            coloring=self.coloring,
            wear=wear,
            **self.pace._asdict(),
            **self.look._asdict(),
            keyframes=tuple(map(self._frame, earlier)),
            color_runs=timeline.color_runs,
            edited=bool(earlier) and timeline.keyframe_at(now.generation).generation == now.generation,
            gap=timeline.gap,
            future=future if future.end > now.generation else None,
            recolored=timeline.recolored,
            sandbox=self.sandbox,
            identity=self.identity,
            edits=self.edits,
        )

    def _frame(self, moment: Moment) -> Keyframe:
        wear = NO_CELLS if self.coloring == "birth" else moment.cell_colors.wear_cells()
        return Keyframe(moment.world.pattern(), moment.cell_colors.color_cells(), wear)


def _rule_and_space(world: World) -> object:
    return world.rule, world.matrix, world.environment


def restored(game: SavedGame, options: EngineOptions) -> Position:
    """Also for a game whose pattern was replaced by a later one, or put in another rule or matrix."""

    def moment(frame: Keyframe) -> Moment:
        world = make_world(frame.pattern, options)
        return Moment(world, CellColors.of(frame.colors, frame.wear)).then(world, game.color, None)

    pattern = game.pattern
    now = moment(Keyframe(pattern, game.colors, game.wear))
    keyframes = [moment(frame) for frame in game.keyframes if frame.pattern.generation < now.generation]
    last = keyframes[-1].world if keyframes else None
    if not last or game.edited or _rule_and_space(last) != _rule_and_space(now.world):
        keyframes.append(now)
    end, later = game.future or Future(now.generation)
    keyframes += map(moment, later)
    color_runs = [color_run for color_run in game.color_runs if color_run.generation <= end]
    if not color_runs or color_runs[0].generation > keyframes[0].generation:
        color_runs.insert(0, ColorRun(keyframes[0].generation, game.color, game.auto, exact=False))
    gap = game.gap and len(keyframes) > 1
    return Position(now, Timeline(tuple(keyframes), tuple(color_runs), end, gap, game.recolored))
