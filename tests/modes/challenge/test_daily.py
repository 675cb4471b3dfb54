from datetime import date, timedelta

import pytest

from game.base.jobs import Task
from game.engines.options import EngineOptions
from game.modes.challenge.daily import Streak, against_par, daily_contest, daily_par, par_tries
from game.modes.challenge.organism import BOX

DAY = date(2030, 1, 2)


@pytest.mark.parametrize(
    "options",
    [EngineOptions(), EngineOptions("numpy"), EngineOptions(memory_mb=1)],
    ids=["auto", "numpy", "1 MB"],
)
def test_par_is_the_same_on_every_machine(options):
    assert daily_par(DAY, Task(), options) == 2332


def test_par_comes_from_tries_that_a_player_could_make():
    contest, tries = daily_contest(DAY), set(par_tries(DAY))
    assert len(tries) == 50
    for organism in tries:
        assert len(organism) == contest.cells
        assert contest.fixed < organism
        assert all(BOX.holds(*cell) for cell in organism)


def test_a_score_is_held_against_par():
    assert [against_par(1200, lifespan) for lifespan in (1199, 1200, 1201)] == [
        "Today's par is 1,200.",
        "You made today's par of 1,200!",
        "You beat today's par of 1,200!",
    ]


@pytest.mark.parametrize(
    ("days_ago", "words"),
    [
        ((), "Streak: 0 days"),
        ((0, 1, 2), "Streak: 3 days"),
        ((1, 2), "Streak: 2 days"),
        ((2, 3), "Streak: 0 days (best 2)"),
        ((0, 2, 3, 4), "Streak: 1 day (best 3)"),
        ((-2, -1, 0), "Streak: 1 day"),
    ],
    ids=["never", "over New Year", "today still open", "lapsed", "begun again", "clock set back"],
)
def test_a_streak_is_days_in_a_row(days_ago, words):
    assert Streak.of({DAY - timedelta(ago) for ago in days_ago}, DAY).words == words
