"""What a lifespan earns."""

from enum import Enum

from game.modes.challenge.famous import PAR


class Medal(Enum):
    BRONZE = "bronze"
    SILVER = "silver"
    GOLD = "gold"
    DIAMOND = "diamond"
    PAR = "par"


Goals = dict[Medal, int]

USUAL_GOALS = (50, 300, 1000, 5000)
# Few cells cannot live that long, so their medals come sooner. One or two always die at once.
SMALL_GOALS = {1: (), 2: (), 3: (1,), 4: (2, 4, 9), 5: (10, 50, 150, 1000), 6: (30, 150, 500, 1000)}


def goals(count: int, with_par: bool = True) -> Goals:
    """The lifespan that each medal takes, from the lowest up."""
    found = dict(zip(Medal, SMALL_GOALS.get(count, USUAL_GOALS), strict=False))
    return found | ({Medal.PAR: PAR[count]} if with_par and count in PAR else {})


def earned(goals: Goals, lifespan: int) -> Medal | None:
    return next((medal for medal in reversed(goals) if lifespan >= goals[medal]), None)


def next_goal(goals: Goals, lifespan: int) -> Medal | None:
    return next((medal for medal in goals if lifespan < goals[medal]), None)
