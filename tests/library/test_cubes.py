import numpy as np
import pytest

from game.engines.choose import make_world
from game.judge.judge import judge
from game.library.cubes import LASTING_SEEDS, OSCILLATORS, RULES, SIDES, STARTS, block_of
from game.life.cube import centered_in, cube_matrix, stacked
from game.life.pattern import Pattern
from game.life.rules.notation import parse_rule

NAMED = {start.name: start for start in STARTS}


def pattern_of(name, side=0, seed=1):
    start = NAMED[name]
    return start.pattern(parse_rule(start.rule), side or start.side, seed)


@pytest.mark.parametrize("name", NAMED)
def test_a_start_fits_every_cube_that_it_is_offered_in(name):
    start = NAMED[name]
    assert start.rule in RULES
    assert start.smallest <= start.side
    for side in SIDES[SIDES.index(start.smallest) :]:
        assert bool(pattern_of(name, side).cells.population) == (name != "Draw it")


@pytest.mark.parametrize("runs", OSCILLATORS)
def test_an_oscillator_has_its_period(runs):
    verdict = judge(Pattern(stacked(centered_in(block_of(runs), 12)), parse_rule("4555"), cube_matrix(12)))
    assert (verdict.fate, verdict.lifespan, verdict.period) == ("oscillates", 0, OSCILLATORS[runs])


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("Glider", ("spaceship", 0, 4, 10)),
        ("Conway's glider", ("spaceship", 0, 4, 10)),
        ("Collision", ("oscillates", 30, 4, 10)),
        ("Conway's collision", ("oscillates", 22, 2, 6)),
        ("Oscillators", ("oscillates", 0, 4, 49)),
        ("Fleet", ("oscillates", 0, 96, 150)),
    ],
)
def test_a_start_does_what_it_says(name, wanted):
    verdict = judge(pattern_of(name))
    assert (verdict.fate, verdict.lifespan, verdict.period, verdict.population) == wanted


@pytest.mark.parametrize("side", [16, 20, 32])
def test_the_fleet_never_collides(side):
    world = make_world(pattern_of("Fleet", side))
    assert world.advanced(4).cells() != world.cells()
    assert world.advanced(4 * side).cells() == world.cells()


@pytest.mark.parametrize("name", ["Kaleidoscope", "Slow fire", "Storm"])
def test_a_lively_start_stays_lively(name):
    for seed in range(len(LASTING_SEEDS)):
        world = make_world(pattern_of(name, 24, seed)).advanced(200)
        assert np.count_nonzero(world.states != world.advanced(12).states) > 500
