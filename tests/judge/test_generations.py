"""The judge under Generations rules, against dictionaries of cells that are stepped one by one."""

import pytest

from game.base.jobs import Task
from game.engines.choose import make_world
from game.formats.reading import read_pattern
from game.judge.apgcode import symmetries
from game.judge.census import census_now, object_at
from game.judge.judge import judge
from game.judge.names import object_of
from game.judge.verdict import Fate, Limits, counts_of
from game.life.geometry import Box
from game.life.matrix import INFINITE
from game.life.pattern import Pattern
from game.life.rules.notation import parse_rule_and_matrix
from tests import rule_oracles as oracle

LIMITS = Limits(generations=2400, population=400)


def pattern_of(rle, rule):
    return read_pattern(f"x = 0, y = 0, rule = {rule}\n{rle}".encode())


def deciding(rule):
    survival, birth, states = rule.notation.split("/")
    return oracle.counting(set(map(int, birth)), set(map(int, survival)), states=int(states))


def soups(notation, count, side):
    rule, matrix = parse_rule_and_matrix(notation)
    starts = (oracle.soup(Box.centered(side, side), seed, rule.states) for seed in range(count))
    return [Pattern(oracle.as_cells(start), rule, matrix or INFINITE) for start in starts]


def history(pattern, generations):
    past, decide = [oracle.as_dict(pattern.cells)], deciding(pattern.rule)
    for _ in range(generations):
        past.append(oracle.run(past[-1], 1, pattern.matrix, decide))
    return past


@pytest.mark.parametrize(
    "rule", ["345/2/4:P8,8", "/2/3:P7,9", "23/3/3:T9,9", "345/3/6:K8*,8", "23/34/5:P9,9"]
)
def test_a_bounded_matrix_agrees_with_remembering_everything(rule):
    for pattern in soups(rule, 6, 7):
        verdict = judge(pattern)
        past = history(pattern, verdict.lifespan + 2 * (verdict.period or 1))
        assert len(past[verdict.lifespan]) == verdict.population
        if verdict.fate in (Fate.DIES, Fate.STILL, Fate.OSCILLATES):
            again = next(at for at, cells in enumerate(past) if cells in past[:at])
            first = past.index(past[again])
            assert (verdict.lifespan, verdict.period or 1) == (first, again - first)
        else:
            assert verdict.fate is Fate.SPACESHIP
            assert len(past[-1]) == verdict.population


def bodies(cells):
    """Groups of cells that are within eight of each other."""
    left = set(cells)
    while left:
        body, edge = {}, [left.pop()]
        while edge:
            x, y = place = edge.pop()
            body[place] = cells[place]
            edge += (near := {(a, b) for a, b in left if abs(a - x) <= 8 and abs(b - y) <= 8})
            left -= near
        yield body


def run_backward(body, decide, generations):
    """What a body that repeats by itself was, in each of so many generations before."""
    phases = [body]
    while True:
        later = oracle.run(phases[-1], 1, INFINITE, decide)
        dx, dy = (new - old for new, old in zip(min(later), min(body), strict=True))
        if later == {(x + dx, y + dy): state for (x, y), state in body.items()}:
            break
        phases.append(later)
        assert len(phases) < 100
    for back in range(generations + 1):
        laps, phase = divmod(-back, len(phases))
        yield {(x + laps * dx, y + laps * dy): state for (x, y), state in phases[phase].items()}


@pytest.mark.parametrize(("rule", "count", "side"), [("/2/3", 24, 4), ("345/2/4", 24, 4), ("12/34/3", 8, 6)])
def test_a_lifespan_in_open_space_agrees_with_running_the_ash_backward(rule, count, side):
    fates = set()
    for pattern in soups(rule, count, side):
        verdict = judge(pattern, limits=LIMITS)
        if verdict.lifespan is not None and verdict.lifespan < 60:
            last = verdict.lifespan + 30
            past = history(pattern, last)
            told = [{} for _ in past]
            for body in bodies(past[-1]):
                for back, cells in enumerate(run_backward(body, deciding(pattern.rule), last)):
                    told[last - back] |= cells
            wrong = [at for at in range(last) if told[at] != past[at]]
            assert verdict.lifespan == max(wrong, default=-1) + 1
            assert verdict.population == len(past[verdict.lifespan])
            fates.add(verdict.fate)
    assert len(fates) > 1


@pytest.mark.parametrize(
    ("rule", "rle", "code"),
    [
        # As lifelib, which Catagolue is built on, spells them.
        ("/2/3", "2A$2B!", "xq1_03_3"),
        ("345/2/4", "2A$2B$2C!", "xq1_11_66_22"),
        ("345/2/6", "2A$2B$2C$2D$2E!", "xq1_11_uu_aa_66"),
        ("345/2/4", ".A$3A$.A!", "xs5_272"),
    ],
)
def test_an_apgcode_has_layers_as_on_catagolue(rule, rle, code):
    pattern = pattern_of(rle, rule)
    assert judge(pattern).counts == {code: 1}
    assert object_of(code, pattern.rule).apgcode == code


def test_ships_that_fly_apart_are_counted_and_pointed_at():
    pattern = pattern_of("2A$2B5$2B$2A!", "/2/3")
    verdict, world = judge(pattern), make_world(pattern)
    assert (verdict.fate, verdict.lifespan, verdict.counts) == (Fate.SETTLES, 0, {"xq1_03_3": 2})
    assert counts_of(census_now(world, Task()).census) == verdict.counts
    assert object_at(world, world.bounds[:2]).object_type.name == "brian's brain ship"


def test_a_ship_is_one_object_across_the_seam_of_a_torus():
    rule, matrix = parse_rule_and_matrix("/2/3:T12,12")
    cells = oracle.as_cells({(-6, 0): 1, (5, 0): 1, (-6, 1): 2, (5, 1): 2})
    verdict = judge(Pattern(cells, rule, matrix))
    assert (verdict.speed, verdict.direction, verdict.counts) == ("c", "north", {"xq1_03_3": 1})


def test_a_hexagonal_rule_is_turned_only_as_hexagons_allow():
    assert len(symmetries(parse_rule_and_matrix("34/2/4H")[0])) == 4
