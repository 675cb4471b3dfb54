"""All that Identify finds out about a pattern. `facts` puts it into words."""

from typing import NamedTuple

from game.base.jobs import Task
from game.engines.options import DEFAULT_OPTIONS, EngineOptions
from game.judge.apgcode import apgcode
from game.judge.clusters import points_of
from game.judge.judge import judge
from game.judge.known import title_of
from game.judge.machines import Machine, machine_of
from game.judge.measures import Measures, measure
from game.judge.objects import PeriodicObject, Velocity
from game.judge.verdict import LIMITS, Limits, Verdict
from game.life.pattern import Pattern


class Identity(NamedTuple):
    pattern: Pattern
    verdict: Verdict
    # Of what it ends as, if that repeats as a whole.
    measures: Measures | None = None
    apgcode: str | None = None
    machine: Machine | None = None

    @property
    def repeats_already(self) -> bool:
        return self.verdict.lifespan == self.pattern.generation

    @property
    def wait(self) -> int:
        """The generations until its lifespan, if it has one."""
        return 0 if self.verdict.lifespan is None else self.verdict.lifespan - self.pattern.generation

    @property
    def title(self) -> str | None:
        """The name of the object or machine that it is, or ends as."""
        code = self.machine.key if self.machine else self.apgcode
        return title_of(code, self.pattern.rule) if code else None

    @property
    def reason(self) -> str:
        """The verdict's, with a machine's true period in place of the one that the judge sampled."""
        return self.machine.sentence if self.machine else self.verdict.reason

    @property
    def velocities(self) -> set[Velocity]:
        """Those of a machine's engines, or that of a whole which repeats."""
        if self.machine:
            return {engine.velocity for engine in self.machine.engines}
        return {self.verdict.velocity} if self.verdict.velocity else set()


def identity_of(
    pattern: Pattern, task: Task, limits: Limits = LIMITS, options: EngineOptions = DEFAULT_OPTIONS
) -> Identity:
    verdict = judge(pattern, task, limits, options)
    measures = measure(verdict, task, options)
    code = _code(verdict, measures if verdict.lifespan == pattern.generation else None)
    return Identity(pattern, verdict, measures, code, machine_of(verdict, task, options))


def _code(verdict: Verdict, measures: Measures | None) -> str | None:
    """Given their phases, several objects have one as well, as the four blinkers of a traffic light."""
    ending = verdict.ending
    if [number for _, number in verdict.census] == [1]:
        return verdict.census[0].object_type.apgcode
    if not (verdict.census and measures and ending) or ending.matrix.wraps:
        return None
    rule = ending.rule
    whole = PeriodicObject(tuple(points_of(phase, rule.fades) for phase in measures.phases), verdict.shift)
    return apgcode(whole, whole.phases[ending.generation % rule.phases :: rule.phases], rule)
