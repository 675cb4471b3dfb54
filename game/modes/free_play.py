"""Free play: the player may change the cells, the environment, the rule and the matrix at any time."""

from typing import NamedTuple

from game.base.jobs import Task
from game.engines.options import EngineOptions
from game.judge.judge import judge_world
from game.judge.verdict import Limits, Verdict
from game.life.geometry import Box
from game.life.saved_game import FIRST_COLOR
from game.modes.mode import Mode
from game.sim.editing import Change, Conversion, changed, converted
from game.sim.environment_edits import Alteration, altered
from game.sim.moment import Moment

# Nobody asked for this verdict, so it gets less than `vgalife judge`, and less still if a replay waits.
LIVE_LIMITS = Limits(population=200_000, work=2_000_000_000)
BLOCKING_LIMITS = Limits(generations=60_000, population=20_000, work=150_000_000)
JUDGE_MEMORY_MB = 250

AnyEdit = Change | Alteration | Conversion


class FreeMove(NamedTuple):
    edit: AnyEdit
    # The birth color of new cells, and the box in which they get it if the world is too large to color whole.
    color: int = FIRST_COLOR
    view: Box | None = None


class FreePlay(Mode[Moment, FreeMove, Verdict]):
    """Its positions can be huge, so a `Simulation` holds them, and owns undo and rewind."""

    kept = True

    def __init__(self, start: Moment, options: EngineOptions, blocking: bool = False) -> None:
        self._start = start
        self._options = options
        self._limits = BLOCKING_LIMITS if blocking else LIVE_LIMITS

    def start(self) -> Moment:
        return self._start

    def after(self, position: Moment, move: FreeMove) -> Moment:
        edit, color, view = move
        if isinstance(edit, Change):
            return changed(position, edit, color, view, self._options)
        if isinstance(edit, Conversion):
            return converted(position, edit, color, view, self._options)
        return altered(position, edit, color, self._options)

    def outcome(self, position: Moment, task: Task) -> Verdict:
        options = self._options._replace(memory_mb=min(self._options.memory_mb, JUDGE_MEMORY_MB))
        return judge_world(position.world, task, limits=self._limits, options=options)
