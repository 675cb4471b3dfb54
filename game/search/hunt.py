"""Runs a row of soups on every core. How they are shared out, and when, changes nothing in the findings."""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace
from time import monotonic

from game.base.errors import InputError, StoppedError
from game.base.jobs import Task
from game.native.bitmap import usable_cores
from game.native.library import Kernel
from game.search.findings import Findings, LongLife, longest_of
from game.search.sieve import SOUP_LIMITS, Batch, Sieve
from game.search.soups import Soups, why_not_searchable

REPORT_SECONDS = 0.25
# A batch is long enough to make Python's share small, and short enough to show progress under any rule.
BATCH_SECONDS = 0.1
FIRST_BATCH, LARGEST_BATCH = 16, 4096
# So many batches wait for each core, and keep it busy while the judge has a hard soup of an earlier one.
BATCHES_AHEAD = 3
# A rule explodes if this many of the trial soups, which are the same for every search, get no census.
TRIAL_SOUPS, FAILED_TRIALS = 32, 8
TRIAL_LIMITS = SOUP_LIMITS._replace(population=20_000, work=SOUP_LIMITS.work // 4)


class ExplodingRuleError(InputError):
    """Too many of the rule's soups never settle."""


def hunt(
    soups: Soups,
    first: int,
    count: int | None,
    task: Task,
    cores: int | None = None,
    report: Callable[[Findings], None] = lambda _: None,
    kernel: Kernel | None = None,
) -> Findings:
    """With no `count` it goes on until the task is stopped. A stop gives the findings last reported."""
    if refusal := why_not_searchable(soups.rule):
        raise InputError(refusal)
    run = _Run(soups, first, count, task, kernel)
    with suppress(StoppedError):
        _refuse_explosion(soups, task, kernel)
        for found in run.reports(cores or usable_cores()):
            task.progress = found.count / count if count else 0.0
            report(found)
    return run.found


def _refuse_explosion(soups: Soups, task: Task, kernel: Kernel | None) -> None:
    sieve, failed = Sieve(soups._replace(seed="trial"), TRIAL_LIMITS, kernel), 0
    for number in range(TRIAL_SOUPS):
        failed += len(sieve.batch(range(number, number + 1), task).findings.undecided)
        if failed == FAILED_TRIALS:
            raise ExplodingRuleError(
                f"The rule {soups.rule.notation} explodes: {failed} of {number + 1} trial soups kept growing"
                " or never settled, so there is no ash to count."
            )


class _Run:
    def __init__(
        self, soups: Soups, first: int, count: int | None, task: Task, kernel: Kernel | None
    ) -> None:
        self.found = Findings(soups, first)
        self._sieve, self._task = Sieve(soups, kernel=kernel), task
        self._next, self._end = first, None if count is None else first + count
        self._size = FIRST_BATCH

    def reports(self, cores: int) -> Iterator[Findings]:
        recent, hopefuls, due = self.found, [], monotonic() + REPORT_SECONDS
        with closing(self._batches(cores)) as batches:
            for batch in batches:
                recent = recent.followed_by(batch.findings)
                hopefuls += batch.hopefuls
                if monotonic() >= due or recent.first + recent.count == self._end:
                    recent = self.found = self._with_longest(recent, hopefuls)
                    hopefuls, due = [], monotonic() + REPORT_SECONDS
                    yield self.found

    def _batches(self, cores: int) -> Generator[Batch, None, None]:
        """In the order of their soups."""
        pool = ThreadPoolExecutor(cores, "soups")
        waiting: deque[Future[Batch]] = deque()
        try:
            while True:
                while len(waiting) < BATCHES_AHEAD * cores and self._next != self._end:
                    waiting.append(pool.submit(self._timed_batch, self._next_numbers()))
                if not waiting:
                    return
                yield waiting.popleft().result()
        finally:
            pool.shutdown(cancel_futures=True)

    def _next_numbers(self) -> range:
        start = self._next
        self._next = start + self._size if self._end is None else min(start + self._size, self._end)
        return range(start, self._next)

    def _timed_batch(self, numbers: range) -> Batch:
        start = monotonic()
        batch = self._sieve.batch(numbers, self._task, self.found.shortest_long_life)
        fitting = len(numbers) * BATCH_SECONDS / max(monotonic() - start, 1e-6)
        self._size = max(1, min(int(fitting), 4 * len(numbers), LARGEST_BATCH))
        return batch

    def _with_longest(self, found: Findings, hopefuls: list[LongLife]) -> Findings:
        """An exact lifespan takes the judge as long as hundreds of soups, so the likeliest go first."""
        for number, at_most in sorted(hopefuls, key=lambda hopeful: -hopeful.lifespan):
            if at_most < found.shortest_long_life:
                break
            if (lifespan := self._sieve.verdict(number, self._task).lifespan) is not None:
                found = replace(found, longest=longest_of([*found.longest, LongLife(number, lifespan)]))
        return found
