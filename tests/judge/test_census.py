import pytest

from game.base.jobs import Task
from game.engines.choose import make_world
from game.judge.apgcode import NAMES
from game.judge.census import census_now, object_at
from game.judge.judge import judge
from game.life.cells import Cells
from game.life.geometry import Box
from game.life.matrix import wrap_coordinates
from game.life.pattern import Pattern
from game.life.rules.notation import parse_rule_and_matrix
from tests.judge.circuits import CIRCUIT, wire_loop
from tests.judge.shapes import BLOCK, GLIDER, R_PENTOMINO, cells, together


def census(start, rule="B3/S23"):
    parsed, matrix = parse_rule_and_matrix(rule)
    return judge(Pattern(start, parsed, *([matrix] if matrix else []))).counts


@pytest.mark.parametrize("code", NAMES)
def test_every_named_object_is_recognized_when_turned(code):
    assert census(Cells.from_points((-y, x) for x, y in cells(code).points())) == {NAMES[code]: 1}


@pytest.mark.parametrize(
    ("rle", "expected"),
    [
        ("2ob2o$2ob2o!", {"block": 2}),
        ("2b3o2$o5bo$o5bo$o5bo2$2b3o!", {"blinker": 4}),
        ("2o$2o2$4o$o2bo!", {"block on table": 1}),
        ("2o$2o2$2o$2o2$4o$o2bo!", {"block": 1, "block on table": 1}),
        ("2o$o2bo$2b2o!", {"aircraft carrier": 1}),
        ("bo$2bo$3o3$5bo$6bo$4b3o!", {"glider": 2}),
        ("2o$o$bo$2bo$3bo$2b2o!", {"xs8_31248c": 1}),
    ],
)
def test_objects_are_told_apart_as_hobbyists_do(rle, expected):
    assert census(cells(rle)) == expected


def test_an_object_across_a_seam_counts_once():
    corners = Cells.from_points([(-10, -10), (9, -10), (-10, 9), (9, 9)])
    assert census(together(corners, BLOCK), "B3/S23:T20,20") == {"block": 2}


@pytest.mark.parametrize(
    "grid", ["T20+3,20", "T20,20+3", "K20*,20", "K20,20*", "K20*+1,20", "K20,20*+1", "C20,20", "S20"]
)
def test_a_loaf_across_each_kind_of_seam(grid):
    rule, matrix = parse_rule_and_matrix(f"B3/S23:{grid}")
    for place in ((-11, 2), (2, -11), (7, -5), (-5, 7)):
        xs, ys, _ = cells("b2o$o2bo$bobo$2bo!").moved(*place).coordinates()
        assert judge(
            Pattern(Cells.from_coordinates(*wrap_coordinates(matrix, xs, ys)), rule, matrix)
        ).counts == {"loaf": 1}


def test_a_band_around_a_torus_is_oversized():
    band = Cells.from_points((x, y) for x in range(-4, 4) for y in range(-4, 4, 2))
    assert census(band, "B3/S23:T8,8") == {"ov_s32": 1}


def test_pointing_names_an_object_while_chaos_goes_on():
    world = make_world(
        Pattern(together(R_PENTOMINO, GLIDER.moved(40, 0), cells("2ob2o$2ob2o!").moved(-30, 0)))
    )
    assert object_at(world, (41, 2)).object_type.name == "glider"
    assert object_at(world, (-26, 1)).box == Box(-27, 0, 2, 2)
    assert object_at(world, (1, 1)) is None
    assert object_at(world, (20, 20)) is None


def test_a_circuit_has_no_census_and_says_so():
    world = make_world(Pattern(wire_loop(5), CIRCUIT))
    assert census_now(world, Task()) == ((), 0, "Only Generations and two-state rules have a census.")
    assert object_at(world, (1, 0)) is None
