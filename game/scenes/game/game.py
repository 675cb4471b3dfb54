"""A game of free play on the board, with all that outlasts a change between play and the editors."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from pygame import Rect

from game.base.jobs import Task
from game.board.board import Board, EnvironmentMarks
from game.board.camera import Camera
from game.board.cube import Turntable
from game.board.judge import LiveJudge, ObjectLabel
from game.board.rows import NewestRow
from game.board.timeline import Graph, JumpProgress, LaterEdits, TimelineBar
from game.commands.command import Group
from game.life.environment import WALL
from game.life.geometry import Box
from game.modes.free_play import AnyEdit, FreeMove, FreePlay
from game.modes.guide.sightings import Where
from game.modes.guide.way_back import Marked
from game.render.icons import IconSet
from game.scenes.guide.watcher import Birthplace, Watcher
from game.sim.editing import Change
from game.sim.environment_edits import Alteration
from game.sim.moment import Moment
from game.sim.simulation import Simulation
from game.ui.context import Context
from game.ui.dialogs import ProgressDialog
from game.ui.scene import Push
from game.ui.transitions import Transition

Result = TypeVar("Result")

# Work on no more than this is done between two keys, so that none is lost to a progress panel.
QUICK_AREA = 1 << 16
QUICK_BYTES = 1 << 20
# The same for a change of the environment.
QUICK_PAINTED_AREA = 1 << 18
QUICK_ALTERED_BYTES = 4 << 20


@dataclass
class Brush:
    """What the painter paints with. It is kept from one visit to the next."""

    kind: int = WALL
    size: int = 1
    boxes: bool = False


class Game(Board):
    mode: FreePlay

    def __init__(self, context: Context, sim: Simulation) -> None:
        mode = FreePlay(sim.history.timeline.keyframes[0], sim.options, context.blocking)
        cube = bool(sim.world.matrix.depth)
        camera = Camera(sim, context, lambda metrics: metrics.body if cube else metrics.beside_dock)
        super().__init__(context, mode, sim, camera)
        self.judge = LiveJudge(self, mode.outcome)
        self.timeline, self.graph, self.turntable = TimelineBar(self), Graph(self), Turntable(self)
        self.overlays += [JumpProgress(self), LaterEdits(self)]
        if cube:
            self.overlays += [self.turntable, self.judge]
        else:
            self.overlays += [NewestRow(self), EnvironmentMarks(self), self.judge, ObjectLabel(self)]
            self.overlays.append(Watcher(self, Where.SANDBOX if sim.sandbox else Where.PLAY))
        self.overlays += [self.timeline, self.graph]
        self.grid = False
        self.brush = Brush()
        self.selection: Box | None = None
        # The state that was last chosen for drawing, under a rule that brings its own colors.
        self.part: int | None = None
        # The text that was last copied, and the selection around its cells: pattern text holds no margins.
        self.copied: tuple[str, Box] | None = None
        # The name last typed to save this game, which the next save suggests.
        self.saved_as = ""

    @property
    def dock(self) -> Rect:
        """Play and the editors share it, so that the cells hold still when a drag opens the editor."""
        return self.context.metrics.dock

    @property
    def icon_groups(self) -> tuple[Group, ...]:
        """Their key is offered only under a rule that has icons."""
        return ("icons",) if IconSet.of(self.sim.world.rule) else ()

    def point_out(self, marked: Marked) -> None:
        """Pauses at the birth of an object of the field guide."""
        self.sim.paused = True
        self.overlays.append(Birthplace(self, *marked))

    def _planner(self) -> Callable[[AnyEdit], Moment]:
        """Works out what an edit would make of the present moment. A worker may call it."""
        now, color = self.sim.history.now, self.sim.look.color
        view = None if self.view.zoom else self.view.box
        return lambda edit: self.mode.after(now, FreeMove(edit, color, view))

    def play(self, edit: AnyEdit, joined: bool = False) -> None:
        """One undo step, or with `joined` a part of the last. After an InputError nothing has changed."""
        self.sim.adopt(self._planner()(edit), joined)

    def work(
        self, words: str, box: Box, work: Callable[[Task], Result], done: Callable[[Result], None]
    ) -> Transition | None:
        """At once, or on a worker if the world or the box that the work covers is large."""
        if box.area <= QUICK_AREA and self.sim.world.nbytes <= QUICK_BYTES:
            done(work(Task()))
            return None
        return Push(ProgressDialog(self.context, words, work, done))

    def change(
        self,
        words: str,
        box: Box,
        make: Callable[[Moment, Task], Change],
        then: Callable[[], None] = lambda: None,
        joined: bool = False,
    ) -> Transition | None:
        """As `play`, for a change that may take long to make."""
        now, plan = self.sim.history.now, self._planner()

        def done(moment: Moment) -> None:
            self.sim.adopt(moment, joined)
            self.context.sound("toggle")
            then()

        return self.work(words, box, lambda task: plan(make(now, task)), done)

    def alter(self, alteration: Alteration, area: int = 0) -> Transition | None:
        """As `play`, on a worker if the world or the area that is painted is large."""
        if area <= QUICK_PAINTED_AREA and self.sim.world.nbytes <= QUICK_ALTERED_BYTES:
            self.play(alteration)
            return None
        plan, words = self._planner(), "Changing the environment"
        return Push(ProgressDialog(self.context, words, lambda task: plan(alteration), self.sim.adopt))
