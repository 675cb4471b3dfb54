"""What the tests of every engine share: soups, checks, and two rules whose extra states do not fade."""

import numpy as np

from game.engines.choose import make_world
from game.engines.options import EngineOptions
from game.life.cells import Cells
from game.life.rules.lifelike import LIFE
from game.life.rules.rule import ALIVE, DEAD, Rule, State, Tint

HEAD, TAIL, WIRE = 1, 2, 3
ROCK = 2


class Wires(Rule):
    """Like WireWorld: no cell is ever born, and none dies."""

    notation = "Wires"
    legend = (DEAD, State("head", Tint.WHITE), State("tail", Tint.GRAY), State("wire", Tint.YELLOW))

    def step(self, blocks, generation):
        around = np.lib.stride_tricks.sliding_window_view(blocks == HEAD, (3, 3), (-2, -1))
        middle, heads = blocks[..., 1:-1, 1:-1], around.sum(axis=(-2, -1))
        stepped = np.array([0, TAIL, WIRE, WIRE], np.uint8)[middle]
        stepped[(middle == WIRE) & (heads >= 1) & (heads <= 2)] = HEAD
        return stepped


class Rocks(Rule):
    """Life among rocks, which are not alive and never change."""

    notation = "Rocks"
    legend = (DEAD, ALIVE, State("rock", Tint.GRAY, alive=False))

    def living(self, states):
        return states & 1

    def step(self, blocks, generation):
        return np.where(blocks[..., 1:-1, 1:-1] == ROCK, np.uint8(ROCK), LIFE.step(blocks & 1, generation))


def numpy_world(pattern, memory_mb):
    return make_world(pattern, EngineOptions("numpy", memory_mb))


def soup(box, seed, share=0.4, states=2):
    """Of its cells, about half have state 1 and a quarter the last state."""
    chance, shape = np.random.default_rng(seed), (box.height, box.width)
    filled = chance.random(shape) < share
    chosen = np.choose(chance.integers(0, 4, shape), [1, 1, states - 1, chance.integers(1, states, shape)])
    return Cells.from_array((filled * chosen).astype(np.uint8), box.left, box.top)


def assert_holds(world, points):
    assert_has(world, Cells.from_points(points))


def assert_has(world, cells):
    alive = np.zeros(256, np.uint8)
    alive[: world.rule.states] = [state.alive for state in world.rule.legend]
    assert world.cells() == cells
    assert (world.population, world.bounds) == (cells.mapped(alive).population, cells.mapped(alive).bounds)
