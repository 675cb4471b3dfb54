"""The census of a game in progress, which has a present as well as an end."""

from functools import partial

from pygame import Rect

from game.base.jobs import Job, Task
from game.base.numbers import brief, counted
from game.board.judge import LiveJudge
from game.commands import table as cmd
from game.judge.census import MOST_COUNTED_CELLS, PresentCensus, census_now
from game.judge.machines import Machine, machine_of
from game.judge.places import Places, places_of
from game.judge.verdict import Census, Count, Verdict
from game.life.geometry import Box
from game.scenes.census import CensusScene, objects_in
from game.scenes.locate import LARGEST_CELL, LocateScene
from game.ui.canvas import Canvas
from game.ui.frames import draw_button
from game.ui.hints import Hint, Hints


class GameCensusScene(CensusScene):
    def __init__(self, judge: LiveJudge) -> None:
        self.game, self.judge, self.world = judge.board, judge, judge.board.sim.world
        self.judge.ask()
        super().__init__(self.game.context, self.judge.verdict)
        self.generation, self.rule = self.world.generation, self.world.rule
        self.now: PresentCensus | None = None
        self._counting = Job(partial(census_now, self.world))
        # A gun's true period is worked out only here, where it is told.
        self._timing: Job[Machine | None] | None = None
        self._chosen: bool | None = None

    @property
    def shows_now(self) -> bool:
        """Until the player chooses, the end is shown if there is anything to see there."""
        return not (self.verdict and self.verdict.census) if self._chosen is None else self._chosen

    @property
    def shown(self) -> Census:
        return (self.now.census if self.now else ()) if self.shows_now else super().shown

    @property
    def summary(self) -> str:
        if not self.shows_now:
            return super().summary
        if self.now is None:
            return "Counting…"
        if self.now.changing and not self.now.census and not self.now.refusal:
            return f"No objects yet, only {counted(self.now.changing, 'changing cell')}."
        changing = f", and {counted(self.now.changing, 'changing cell')}" if self.now.changing else ""
        return self.now.refusal or f"{objects_in(self.now.census)}{changing}."

    def sentence(self, verdict: Verdict) -> str:
        reason = verdict.reason
        if verdict.growth:
            if self._timing is None or not self._timing.done:
                reason = ""
            elif machine := self._timing.result():
                reason = machine.sentence
        return f"{self.judge.sentence(verdict)} {reason}"

    def find(self, wanted: Count, task: Task) -> Places:
        """Before the end has come, its objects are shown where they will be."""
        ended = (
            self.verdict and self.verdict.lifespan is not None and self.verdict.lifespan <= self.generation
        )
        if self.shows_now or (ended and self.world.population <= MOST_COUNTED_CELLS):
            return places_of(wanted, self.world, task, may_wait=not self.shows_now)
        return super().find(wanted, task)

    def locating(self, wanted: Count, places: Places) -> LocateScene:
        # Past an edit that lies ahead, the game is no longer the one that was judged.
        sim = self.game.sim
        astray = places.world.generation != self.generation and sim.history.timeline.edited_after(
            self.generation
        )
        return LocateScene(self.context, wanted.object_type, places, None if astray else self._go)

    def _go(self, generation: int, box: Box) -> None:
        self.game.sim.go_to(generation)
        self.game.camera.following = False
        self.game.camera.frame(box, LARGEST_CELL)

    def entered(self) -> None:
        self.update(0)

    def update(self, dt: float) -> None:
        self.judge.work()
        self.verdict = self.judge.verdict
        if self.now is None and self.context.finished(self._counting):
            self.now = self._counting.result()
        if self.verdict and self.verdict.growth:
            self._timing = self._timing or Job(
                partial(machine_of, self.verdict, options=self.context.options)
            )
            self.context.finished(self._timing)
        self.move(0)

    def removed(self) -> None:
        self._counting.stop()
        if self._timing:
            self._timing.stop()

    def show_other(self) -> None:
        self._show(not self.shows_now)

    def _show(self, now: bool) -> None:
        self._chosen, self.index = now, 0
        self.context.sound("move")

    def hints(self) -> Hints:
        return (Hint(cmd.CENSUS_OTHER, "At the end" if self.shows_now else "Now", "←→"), *super().hints())

    def draw_heading(self, canvas: Canvas, line: Rect) -> None:
        left = line.left + 2 * canvas.scale
        for now, words in ((False, "At the end"), (True, f"Now: {brief(self.generation, 7)}")):
            tab = canvas.rect(len(words) + 2, 1, topleft=(left, line.top)).inflate(0, 4 * canvas.scale)
            draw_button(canvas, tab, words, partial(self._show, now), now == self.shows_now)
            left = tab.right + canvas.column
        super().draw_heading(canvas, Rect(left, line.top, line.right - left, line.height))
