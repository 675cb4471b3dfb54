"""Runs a pattern until its fate is certain, or a limit is reached."""

from dataclasses import replace

from game.base.errors import WorkError
from game.base.jobs import Task
from game.engines.cube import CubeWorld
from game.engines.options import DEFAULT_OPTIONS, EngineOptions
from game.engines.world import World
from game.judge.census import as_counted, why_no_census
from game.judge.cycles import exact_repeat_verdict, judge_cube
from game.judge.two_state import STRIDE, TwoStateRun
from game.judge.verdict import LIMITS, Fate, Limits, Verdict
from game.life.pattern import Pattern


def judge(
    pattern: Pattern,
    task: Task | None = None,
    limits: Limits = LIMITS,
    options: EngineOptions = DEFAULT_OPTIONS,
) -> Verdict:
    """Generations count on from the pattern's own. Raises StoppedError if the task is stopped."""
    task = task or Task()
    if pattern.environment.has_chance:
        return Verdict(Fate.UNDECIDED, reason="Chance is at work, so no fate is certain.")
    if pattern.cells.population > limits.population:
        return _too_many_cells(limits)
    if pattern.matrix.depth:
        return judge_cube(CubeWorld.of(pattern, options), task, limits)
    try:
        return _judge_flat(pattern, task, limits, options)
    except (WorkError, MemoryError) as error:
        return Verdict(Fate.UNDECIDED, reason=str(error) or "The judge ran out of memory.")


def judge_world(
    world: World, task: Task, limits: Limits = LIMITS, options: EngineOptions = DEFAULT_OPTIONS
) -> Verdict:
    """As `judge`, without listing the cells of a world that is too large to judge."""
    if world.population > limits.population:
        return _too_many_cells(limits)
    try:
        return judge(world.pattern(), task, limits, options)
    except WorkError as error:
        return Verdict(Fate.UNDECIDED, reason=str(error))


def _judge_flat(pattern: Pattern, task: Task, limits: Limits, options: EngineOptions) -> Verdict:
    rule = pattern.rule
    if pattern.environment.in_force:
        return exact_repeat_verdict(pattern, task, limits, options, STRIDE)
    if plain := as_counted(pattern.to_cells(), rule):
        # Only a generation's parity can matter to a rule, and small numbers are cheaper.
        start = Pattern(*plain, pattern.matrix, pattern.generation % 2)
        verdict = TwoStateRun(start, task, limits, options).run()
        skipped = pattern.generation - start.generation
        lifespan, steady = (
            None if at is None else at + skipped for at in (verdict.lifespan, verdict.steady_from)
        )
        ending = verdict.ending and replace(verdict.ending, generation=verdict.ending.generation + skipped)
        return replace(verdict, lifespan=lifespan, steady_from=steady, ending=ending)
    if rule.fills_space or rule.has_marks:
        cause = "fills empty space" if rule.fills_space else f"has {rule.states} states"
        reason = (
            f"The judge follows only circuits, Generations and two-state rules, and {rule.notation} {cause}."
        )
        return Verdict(Fate.UNDECIDED, reason=reason)
    # A circuit can have any period, and a longer stride would multiply the wait for it.
    verdict = exact_repeat_verdict(pattern, task, limits, options, stride=1)
    return replace(verdict, reason=why_no_census(rule)) if verdict.population else verdict


def _too_many_cells(limits: Limits) -> Verdict:
    return Verdict(Fate.UNDECIDED, reason=f"The judge follows at most {limits.population:,} live cells.")
