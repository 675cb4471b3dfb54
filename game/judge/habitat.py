"""The fate of a pattern under environmental factors.

Objects mean little where the ground and the cells' ages matter, so only the return of the whole world counts.
"""

from game.base.jobs import Task
from game.engines.world import World
from game.judge.cycles import prime_factors
from game.judge.recording import Recording
from game.judge.verdict import Fate, Verdict

STRIDE = 120
# In the judge's count of work, a generation costs this much besides its tiles.
STEP_COST = 300_000
BY_CHANCE = Verdict(Fate.UNDECIDED, reason="Chance is at work, so no fate is certain.")


def habitat_verdict(recording: Recording, task: Task, most_generations: int, most_work: int) -> Verdict:
    first = world = recording.first
    seen: dict[int, int] = {}
    work = 0
    while (stepped := world.generation - first.generation) <= most_generations and work <= most_work:
        state = _state(world)
        then = seen.get(hash(state))
        if then is not None and _state(recording.at(then)) == state:
            return _cycle_verdict(recording, then, world.generation - then)
        seen[hash(state)] = world.generation
        task.progress = max(stepped / max(most_generations, 1), work / most_work)
        world = recording.at(world.generation + STRIDE)
        work += STRIDE * (STEP_COST + 2 * world.nbytes)
    return Verdict(
        Fate.UNDECIDED,
        reason=f"Among environmental factors the whole world must repeat, and in {stepped:,} generations "
        "the judge had not seen it do so.",
    )


def _state(world: World) -> object:
    pattern = world.pattern()
    return pattern.cells, pattern.environment.ages


def _cycle_verdict(recording: Recording, generation: int, period: int) -> Verdict:
    def repeats(start: int, after: int) -> bool:
        return _state(recording.at(start)) == _state(recording.at(start + after))

    for factor in prime_factors(period):
        if repeats(generation, period // factor):
            period //= factor
    start = recording.first_when(lambda at: repeats(at, period), recording.first.generation, generation)
    if not (population := recording.at(start).population):
        return Verdict(Fate.DIES, start, None, 0)
    return Verdict(Fate.STILL if period == 1 else Fate.OSCILLATES, start, period, population)
