"""Takes the census of a batch of soups: the C core proves nearly all, and the judge gets those in doubt."""

import threading
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from game.base.jobs import Task
from game.engines.options import EngineOptions
from game.judge.judge import judge
from game.judge.verdict import Fate, Limits, Verdict
from game.native.library import Kernel, kernels
from game.native.searcher import IN_DOUBT, Searcher
from game.search.findings import MOST_SAMPLES, Findings, LongLife, longest_of
from game.search.naming import namer_for
from game.search.soups import Soups

# Far above what any soup of Life needs, but low enough that one which explodes is given up within a second.
SOUP_LIMITS = Limits(500_000, 100_000, 1_000_000_000, numpy_costs_more=False)


class Batch(NamedTuple):
    findings: Findings
    # Soups that may belong among the longest-lived, each with the most that its lifespan can be.
    hopefuls: list[LongLife]


class Sieve:
    """Several threads may share it. `kernel` is the C core's; None takes the fastest that there is."""

    def __init__(self, soups: Soups, limits: Limits = SOUP_LIMITS, kernel: Kernel | None = None) -> None:
        self._soups, self._limits = soups, limits
        self._kernel = kernel or next(iter(kernels()), None)
        self._own = threading.local()

    def verdict(self, number: int, task: Task) -> Verdict:
        return judge(self._soups.pattern(number), task, self._limits, EngineOptions(cores=1))

    def batch(self, numbers: range, task: Task, shortest_hopeful: int = 0) -> Batch:
        objects: Counter[str] = Counter()
        samples: dict[str, set[int]] = defaultdict(set)

        def enter(code: str, count: int, soups: Iterable[int]) -> None:
            objects[code] += count
            samples[code].update(soups)

        settled = np.full(len(numbers), IN_DOUBT)
        if self._kernel:
            if not hasattr(self._own, "searcher"):
                self._own.searcher = Searcher(self._soups.rule, self._kernel)
            settled, shapes = self._own.searcher.run(self._soups.cells(numbers), task)
            namer = namer_for(self._soups.rule)
            for shape in shapes:
                for code in namer.codes(shape):
                    enter(code, shape.number, (numbers[index] for index in shape.samples))
                task.check()
        lives, undecided, growing = [], [], []
        for number in (numbers[index] for index in np.flatnonzero(settled == IN_DOUBT)):
            task.check()
            verdict = self.verdict(number, task)
            for count in verdict.census:
                enter(count.object_type.apgcode, count.number, [number])
            if verdict.lifespan is not None:
                lives.append(LongLife(number, verdict.lifespan))
            else:
                undecided.append(number)
                growing += [number] * (verdict.fate is Fate.GROWS)
        firsts = {code: tuple(sorted(soups)[:MOST_SAMPLES]) for code, soups in samples.items()}
        findings = Findings(
            self._soups,
            numbers.start,
            len(numbers),
            objects,
            firsts,
            longest_of(lives),
            (*undecided,),
            (*growing,),
        )
        hopeful = np.flatnonzero(settled >= shortest_hopeful).tolist()
        return Batch(findings, [LongLife(numbers[index], int(settled[index])) for index in hopeful])
