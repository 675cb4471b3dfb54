"""The daily contest: the same fixed cells for everyone, from the date alone."""

import hashlib
from datetime import date
from functools import cache
from itertools import count

from game.engines.choose import make_world
from game.modes.challenge.contest import Contest
from game.modes.challenge.organism import COUNTS, Organism, famous_shapes, orientations, pattern_of

# No four cells live past 11 by themselves, so they must work with the fixed ones.
FREE_CELLS = 4
FIXED_COUNTS = range(6, 10)
FIXED_SIDE = 5
FIXED_CORNER = 6
# By themselves the fixed cells are gone by then, so no medal comes for nothing.
DEAD_BY = 20


def all_contests(day: date) -> list[Contest]:
    return [*map(Contest, COUNTS), daily_contest(day)]


@cache
def daily_contest(day: date) -> Contest:
    fixed = next(cells for attempt in count() if _is_fair(cells := _drawn(day, attempt)))
    return Contest(len(fixed) + FREE_CELLS, fixed, day)


def _drawn(day: date, attempt: int) -> Organism:
    """By a hash, because `random` may give other numbers in another Python."""

    def lot(label: object) -> bytes:
        return hashlib.sha256(f"{day.isoformat()} {label}".encode()).digest()

    side = range(FIXED_CORNER, FIXED_CORNER + FIXED_SIDE)
    places = sorted(((x, y) for x in side for y in side), key=lambda at: lot(f"{attempt} {at[0]} {at[1]}"))
    return frozenset(places[: FIXED_COUNTS[lot("count")[0] % len(FIXED_COUNTS)]])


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
