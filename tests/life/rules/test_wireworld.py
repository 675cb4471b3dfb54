from itertools import product

import numpy as np
import pytest

from game.engines.choose import make_world
from game.life.cells import Cells
from game.life.geometry import Box
from game.life.matrix import INFINITE
from game.life.pattern import Pattern
from game.life.rules.notation import parse_rule, parse_rule_and_matrix
from game.life.rules.wireworld import CIRCUITS, HEAD
from tests import rule_oracles as oracles

RULE = parse_rule("WireWorld")


def test_every_neighborhood_steps_as_the_definition_says():
    blocks = np.array(list(product(range(4), repeat=9)), np.uint8).reshape(-1, 3, 3)
    expected = [oracles.wireworld(lambda x, y, rows=rows: rows[y + 1][x + 1]) for rows in blocks.tolist()]
    assert RULE.step(blocks, 0).ravel().tolist() == expected


@pytest.mark.parametrize("suffix", ["", ":P21,17", ":T21,17", ":T21+4,17", ":K21*,17", ":C21,17", ":S17"])
def test_soups_match_the_oracle(suffix):
    matrix = parse_rule_and_matrix("WireWorld" + suffix)[1] or INFINITE
    start = oracles.soup(matrix.box or Box.centered(21, 17), seed=len(suffix), states=4, share=0.6)
    expected = oracles.run(start, 12, matrix, oracles.wireworld)
    assert HEAD in expected.values()
    world = make_world(Pattern(oracles.as_cells(start), RULE, matrix)).advanced(12)
    assert (oracles.as_dict(world.cells()), world.population) == (expected, len(start))


def test_the_start_has_working_diodes_and_an_xor_gate():
    world, frames = make_world(Pattern(Cells.from_picture(CIRCUITS), RULE)), []
    for _ in range(200):
        frames.append(world.window(Box(0, 0, 100, 30)))
        world = world.advanced(1)

    def pulses(x, y, delay=0):
        return {time + delay for time in range(200 - delay) if frames[time][y, x] == HEAD}

    assert pulses(70, 1) == pulses(50, 1, delay=20) != set()
    assert pulses(50, 7)
    assert not pulses(70, 7)
    upper, lower = pulses(38, 17, delay=6), pulses(38, 23, delay=6)
    assert upper & lower
    assert pulses(44, 20) == upper ^ lower
