import random
from itertools import product

import pytest

from game.base.errors import InputError, WorkError
from game.base.jobs import Task
from game.engines.choose import make_world
from game.engines.options import EngineOptions
from game.formats.reading import read_pattern
from game.life.cells import Cells, Edit
from game.life.cube import cube_matrix, plane_box
from game.life.pattern import Pattern
from game.life.rules.notation import parse_rule
from tests.cubes import GLIDERS, cells_at, cube, places_of, stepped

RULES = {
    "4555": ({4, 5}, {5}),
    "5766": ({5, 6, 7}, {6}),
    "3D0,2,9..26/1,5..7,26": ({0, 2, *range(9, 27)}, {1, 5, 6, 7, 26}),
    "3D/4": (set(), {4}),
    "3D0..2,6/1,3F": ({0, 1, 2, 6}, {1, 3}, (1,)),
    "3D3,4/3E": ({3, 4}, {3}, (2,)),
    "3D1..3/2C": ({1, 2, 3}, {2}, (3,)),
}


@pytest.mark.parametrize("side", [1, 2, 3, 8, 9])
@pytest.mark.parametrize("rule", RULES)
def test_it_agrees_with_the_oracle(rule, side):
    chance = random.Random(side)
    places = {at for at in product(range(side), repeat=3) if chance.random() < 0.22}
    world = make_world(cube(places, side, rule))
    for leap in (1, 1, 4):
        world = world.advanced(leap)
        for _ in range(leap):
            places = stepped(places, side, *RULES[rule])
        assert (places_of(world.pattern()), world.population) == (places, len(places))


def test_the_largest_cube_wraps_at_its_corner():
    chance = random.Random(1)
    places = {at for at in product((125, 126, 127, 0, 1, 2), repeat=3) if chance.random() < 0.3}
    after = stepped(stepped(places, 128, {4, 5}, {5}), 128, {4, 5}, {5})
    assert after
    assert places_of(make_world(cube(places, 128)).advanced(2).pattern()) == after


@pytest.mark.parametrize("rule", GLIDERS)
def test_a_glider_has_period_4_and_goes_round_in_48(rule):
    world = make_world(read_pattern(GLIDERS[rule].read_bytes()))
    start, seen = places_of(world.pattern()), [world.advanced(age) for age in range(1, 49)]
    assert {later.population for later in seen} == {10}
    assert places_of(seen[3].pattern()) == {(x + 1, y - 1, z) for x, y, z in start}
    assert [later.generation for later in seen if later.cells() == world.cells()] == [48]


def test_a_leap_skips_whole_periods_and_an_edit_forgets_them():
    world = make_world(read_pattern(GLIDERS["4555"].read_bytes()))
    far = world.advanced(48 * 10**5000 + 7)
    assert (far.generation, far.cells()) == (48 * 10**5000 + 7, world.advanced(7).cells())
    assert far.advanced(100).cells() == world.advanced(11).cells()
    assert far.edited(Edit(write=cells_at([(0, 0, 0)], 12))).advanced(48).cells() == far.cells()


def test_a_stopped_task_leaves_it_where_it_was():
    task = Task()
    task.stop()
    assert make_world(cube([(1, 1, 1)], 4)).advanced(9, task).generation == 0


def test_edits_stay_in_the_cube():
    world = make_world(cube([(1, 1, 1), (1, 1, 2)], 4))
    edited = world.edited(Edit(plane_box(4, 1), write=Cells.from_points([(50, 0)])))
    assert (places_of(edited.pattern()), world.population) == ({(1, 1, 2)}, 2)


def test_the_memory_cap_holds():
    with pytest.raises(WorkError, match="cap of 2 MB"):
        make_world(cube([], 128), EngineOptions("auto", 2)).advanced(1)


@pytest.mark.parametrize("rule", ["B3/S23", "W30", "R2,C2,S5-9,B7-8", "345/2/4"])
def test_a_flat_rule_is_refused_in_a_cube(rule):
    with pytest.raises(InputError, match="is for a flat matrix"):
        make_world(Pattern(cells_at([], 4), parse_rule(rule), cube_matrix(4)))


@pytest.mark.parametrize(
    ("typed", "notation"),
    [
        ("4555", "3D4,5/5"),
        ("Life 5766", "3D5..7/6"),
        ("(10, 21, 10, 21)", "3D10..21/10..21"),
        ("3d 7,5,6,9 / 4-5", "3D5..7,9/4,5"),
        ("3D0…6/1,3v", "3D0..6/1,3F"),
        ("3D/", "3D/"),
    ],
)
def test_rules_are_read_in_either_notation(typed, notation):
    assert parse_rule(typed).notation == notation == parse_rule(notation).notation


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("5455", "from 5 to 4 runs backward"),
        ("4505", "born with 0"),
        ("3D4,27/5", "at most 26 neighbors, not 27"),
        ("3D7/1F", "at most 6 neighbors"),
        ("3D4..999999999/5", "at most 26"),
        ("3D4.5/5", "neither a count nor a range"),
        ("3D4,5", "a slash"),
        ("3D3/3H", "hexahedral"),
        ("BusyBoxes", "Busy Boxes"),
    ],
)
def test_a_bad_rule_is_refused_with_its_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        parse_rule(typed)
