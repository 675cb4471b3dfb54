"""The judge, running ahead of the game."""

from functools import partial

from game.base.jobs import Job
from game.base.numbers import brief
from game.engines.options import EngineOptions
from game.engines.world import World
from game.judge.judge import judge_world
from game.judge.limits import Limits
from game.judge.verdict import Fate, Verdict
from game.life.rules.wolfram import WolframRule
from game.scenes.game.stage import Overlay, Stage

# Drawing makes many edits in a row, so the judge waits this many seconds after the last.
REST = 0.3
# Nobody asked for this verdict, so it gets less than `vgalife judge`, and less still if a replay waits.
LIVE_LIMITS = Limits(population=200_000, work=2_000_000_000)
BLOCKING_LIMITS = Limits(generations=60_000, population=20_000, work=150_000_000)
MOST_MEMORY_MB = 250


class LiveJudge(Overlay):
    """Judges the game from its last edit, or from its start."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.verdict: Verdict | None = None
        self._subject = self._shown = self._last_edited()
        self._start = self._subject.generation
        self._rested = 0.0
        self._job: Job[Verdict] | None = None
        self._announced = False

    def _last_edited(self) -> World:
        sim = self.stage.sim
        return sim.history.timeline.keyframe_at(sim.generation).world

    def update(self, dt: float) -> None:
        self._rested += dt
        self._notice_edits()
        if self._rested >= REST:
            self.work()
        self._announce()

    def _notice_edits(self) -> None:
        subject = self._last_edited()
        # The editor's cursor makes a keyframe when it only recolors a cell. The world is then the same.
        recolored = subject is self._shown and subject.generation > self._subject.generation
        if subject is not self._subject and not (recolored and self.verdict):
            self.close()
            self.verdict, self._rested, self._announced = None, 0.0, False
            self._start = subject.generation
        self._subject, self._shown = subject, self.stage.sim.world

    def work(self) -> None:
        """Starts judging now if that is still to do, and takes the verdict if it is ready."""
        self._notice_edits()
        context = self.stage.context
        if self.verdict is None and self._job is None:
            options = EngineOptions(context.options.engine, min(context.options.memory_mb, MOST_MEMORY_MB))
            limits = BLOCKING_LIMITS if context.blocking else LIVE_LIMITS
            self._job = Job(partial(judge_world, self._subject, limits=limits, options=options))
        if self._job and context.finished(self._job):
            job, self._job = self._job, None
            self.verdict = job.result()

    def _announce(self) -> None:
        verdict, context, now = self.verdict, self.stage.context, self.stage.sim.generation
        if verdict is None or verdict.fate is Fate.UNDECIDED:
            return
        due = (verdict.steady_from or 0) if verdict.lifespan is None else verdict.lifespan
        if now < due:
            self._announced = False
        elif not self._announced and now > self._start and context.notice is None:
            self._announced = True
            if verdict.fate is not Fate.DIES or due > self._start:
                more = f" Press {context.keymap.label('census')} for a census." if verdict.census else ""
                context.notify(verdict.sentence + more)
                context.sound("verdict")

    def status(self) -> str:
        verdict = self.verdict
        if verdict is None:
            return "Judging…" if self._rested > 2 * REST else ""
        if verdict.fate is Fate.DIES and verdict.lifespan == self._start:
            return ""
        rule = self._subject.rule
        judged = rule.states == 2 and not isinstance(rule, WolframRule)
        words = {
            Fate.OSCILLATES: f"Period {brief(verdict.period or 0, 9)}",
            Fate.SPACESHIP: f"Ship {verdict.speed}",
            Fate.UNDECIDED: "Undecided" if judged else "",
        }.get(verdict.fate, verdict.fate.capitalize())
        if verdict.lifespan is None or verdict.lifespan == self._start:
            return words
        return f"{words} at {brief(verdict.lifespan, 9)}"

    def frame_key(self) -> object:
        return self.status()

    def close(self) -> None:
        if self._job:
            self._job.stop()
        self._job = None
