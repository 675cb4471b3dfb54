"""Between a game in progress and a saved game."""

from dataclasses import replace
from typing import NamedTuple

from game.engines.choose import make_world
from game.engines.options import EngineOptions
from game.engines.world import World
from game.life.cells import NO_CELLS
from game.life.saved_game import Coloring, Future, Keyframe, SavedGame, Stretch
from game.sim.dye import Dye
from game.sim.history import Position
from game.sim.moment import Moment
from game.sim.pace import Pace
from game.sim.timeline import Timeline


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
            stretches=timeline.stretches,
            edited=bool(earlier) and timeline.keyframe_at(now.generation).generation == now.generation,
            gap=timeline.gap,
            future=future if future.end > now.generation else None,
            recolored=timeline.recolored,
            identity=self.identity,
            edits=self.edits,
        )

    def _frame(self, moment: Moment) -> Keyframe:
        wear = NO_CELLS if self.coloring == "birth" else moment.dye.wear_cells()
        return Keyframe(moment.world.pattern(), moment.dye.color_cells(), wear)


def _laws(world: World) -> object:
    return world.rule, world.matrix, world.environment


def restored(game: SavedGame, options: EngineOptions) -> Position:
    """Also for a game whose pattern was replaced by a later one, or put in another rule or matrix."""

    def moment(frame: Keyframe) -> Moment:
        world = make_world(frame.pattern, options)
        return Moment(world, Dye.of(frame.colors, frame.wear)).then(world, game.color, None)

    pattern = game.pattern
    now = moment(Keyframe(pattern, game.colors, game.wear))
    keyframes = [moment(frame) for frame in game.keyframes if frame.pattern.generation < now.generation]
    last = keyframes[-1].world if keyframes else None
    if not last or game.edited or _laws(last) != _laws(now.world):
        keyframes.append(now)
    end, later = game.future or Future(now.generation)
    keyframes += map(moment, later)
    stretches = [stretch for stretch in game.stretches if stretch.generation <= end]
    if not stretches or stretches[0].generation > keyframes[0].generation:
        stretches.insert(0, Stretch(keyframes[0].generation, game.color, game.auto, exact=False))
    gap = game.gap and len(keyframes) > 1
    return Position(now, Timeline(tuple(keyframes), tuple(stretches), end, gap, game.recolored))
