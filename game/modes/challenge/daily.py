"""The daily contest: the same fixed cells and par for everyone, from the date alone; and the streak."""

import hashlib
from collections.abc import Collection, Iterator
from datetime import date
from functools import cache
from itertools import count, product
from typing import NamedTuple

from game.base.jobs import Task
from game.base.numbers import counted
from game.engines.choose import make_world
from game.engines.options import DEFAULT_OPTIONS, EngineOptions
from game.judge.judge import judge
from game.life.geometry import Box, Point
from game.modes.challenge.contest import Contest
from game.modes.challenge.organism import COUNTS, Organism, famous_shapes, orientations, pattern_of

# No four cells live past 11 by themselves, so they must work with the fixed ones.
FREE_CELLS = 4
FIXED_COUNTS = range(6, 10)
FIXED_BOX = Box(6, 6, 5, 5)
# By themselves the fixed cells are gone by then, so no medal comes for nothing.
DEAD_BY = 20
# About as many as a keen player makes in a sitting. Another number would change the par of days gone by.
PAR_TRIES = 50


def all_contests(day: date) -> list[Contest]:
    return [*map(Contest, COUNTS), daily_contest(day)]


@cache
def daily_contest(day: date) -> Contest:
    fixed = next(cells for attempt in count() if _is_fair(cells := _drawn(day, attempt)))
    return Contest(len(fixed) + FREE_CELLS, fixed, day)


def _lot(day: date, label: str) -> bytes:
    """By a hash, because `random` may give other numbers in another Python."""
    return hashlib.sha256(f"{day.isoformat()} {label}".encode()).digest()


def _shuffled(box: Box, day: date, label: str) -> list[Point]:
    places = product(range(box.left, box.right), range(box.top, box.bottom))
    return sorted(places, key=lambda at: _lot(day, f"{label} {at[0]} {at[1]}"))


def _drawn(day: date, attempt: int) -> Organism:
    number = FIXED_COUNTS[_lot(day, "count")[0] % len(FIXED_COUNTS)]
    return frozenset(_shuffled(FIXED_BOX, day, str(attempt))[:number])


def _is_fair(fixed: Organism) -> bool:
    if make_world(pattern_of(fixed)).advanced(DEAD_BY).population:
        return False
    turns = orientations(fixed)
    return not any(
        all((x - turn[0][0] + u, y - turn[0][1] + v) in known for x, y in turn)
        for known in map(set, famous_shapes())
        for turn in turns
        for u, v in known
    )


def par_tries(day: date) -> Iterator[Organism]:
    """Blind tries, each with its cells among or beside the fixed ones."""
    fixed = daily_contest(day).fixed
    for number in range(PAR_TRIES):
        free = [cell for cell in _shuffled(FIXED_BOX.grown(1), day, f"par {number}") if cell not in fixed]
        yield fixed.union(free[:FREE_CELLS])


def daily_par(day: date, task: Task, options: EngineOptions = DEFAULT_OPTIONS) -> int:
    """The longest life among the day's blind tries. Raises StoppedError."""
    return max(judge(pattern_of(each), task, options=options).lifespan or 0 for each in par_tries(day))


def against_par(par: int, lifespan: int | None) -> str:
    if lifespan is None or lifespan < par:
        return f"Today's par is {par:,}."
    return f"You {'made' if lifespan == par else 'beat'} today's par of {par:,}!"


class Streak(NamedTuple):
    """Days in a row with a score in the daily contest."""

    # Up to today, or up to yesterday while today's is still to be played.
    days: int
    longest: int

    @classmethod
    def of(cls, played: Collection[date], today: date) -> "Streak":
        rows: dict[int, int] = {}
        for day in sorted(day.toordinal() for day in played if day <= today):
            rows[day] = rows.get(day - 1, 0) + 1
        now = today.toordinal()
        return cls(rows.get(now) or rows.get(now - 1, 0), max(rows.values(), default=0))

    @property
    def words(self) -> str:
        longest = f" (best {self.longest:,})" if self.longest > self.days else ""
        return f"Streak: {counted(self.days, 'day')}{longest}"
