"""Each rule family in each topology, against a plain oracle and against bgolly."""

import random

import numpy as np
import pytest

from game.base.errors import InputError
from game.engines.choose import make_world
from game.engines.options import EngineOptions
from game.life.cells import NO_CELLS, Cells, Edit
from game.life.geometry import Box
from game.life.matrix import INFINITE, Matrix
from game.life.pattern import Pattern
from game.life.rules.birth_survival import letters
from game.life.rules.notation import parse_rule_and_matrix
from tests import golly
from tests import rule_oracles as oracles

SUFFIXES = [
    "", ":P11,8", ":P9,0", ":P0,7", ":T11,8", ":T0,7", ":T8,0", ":T11+3,8", ":T10-4,7", ":T9,8+1", ":T9,8-5",
    ":K10*,7", ":K9,8*", ":K10*+1,7", ":K9,8*+1", ":K9*,7", ":C11,8", ":S9", ":S8", ":T2,3",
]  # fmt: skip
WIDE_SUFFIXES = [":T150+70,131", ":T129,140-3", ":K130*+1,67", ":K70,129*", ":C130,70", ":S131", ":T0,66"]
FAMILIES = [
    "B36/S23", "B2/S34H", "B13/S012V", "B2-a3/S12c4-w", "B013/S23", "B0123478/S34678", "B01/S2V", "B02/S16H",
    "345/2/4", "2-a3/2ei3/5", "34/2/4H", "LifeHistory", "W30", "W110",
]  # fmt: skip
engines = pytest.mark.parametrize("engine", ["numpy", "auto"])


def world_of(text, cells, engine="numpy", generation=0):
    rule, matrix = parse_rule_and_matrix(text)
    return make_world(Pattern(cells, rule, matrix or INFINITE, generation), EngineOptions(engine))


def soup_for(text, seed, side=9):
    rule, matrix = parse_rule_and_matrix(text)
    matrix = matrix or INFINITE
    return oracles.soup(Box.centered(matrix.width or side, matrix.height or side), seed, rule.states)


def assert_as_oracle(text, decide, seed, generations=4, reach=1):
    start = soup_for(text, seed)
    world = world_of(text, oracles.as_cells(start)).advanced(generations)
    assert oracles.as_dict(world.cells()) == oracles.run(start, generations, world.matrix, decide, reach), (
        text
    )


def assert_as_bgolly(text, seed, generations, engine="numpy", side=9):
    world = world_of(text, oracles.as_cells(soup_for(text, seed, side)), engine)
    box = world.cells().bounds
    marks = "bo" if world.rule.states == 2 else ".ABCDEFG"
    rows = "$\n".join("".join(marks[state] for state in row) for row in world.window(box))
    rle = f"#CXRLE Pos={box.left},{box.top}\nx = {box.width}, y = {box.height}, rule = {text}\n{rows}!\n"
    assert world.advanced(generations).cells().placed(0, 0) == golly.run_text(rle, generations), text


def digits(counts):
    return "".join(map(str, counts))


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_counting_rules_match_the_oracle(suffix):
    chance = random.Random(suffix)
    for letter, neighbors in oracles.NEIGHBORS.items():
        counts = range(len(neighbors) + 1)
        birth, survival, states = (
            chance.sample(counts[1:4], 2),
            chance.sample(counts, 3),
            chance.randint(2, 5),
        )
        text = f"B{digits(birth)}/S{digits(survival)}/C{states}{letter}{suffix}"
        assert_as_oracle(text, oracles.counting(birth, survival, neighbors, states), text)


@pytest.mark.parametrize("suffix", SUFFIXES[::3])
def test_life_history_matches_the_oracle(suffix):
    assert_as_oracle(f"LifeHistory{suffix}", oracles.life_history, 1, generations=6)


def test_life_history_counts_only_odd_states():
    world = world_of("LifeHistory", Cells.from_array([[2, 1, 3, 5, 4, 6]]).edited(Edit(write=far_marks())))
    assert (world.population, world.bounds) == (3, Box(1, 0, 3, 1))
    assert world.cells().population == 8


def far_marks():
    return Cells.from_points([(500, 500), (-500, 3)], 2)


@pytest.mark.parametrize("suffix", ["", ":P13,11", ":T13,11", ":T12+5,9", ":T0,8", ":T3,4"])
@pytest.mark.parametrize("outline", "MNC")
def test_larger_than_life_matches_the_oracle(outline, suffix):
    chance = random.Random(outline + suffix)
    radius, middle, states = chance.randint(2, 4), chance.randint(0, 1), chance.randint(2, 4)
    near = range(-radius, radius + 1)
    distance = {"M": lambda x, y: 0, "N": lambda x, y: abs(x) + abs(y), "C": np.hypot}[outline]
    places = [(x, y) for x in near for y in near if distance(x, y) < radius + 0.5 and (middle or x or y)]
    low, high = len(places) // 5, len(places) // 2
    text = f"R{radius},C{states},M{middle},S{low - 1}..{high},B{low}..{high - 2},N{outline}{suffix}"
    decide = oracles.counting(range(low, high - 1), range(low - 1, high + 1), places, states)
    assert_as_oracle(text, decide, text, generations=2, reach=radius)


