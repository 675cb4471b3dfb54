"""Runs a pattern until its fate is certain, or a limit is reached."""

from dataclasses import replace

from game.base.errors import WorkError
from game.base.jobs import Task
from game.engines.cube import CubeWorld
from game.engines.options import DEFAULT_OPTIONS, EngineOptions
from game.engines.world import World
from game.judge.census.survey import two_state
from game.judge.cube import judge_cube
from game.judge.habitat import BY_CHANCE, habitat_verdict
from game.judge.limits import LIMITS, Limits
from game.judge.recording import Recording
from game.judge.trial import Trial
from game.judge.verdict import Fate, Verdict
from game.life.pattern import Pattern
from game.life.rules.rule import Rule


def judge(
    pattern: Pattern,
    task: Task | None = None,
    limits: Limits = LIMITS,
    options: EngineOptions = DEFAULT_OPTIONS,
) -> Verdict:
    """Generations count on from the pattern's own. Raises StoppedError if the task is stopped."""
    if pattern.environment.chancy:
        return BY_CHANCE
    if pattern.cells.population > limits.population:
        return _too_many_cells(limits)
    if pattern.matrix.depth:
        cube = CubeWorld.from_pattern(pattern, options.memory_mb)
        return judge_cube(cube, task or Task(), limits.generations, limits.work)
    # Only a generation's parity can matter to a rule, and small numbers are cheaper.
    skipped = pattern.generation - pattern.generation % 2
    try:
        if pattern.environment.in_force:
            task = task or Task()
            return habitat_verdict(Recording(pattern, options, task), task, limits.generations, limits.work)
        plain = two_state(pattern.spelled(), pattern.rule)
        if plain is None:
            return _beyond_rule(pattern.rule)
        start = Pattern(*plain, pattern.matrix, pattern.generation % 2)
        verdict = Trial(start, task or Task(), limits, options).run()
    except (WorkError, MemoryError) as error:
        return Verdict(Fate.UNDECIDED, reason=str(error) or "The judge ran out of memory.")
    lifespan, steady = (
        None if at is None else at + skipped for at in (verdict.lifespan, verdict.steady_from)
    )
    return replace(verdict, lifespan=lifespan, steady_from=steady)


def judge_world(
    world: World, task: Task, limits: Limits = LIMITS, options: EngineOptions = DEFAULT_OPTIONS
) -> Verdict:
    """As `judge`, without spelling out a world that is too large to judge."""
    if world.population > limits.population:
        return _too_many_cells(limits)
    try:
        return judge(world.pattern(), task, limits, options)
    except WorkError as error:
        return Verdict(Fate.UNDECIDED, reason=str(error))


def _too_many_cells(limits: Limits) -> Verdict:
    return Verdict(Fate.UNDECIDED, reason=f"The judge follows at most {limits.population:,} live cells.")


def _beyond_rule(rule: Rule) -> Verdict:
    cause = "fills empty space" if rule.fills_space else f"has {rule.states} states"
    return Verdict(
        Fate.UNDECIDED, reason=f"The judge follows two-state rules only, and {rule.notation} {cause}."
    )
