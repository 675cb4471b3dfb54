from collections import Counter
from itertools import pairwise

import pytest

from game.base.jobs import Task
from game.judge.identity import identity_of
from game.judge.names import object_of
from game.library import catalog
from game.life.cells import Cells
from game.life.matrix import wrap_coordinates
from game.life.pattern import Pattern
from game.life.rules.notation import parse_rule_and_matrix
from tests import oracle
from tests.judge.shapes import GLIDER, R_PENTOMINO, cells

REPEATING = [*catalog.of_kind("Oscillators"), *catalog.of_kind("Ships"), catalog.named("Block")]


def measured(pattern):
    return identity_of(pattern, Task()).measures


def shape(points):
    left, top = min(x for x, _ in points), min(y for _, y in points)
    return frozenset((x - left, y - top) for x, y in points)


@pytest.mark.parametrize("classic", REPEATING, ids=lambda classic: classic.name)
def test_the_figures_agree_with_plain_sets(classic):
    start = classic.pattern.cells.points()
    frames = [start, oracle.step(start)]
    while shape(frames[-1]) != shape(start):
        frames.append(oracle.step(frames[-1]))
    period, measures = len(frames) - 1, measured(classic.pattern)
    flipped = [{(x * a, y * b) for x, y in start} for a in (1, -1) for b in (1, -1)]
    turns = {*map(shape, flipped), *(shape({(y, x) for x, y in each}) for each in flipped)}
    assert measures.mod == next(at for at in range(1, period + 1) if shape(frames[at]) in turns)
    assert measures.heat == sum(len(one ^ other) for one, other in pairwise(frames)) / period
    assert (measures.min_population, measures.max_population) == (
        min(map(len, frames)),
        max(map(len, frames)),
    )
    if frames[-1] != start:
        assert (measures.volatility, measures.period_map) == (None, None)
        return
    ever, always = set.union(*frames), set.intersection(*frames)
    assert measures.volatility == len(ever - always) / len(ever)
    lives = {cell: [cell in frame for frame in frames[:-1]] for cell in ever}
    expected = {
        cell: next(at for at in range(1, period + 1) if life[at:] + life[:at] == life)
        for cell, life in lives.items()
    }
    drawn, periods, counts = measures.period_map
    assert {(x, y): periods[state - 1] for x, y, state in zip(*drawn.coordinates(), strict=True)} == expected
    assert dict(zip(periods, counts, strict=True)) == Counter(expected.values())


@pytest.mark.parametrize(
    ("name", "heat"),
    [
        ("Blinker", 4),
        ("Toad", 8),
        ("Beacon", 2),
        ("Pulsar", 42.7),
        ("Pentadecathlon", 22.4),
        ("Figure eight", 16.5),
        ("Tumbler", 10.3),
        ("Queen bee shuttle", 17.9),
        ("Glider", 4),
        ("Lightweight spaceship", 11),
        ("Heavyweight spaceship", 19),
    ],
)
def test_the_heat_is_as_published(name, heat):
    assert round(measured(catalog.named(name).pattern).heat, 1) == heat


def test_a_seam_changes_nothing():
    rule, torus = parse_rule_and_matrix("B3/S23:T12,12")
    for start, expected in ((GLIDER, (2, 4, 5, 5)), (cells("2bo$obo$bobo$bo!"), (1, 8, 6, 6))):
        xs, ys, _ = start.moved(4, 4).coordinates()
        cut = Cells.from_coordinates(*wrap_coordinates(torus, xs, ys))
        assert measured(Pattern(cut, rule, torus))[1:5] == expected


def test_every_change_of_state_is_heat():
    # Two cells are born, two begin to fade, and two go out.
    assert measured(catalog.named("Brian's Brain ship").pattern)[1:5] == (1, 6, 4, 4)


def test_on_hexagons_it_may_turn_by_a_third():
    rule = parse_rule_and_matrix("B2o3m56/S2om4oH")[0]
    measures = measured(Pattern(object_of("xp30_3d3", rule).phases[0], rule))
    first, later = (measures.phases[at].points() for at in (0, 10))
    assert shape(later) in (shape({(-y, x - y) for x, y in first}), shape({(y - x, -x) for x, y in first}))
    assert measures.mod == 10


def test_ash_with_ships_has_no_figures():
    assert measured(Pattern(R_PENTOMINO)) is None