@engines
@pytest.mark.parametrize("survival", [(2, 3), (3, 4, 8)])
def test_b0_steps_the_difference_from_the_background(survival, engine):
    box = Box.centered(8, 8)
    start = oracles.soup(box, 2)
    everywhere = {(x, y) for x in range(-4, 4) for y in range(-4, 4)}
    background = 8 in survival
    truth = everywhere - set(start) if background else set(start)
    world = world_of(f"B013/S{digits(survival)}:T8,8", oracles.as_cells(start), engine)
    for _ in range(5):
        count = {(x, y): sum(((x + a + 4) % 8 - 4, (y + b + 4) % 8 - 4) in truth for a, b in oracles.RING)
                 for x, y in everywhere}  # fmt: skip
        truth = {cell for cell in everywhere if count[cell] in (survival if cell in truth else (0, 1, 3))}
        background = 8 in survival or not background
        world = world.advanced(1)
        assert world.cells().points() == (everywhere - truth if background else truth)


@engines
@pytest.mark.parametrize("suffix", SUFFIXES[:-1] + WIDE_SUFFIXES)
def test_topologies_match_bgolly(suffix, engine):
    for rule in ("B36/S23", "B2-a3/S12c4-w", "345/2/4"):
        assert_as_bgolly(rule + suffix, suffix, 9, engine)


@engines
@pytest.mark.parametrize("rule", FAMILIES)
def test_rule_families_match_bgolly(rule, engine):
    for suffix in ("", ":P20,17", ":T20,17"):
        assert_as_bgolly(rule + suffix, rule, 21, engine)


def test_every_letter_of_every_count_matches_bgolly():
    for count in range(1, 8):
        # Each letter is a different choice of four rules, so no two letters can be swapped unnoticed.
        for bit in range(4):
            chosen = "".join(mark for n, mark in enumerate(sorted(letters(count)), 1) if n >> bit & 1)
            if chosen:
                assert_as_bgolly(f"B{count}{chosen}/S{count}-{chosen}", count, 1, side=70)


@pytest.mark.parametrize(
    "rule",
    [
        "R5,C0,M1,S34..58,B34..45,NM",
        "R7,C4,M0,S20..60,B25..40,NN:T90,70",
        "R9,C0,M1,S80..140,B80..110,NC:P70,90",
        "R20,C0,M1,S300..700,B320..600,NC",
        "R2,C3,M0,S3..8,B0..4,NM:T80,70",
        "R2,C0,M1,S3..8,B0..1,NN:P80,70",
    ],
)
def test_larger_than_life_matches_bgolly(rule):
    assert_as_bgolly(rule, 3, 7, side=60)


@pytest.mark.parametrize("length", [86, 22, 6])
def test_map_rules_match_bgolly(length):
    chance = random.Random(length)
    outcomes = "".join(chance.choices("ABCDEFGHghijklmn0189+", k=length - 2))
    assert_as_bgolly(f"MAPF{outcomes}A/4", 4, 5)
    assert_as_bgolly(f"MAPF{outcomes}A/2", 4, 5)
    # With no count of states, Golly 3.3 swaps two pairs of hexagonal neighbors; with one, it does not.
    if length != 22:
        assert_as_bgolly(f"MAPF{outcomes}A", 4, 5)
        assert_as_bgolly(f"MAPn{outcomes}A", 4, 5)


@pytest.mark.parametrize("wrap", [False, True])
def test_every_wolfram_rule_draws_its_history(wrap):
    chance = random.Random(5)
    for number in range(256):
        row = [chance.randint(0, 1) for _ in range(11)]
        world = world_of(f"W{number}:{'PT'[wrap]}11,0", Cells.from_array([row], -5, 0))
        expected = oracles.wolfram_rows(number, row, 9, wrap)
        assert world.advanced(9).cells() == Cells.from_array(expected, -5, 0), number


@pytest.mark.parametrize("suffix", ["", ":T40,0", ":P40,0", ":P0,90", ":P40,300", ":T0,90", ":K40*,90"])
@pytest.mark.parametrize("picture", ["*.**", "* . . . ....*", "*" + "." * 9 + "*"])
def test_a_long_history_matches_bgolly(picture, suffix):
    for rule in ("W30", "W110", "W2", "W32"):
        cells = Cells.from_picture(picture)
        rle = "$".join(picture.split()).replace("*", "o").replace(".", "b")
        expected = golly.run_text(f"#CXRLE Pos=0,0\nx = 1, y = 1, rule = {rule}{suffix}\n{rle}!", 141)
        world = world_of(rule + suffix, cells).advanced(70).advanced(68).advanced(3)
        assert (world.generation, world.cells().placed(0, 0)) == (141, expected), rule


@engines
@pytest.mark.parametrize("number", [1, 7, 19, 45, 73])
@pytest.mark.parametrize("row", [[0] * 5, [1] * 5, [0, 0, 1, 0, 0]], ids=digits)
def test_an_odd_rule_resumes_from_its_cells_alone(number, row, engine):
    text = f"W{number}:T5,0"
    world = start = world_of(text, Cells.from_array([row], -2, 0), engine)
    for generation in range(1, 8):
        world = world_of(text, world.advanced(1).cells(), engine, generation)
        assert world.cells() == Cells.from_array(oracles.wolfram_rows(number, row, generation, True), -2, 0)
    assert world.advanced(150).cells() == start.advanced(157).cells()


def test_an_odd_rule_ends_at_the_bottom_of_its_matrix():
    world = world_of("W255:P6,8", NO_CELLS).advanced(2**40)
    assert (world.generation, world.bounds) == (2**40, Box(-3, 1, 6, 3))


@engines
@pytest.mark.parametrize("text", ["W31", "R2,C0,M0,S3..5,B0..4,NM"])
def test_rules_that_fill_space_refuse_the_infinite_matrix(text, engine):
    with pytest.raises(InputError, match="bounded"):
        world_of(text, NO_CELLS, engine)
    rule, _ = parse_rule_and_matrix(text)
    assert make_world(Pattern(NO_CELLS, rule, Matrix(9, 9)), EngineOptions(engine)).advanced(1).population
