"""Lanes are worked out by geometry, so each claim of theirs is checked by really flying the gliders."""

from collections import defaultdict
from itertools import product

import pytest

from game.modes.puzzles.lanes import beams, crossings
from game.modes.puzzles.pieces import GLIDER, LIFE_PIECES, Placed, box_around
from tests import oracle
from tests.levels import level_of

PIECES = {piece.name: piece for piece in LIFE_PIECES}
OPEN = level_of("goal: Fly.\nboard: 96 x 60\ntray: glider\ngenerations: 9\nempty: all")
WAYS = list(product(range(4), (False, True)))


def traced(*layout):
    return beams(OPEN, layout)


def glider_on(lane, generation):
    """The cells of the glider that the lane promises in that generation."""
    steps = (generation - lane.generation) / 4
    x, y = round(lane.x + steps * lane.dx), round(lane.y + steps * lane.dy)
    for pose, dx, dy in product(GLIDER.poses, range(-2, 3), range(-2, 3)):
        own = (placed := pose.at((x + dx, y + dy))).sends
        ahead = (-own.generation) / 4
        here = own.x + ahead * own.dx, own.y + ahead * own.dy, own.dx, own.dy
        if here == (lane.x + steps * lane.dx, lane.y + steps * lane.dy, lane.dx, lane.dy):
            return placed
    raise AssertionError(f"No glider flies along {lane}")


@pytest.mark.parametrize(("turns", "flipped"), WAYS)
@pytest.mark.parametrize(("name", "phase"), [("glider", 0), ("glider", 3), ("gun", 0), ("gun", 17)])
def test_a_glider_is_where_its_lane_says(name, phase, turns, flipped):
    placed = Placed(PIECES[name], 40, 30, turns, flipped, phase)
    assert glider_on(placed.sends, 61).cells <= oracle.run(placed.cells, 61)


@pytest.mark.parametrize(("turns", "flipped"), WAYS)
@pytest.mark.parametrize("name", ["eater", "reflector"])
def test_a_glider_on_a_mouths_lane_is_eaten_or_turned(name, turns, flipped):
    machine = Placed(PIECES[name], 40, 30, turns, flipped)
    glider = glider_on(machine.takes, -80)
    arriving, *leaving = traced(machine, glider)
    assert arriving.catcher == machine
    turned = set().union(*(glider_on(beam.lane, 150).cells for beam in leaving))
    assert oracle.run(machine.cells | glider.cells, 150) == machine.cells | turned
    assert len(leaving) == (name == "reflector")
    assert traced(machine, glider.at((glider.x + 1, glider.y)))[0].catcher is None


def test_crossings_with_the_same_label_end_alike():
    first, ends = Placed(GLIDER, 30, 10), defaultdict(list)
    for x, y, flipped, phase in product(range(44, 47), (9, 10), (False, True), range(4)):
        second = Placed(GLIDER, x, y, 1, flipped, phase)
        (crossing,) = crossings(OPEN, traced(first, second))
        arrival = round(4 * (crossing.x - first.sends.x))
        ends[crossing.late, crossing.round].append(len(oracle.run(first.cells | second.cells, arrival + 20)))
    assert all(len(set(populations)) == 1 for populations in ends.values())
    assert max(map(len, ends.values())) > 1
    assert any(ends[late, True][:1] != ends[late, False][:1] for late in range(4))


def test_each_phase_brings_a_glider_one_generation_sooner():
    first = Placed(GLIDER, 30, 10)
    seconds = (Placed(GLIDER, 44, 10, 1, phase=phase) for phase in range(4))
    late = [next(crossings(OPEN, traced(first, second))).late for second in seconds]
    assert [late[0] - each for each in late] == [0, 1, 2, 3]


def test_a_crossing_is_said_to_cancel_just_if_nothing_is_left():
    first, cancelling = Placed(GLIDER, 30, 10), 0
    for step, aside, phase in product(range(-4, 5), (0, 1), range(4)):
        second = Placed(GLIDER, 50 + step + aside, 10 - step, 1, phase=phase)
        (crossing,) = crossings(OPEN, traced(first, second))
        left = oracle.run(first.cells | second.cells, 120)
        assert crossing.cancels == (not left), crossing
        assert not crossing.builds or (len(left), box_around(left).area) == (4, 4)
        cancelling += crossing.cancels
    assert cancelling > 10
