"""The field guide's overlays on a running game: the watch for new kinds, and the frame around a birth."""

from functools import partial
from time import perf_counter

from pygame import Rect

from game.base.errors import GameError
from game.base.jobs import Job
from game.base.numbers import brief
from game.board.board import Board, Overlay
from game.board.cells import draw_outline
from game.board.judge import draw_name
from game.engines.world import World
from game.modes.guide.sightings import FARTHEST, Where
from game.modes.guide.standing import Standing
from game.modes.guide.watch import Look, Watch
from game.scenes.guide.fanfare import Fanfare
from game.scenes.guide.greeting import Greeting
from game.scenes.guide.portraits import tier_color
from game.ui.canvas import Canvas
from game.ui.scene import Push
from game.ui.transitions import Transition

# In seconds. After a slow look the rest is longer, so that looking takes no more than this share of the time.
LOOK_EVERY = 1.0
BUSY_SHARE = 0.05
# In cells: how much is shown around a birth.
SURROUNDINGS = 20


def open_guide(board: Board) -> Transition:
    from game.scenes.guide.guide import GuideScene

    return Push(GuideScene(board.context, board.sim.world.rule))


class Watcher(Overlay):
    def __init__(self, board: Board, where: Where) -> None:
        super().__init__(board)
        self.fanfare = Fanfare(board.context)
        self._greeting = Greeting(board.context, self.fanfare)
        start = board.sim.history.timeline.keyframes[0].world
        self._watch = Watch(board.context.guide, where, start, board.sim.name)
        self._job: Job[Look] | None = None
        self._began, self._next_look = 0.0, board.context.clock + LOOK_EVERY
        # The world of the last look, and whether that needs no other.
        self._looked_at: World | None = None
        self._complete = False
        # By apgcode: the objects that were entered.
        self._objects: dict[str, Standing] = {}

    def update(self, dt: float) -> None:
        context, sim = self.board.context, self.board.sim
        seen = self._complete and sim.world is self._looked_at
        if self._job is None and not seen and context.clock >= self._next_look and sim.progress is None:
            self._looked_at, self._complete, self._began = sim.world, False, perf_counter()
            self._job = Job(
                partial(self._watch.look, sim.world, sim.history.timeline, sim.name, context.today)
            )
        if self._job and context.finished(self._job):
            self._collect(self._job)
        self.fanfare.update()

    def _collect(self, job: Job[Look]) -> None:
        context, self._job = self.board.context, None
        rest = 0 if context.blocking else (perf_counter() - self._began) / BUSY_SHARE
        self._next_look = context.clock + min(max(LOOK_EVERY, rest), 10 * LOOK_EVERY)
        try:
            sightings, objects, self._complete = job.result()
        except (GameError, MemoryError):
            # Nobody asked for this look, so nobody is told that it was too much.
            self._complete = True
            return
        if sightings:
            self._objects |= {standing.apgcode: standing for standing in objects}
            self.fanfare.announce(context.guide.enter(*sightings))

    def frame_key(self) -> object:
        return self.fanfare.frame_key()

    def draw(self, canvas: Canvas, area: Rect) -> None:
        entry, world = self.fanfare.shown, self.board.sim.world
        if entry is None:
            return
        if _is_in(standing := self._objects[entry.apgcode], world):
            box, view = standing.box_at(world.generation, world.matrix).grown(1), self.board.view
            draw_outline(canvas, view, box, tier_color(canvas, entry.rarity.tier), canvas.scale, canvas.scale)
            if seen := box.overlap(view.box):
                canvas.in_use.append(view.rect_of(seen))
        self._greeting.draw(canvas, area, entry)

    def close(self) -> None:
        """The Challenge's run goes on behind its verdict, and is then looked at without delay."""
        if self._job:
            self._job.stop()
        self._job, self._next_look = None, 0.0


class Birthplace(Overlay):
    """Names one object while it stands, and before that marks where it will be born."""

    def __init__(self, board: Board, standing: Standing, name: str) -> None:
        super().__init__(board)
        self._standing, self._name = standing, name
        self._born, self._edits = board.sim.generation, board.sim.history.edits
        self._box = standing.box_at(self._born, board.sim.world.matrix)
        board.camera.frame(self._box.grown(SURROUNDINGS))

    def draw(self, canvas: Canvas, area: Rect) -> None:
        sim, view, born = self.board.sim, self.board.view, brief(self._born, 9)
        if sim.generation < self._born:
            box, note = self._box, f"due at {born}" if sim.history.edits == self._edits else ""
        elif _is_in(self._standing, sim.world):
            box, note = self._standing.box_at(sim.generation, sim.world.matrix), f"born at {born}"
        else:
            return
        if note and box.overlap(view.box):
            draw_name(canvas, view, box, self._name, note, bright=sim.generation >= self._born)


def _is_in(standing: Standing, world: World) -> bool:
    return abs(world.generation - standing.generation) < FARTHEST and standing.stands_in(world)
