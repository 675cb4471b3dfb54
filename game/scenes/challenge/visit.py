"""One visit to the Challenge: its contests, and the answers that its screens get from a worker."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from game.base.jobs import Job, Task
from game.modes.challenge.contest import Contest, Goals, Medal, earned
from game.modes.challenge.daily import Streak, all_contests, daily_par
from game.modes.challenge.organism import Organism
from game.modes.challenge.scores import ScoreBook
from game.modes.challenge.weighing import Weighing, weigh
from game.ui.context import Context

T = TypeVar("T")


class Visit:
    """An answer is None until it is ready. A screen just asks again, whenever `revision` has changed."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.contests = all_contests(context.today)
        self.book = ScoreBook(context.folders.home)
        # Whether the box shows the next generation.
        self.ghost = True
        self._jobs: dict[Hashable, Job[Any]] = {}

    @property
    def revision(self) -> int:
        return sum(job.done for job in self._jobs.values())

    def weighing(self, contest: Contest, organism: Organism) -> Weighing | None:
        work = partial(weigh, organism, contest.fixed, options=self.context.options)
        return self._answer((contest, organism), work)

    def has_star(self, contest: Contest, organism: Organism) -> bool:
        weighing = self.weighing(contest, organism)
        return weighing is not None and weighing.star

    def par(self, contest: Contest) -> int | None:
        """Of a daily contest. Any other has its par among its medals."""
        if contest.day is None:
            return None
        return self._answer(contest.day, partial(daily_par, contest.day, options=self.context.options))

    def goals(self, contest: Contest) -> Goals:
        """The medals, with the day's par in its place among them."""
        if (par := self.par(contest)) is None:
            return contest.goals
        return dict(sorted([*contest.goals.items(), (Medal.PAR, par)], key=lambda goal: goal[1]))

    def awards(self, contest: Contest, lifespan: int | None) -> list[Medal | None]:
        """Its best medal, and the crown too for the day's par. None is the trophy, for no lifespan."""
        if lifespan is None:
            return [None]
        par = self.par(contest)
        crown = Medal.PAR if par is not None and lifespan >= par else None
        return [medal for medal in (earned(contest.goals, lifespan), crown) if medal]

    def marks(self, contest: Contest, best: int) -> list[str]:
        """The lifespans to beat, for the top bar."""
        marks = {"Par": self.par(contest), "Best": best}
        return [f"{name} {lifespan:,}" for name, lifespan in marks.items() if lifespan]

    def read_streak(self) -> Streak:
        return Streak.of(self.book.days_played(), self.context.today)

    def daily_state(self, contest: Contest) -> dict[str, object]:
        """What a replay's `state` says of a daily contest."""
        return {"par": self.par(contest), "streak": self.read_streak().days} if contest.day else {}

    def close(self) -> None:
        for job in self._jobs.values():
            job.stop()

    def _answer(self, question: Hashable, work: Callable[[Task], T]) -> T | None:
        # Screens ask while they draw, where an error would end the game.
        with suppress(MemoryError):
            # One at a time, or a table's worth of workers would starve the frames.
            if question not in self._jobs and self.revision == len(self._jobs):
                self._jobs[question] = Job(work)
            job: Job[T] | None = self._jobs.get(question)
            if job and self.context.finished(job):
                return job.result()
        return None
