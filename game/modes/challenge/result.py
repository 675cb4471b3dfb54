"""A verdict as the Challenge tells it, in the window and in the terminal."""

from game.base.numbers import counted
from game.judge.verdict import Fate, Verdict
from game.modes.challenge.contest import Contest
from game.modes.challenge.famous import PAR
from game.modes.challenge.medals import Medal, earned, next_goal

# How long to show an organism that has no last generation.
ENDLESS_SHOWING = 3000


def last_shown(verdict: Verdict) -> int:
    return ENDLESS_SHOWING if verdict.lifespan is None else verdict.lifespan


def medal_for(contest: Contest, verdict: Verdict) -> Medal | None:
    return None if verdict.lifespan is None else earned(contest.goals, verdict.lifespan)


def prize(contest: Contest, verdict: Verdict) -> str:
    if verdict.fate is Fate.GROWS:
        return "Growth trophy!"
    medal = medal_for(contest, verdict)
    if medal is Medal.PAR:
        return "You made par!" if verdict.lifespan == PAR[contest.cells] else "You beat par!"
    return f"{medal.value.capitalize()} medal!" if medal else "No medal this time."


def advice(contest: Contest, verdict: Verdict) -> str:
    """What to try for next, if anything."""
    if verdict.lifespan is None:
        return verdict.reason
    if not contest.goals:
        return "It takes three cells to make a new one."
    if verdict.fate is Fate.DIES and verdict.lifespan <= 2 and contest.cells > 3:
        return "Keep your cells close together: scattered ones die in two generations."
    if medal := next_goal(contest.goals, verdict.lifespan):
        return f"{medal.value.capitalize()} takes {counted(contest.goals[medal], 'generation')}."
    return ""
