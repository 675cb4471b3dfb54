from datetime import date, timedelta

import pytest

from game.base.errors import InputError
from game.judge.judge import judge
from game.judge.verdict import Fate
from game.modes.challenge.contest import (
    Contest,
    Medal,
    Placement,
    earned,
    goals,
    parse_cell,
    parse_cell_count,
)
from game.modes.challenge.daily import FREE_CELLS, daily_contest
from game.modes.challenge.organism import COUNTS, FAMOUS, PAR, SIDE, famous_name, famous_shapes, pattern_of
from tests.judge.shapes import LIFESPANS, cells
from tests.kernels import need_core


def organism(rle):
    return frozenset(cells(rle).moved(1, 1).points())


@pytest.mark.parametrize("text", ["8 7", "8,7", " 8 , 7 ", "(8, 7)", "8\t7", "x=8 y=7", "08;07", "８，７"])
def test_coordinates_as_people_type_them(text):
    assert parse_cell(text) == (8, 7)


@pytest.mark.parametrize("text", ["", "8", "8 7 6", "8.5 7", "eight seven", "9" * 5000 + " 1"])
def test_what_is_no_place_is_explained(text):
    with pytest.raises(InputError, match="two whole numbers from 1 to 15"):
        parse_cell(text)


@pytest.mark.parametrize("text", ["0", "15", "-3", "five", "5.5"])
def test_the_number_of_cells_is_under_15(text):
    with pytest.raises(InputError, match="1 to 14"):
        parse_cell_count(text)


def test_a_placement_refuses_with_the_cause():
    placement = Placement(Contest(2, frozenset({(1, 1)})))
    for cell, cause in (((0, 3), "outside"), ((3, 16), "outside"), ((1, 1), "already")):
        with pytest.raises(InputError, match=cause):
            placement.add(cell)
    with pytest.raises(InputError, match="fixed"):
        placement.click((1, 1))
    placement.add((15, 15))
    with pytest.raises(InputError, match="All your cells"):
        placement.add((2, 2))
    assert placement.cells == {(1, 1), (15, 15)}


def test_par_is_the_best_in_the_table_of_lifespans():
    best = {int(row["cells"]): int(row["lifespan"]) for row in LIFESPANS if row["par"] == "par"}
    assert {count: par for count, par in PAR.items() if count < 14} == best


def test_par_for_14_can_be_made():
    need_core()
    padded = organism(FAMOUS["Lidka predecessor"]) | {(SIDE, SIDE)}
    assert (len(padded), judge(pattern_of(padded)).lifespan) == (14, PAR[14])
    assert famous_name(padded) == "Lidka predecessor"


def test_medals_rise_to_par():
    for count in COUNTS[2:]:
        steps = list(goals(count).values())
        assert steps == sorted(set(steps))
        assert earned(goals(count), PAR[count]) is Medal.PAR
    assert [earned(goals(9), lifespan) for lifespan in (49, 50, 300, 4999)] == [None, *list(Medal)[:3]]


def test_a_famous_pattern_is_known_in_any_orientation():
    acorn = organism(FAMOUS["acorn"])
    for _ in range(4):
        acorn = frozenset((16 - y, x) for x, y in acorn)
        assert famous_name(acorn) == famous_name(frozenset((y, x) for x, y in acorn)) == "acorn"
    assert famous_name(acorn - {min(acorn)}) is None
    assert set(famous_shapes().values()) == set(FAMOUS)


@pytest.mark.parametrize(
    ("name", "lifespan"),
    [
        ("century", 103),
        ("stairstep hexomino", 63),
        ("B-heptomino", 148),
        ("Herschel", 128),
        ("switch engine", 3911),
    ],
)
def test_famous_patterns_live_as_long_as_they_are_known_to(name, lifespan):
    assert judge(pattern_of(organism(FAMOUS[name]))).lifespan == lifespan


def test_the_daily_contest_is_the_same_for_everyone():
    assert sorted(daily_contest(date(2030, 1, 2)).fixed) == [
        (6, 7),
        (6, 8),
        (6, 9),
        (6, 10),
        (7, 6),
        (8, 6),
        (8, 10),
        (9, 7),
        (10, 6),
    ]


def test_each_day_has_its_own_cells_which_die_alone():
    contests = [daily_contest(date(2030, 1, 1) + timedelta(days)) for days in range(10)]
    assert len({contest.fixed for contest in contests}) == 10
    for contest in contests:
        assert contest.cells == len(contest.fixed) + FREE_CELLS < 15
        assert judge(pattern_of(contest.fixed)).fate is Fate.DIES
