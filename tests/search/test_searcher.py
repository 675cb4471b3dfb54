"""The C core against the judge, on patterns that are built to mislead it."""

import random
from collections import Counter

import numpy as np
import pytest

from game.base.jobs import Task
from game.judge.judge import judge
from game.life.cells import Cells
from game.life.geometry import Box
from game.life.pattern import Pattern
from game.life.rules.lifelike import LIFE
from game.native.searcher import IN_DOUBT, Searcher
from game.search.naming import Namer
from game.search.soups import Soups
from tests.judge.shapes import BLOCK, GLIDER, GUN, LWSS, R_PENTOMINO, SHUTTLE, cells

FIELD = Box(0, 0, 256, 200)
BLINKER = cells("3o!")
PULSAR = cells("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401")
TUMBLER = cells("xp14_j9d0d9j")
COPPERHEAD = cells("b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!")
EATER = cells("2o$obo$2bo$2b2o!")


def turned(shape, turns, flipped=False):
    picture = np.rot90(shape.window(shape.bounds), turns)
    return Cells.from_array(picture.T if flipped else picture)


def at(*placed):
    return Cells.from_points({point for shape, x, y in placed for point in shape.placed(x, y).points()})


def proved(searcher, start):
    """The core's census, once it is seen to be the judge's. None if the core is in doubt."""
    (settled,), shapes = searcher.run(start.window(FIELD)[None], Task())
    if settled == IN_DOUBT:
        assert shapes == []
        return None
    namer, verdict = Namer(LIFE), judge(Pattern(start))
    census = Counter(code for shape in shapes for code in namer.codes(shape) * shape.number)
    assert census == {count.object_type.apgcode: count.number for count in verdict.census}
    assert verdict.lifespan <= settled
    return census


@pytest.fixture(scope="module")
def searcher(kernel):
    return Searcher(LIFE, kernel)


@pytest.mark.parametrize(
    ("start", "census"),
    [
        (at(), {}),
        (at((BLOCK, 0, 0), (BLOCK, 3, 0)), {"xs4_33": 2}),
        (cells("2o$2o2$4o$o2bo!"), {"xs10_32qr": 1}),
        (at((cells("2o$2o2$4o$o2bo!"), 0, 3), (BLOCK, 0, 0)), {"xs10_32qr": 1, "xs4_33": 1}),
        (at((cells("3o$bo!"), 9, 9)), {"xp2_7": 4}),
        (at((GLIDER, 0, 0), (GLIDER, 6, 0)), {"xq4_153": 2}),
        (at((SHUTTLE, 0, 0), (TUMBLER, 100, 100)), {"xp30_w33z8kqrqk8zzzw33": 1, "xp14_j9d0d9j": 1}),
        (at((COPPERHEAD, 50, 50), (BLOCK, 90, 90)), {"xq10_o5995ozes88sezw33": 1, "xs4_33": 1}),
    ],
    ids=[
        "nothing",
        "bi-block",
        "block on table",
        "and a block",
        "traffic light",
        "two gliders",
        "p30, p14",
        "c/10",
    ],
)
def test_objects_are_told_apart_as_the_judge_tells_them(searcher, start, census):
    assert proved(searcher, start.placed(0, 0) if start.population else start) == census


def test_a_glider_that_was_lifted_still_hits_what_lies_far_ahead(searcher):
    outcomes = [proved(searcher, at((GLIDER, 0, 0), (BLOCK, 180 + lane, 180))) for lane in range(-9, 10)]
    assert None not in outcomes
    assert outcomes[0] == outcomes[-1] == {"xq4_153": 1, "xs4_33": 1}
    assert {} in outcomes


def test_a_glider_that_an_eater_takes_late_has_a_long_life(searcher):
    starts = [at((GLIDER, 0, 0), (EATER, 180 + lane, 180), (PULSAR, 0, 100)) for lane in range(-2, 3)]
    assert any(
        "xq4_153" not in (census := proved(searcher, start)) and "xs7_178c" in census for start in starts
    )


def test_ships_that_meet_far_from_all_else_are_not_counted_as_gone(searcher):
    southwest = turned(GLIDER, -1)
    outcomes = [proved(searcher, at((GLIDER, 0, 0), (southwest, 250, row))) for row in range(16)]
    assert None not in outcomes
    assert outcomes[0] != outcomes[-1] == {"xq4_153": 2}


@pytest.mark.parametrize("start", [GUN, cells("6bo$4bob2o$4bobo$4bo$2bo$obo!")], ids=["gun", "switch engine"])
def test_growth_is_left_to_the_judge(searcher, start):
    assert proved(searcher, start.placed(0, 0)) is None
    assert proved(searcher, R_PENTOMINO.placed(0, 0))["xq4_153"] == 6


def test_random_traffic_among_obstacles(searcher):
    chance = random.Random(1970)
    parts = [GLIDER] * 6 + [LWSS] * 3 + [BLOCK, BLINKER, EATER, PULSAR, COPPERHEAD, R_PENTOMINO]

    def traffic():
        side = chance.choice([30, 80, 180])
        shapes = [
            turned(part, chance.randrange(4), chance.random() < 0.5) for part in chance.choices(parts, k=8)
        ]
        return at(*((shape, chance.randrange(side), chance.randrange(side)) for shape in shapes))

    outcomes = [proved(searcher, traffic()) for _ in range(60)]
    assert outcomes.count(None) <= 2


def test_a_searcher_that_runs_out_of_room_for_shapes_forgets_them_and_goes_on(searcher):
    # Each is another zigzag of 18 blocks that lie close together.
    soups, rows = np.zeros((4000, 5, 54), np.uint8), np.random.default_rng(7).random((4000, 18)) < 0.5
    for x in (0, 1):
        for y in (0, 1):
            soups[:, y, x::3], soups[:, y + 3, x::3] = rows, ~rows
    settled, shapes = searcher.run(soups, Task())
    assert IN_DOUBT not in settled
    assert {shape.rows for shape in shapes} == {b"\3\0\0\0\0\0\0\0" * 2}
    assert len(shapes) > 1
    assert sum(shape.number for shape in shapes) == rows.size


def test_nearly_every_soup_is_proved_without_the_judge(searcher):
    settled, _ = searcher.run(Soups("quick").cells(range(1000)), Task())
    assert np.count_nonzero(settled == IN_DOUBT) <= 1
