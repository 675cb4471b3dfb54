"""Rules and starts for a cube that are worth watching."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from game.formats.reading import read_pattern
from game.life.cells import States
from game.life.cube import Place, centered_in, cube_matrix, extent_of, stacked, unstacked
from game.life.geometry import Box
from game.life.pattern import Pattern
from game.life.rules.rule import Rule
from game.sim.soup import soup

RULES = {
    "4555": "Bays' first: stay alive on 4 or 5 of the 26 neighbors, be born on 5.",
    "5766": "Bays' second: many of Conway's patterns work in it, laid two planes thick.",
    "4766": "A soup smolders and slowly spreads.",
    "4644": "Everything boils.",
    "3D4/4": "A cell needs just 4 neighbors, to be born and to stay.",
    "3D9..26/5..7,12,13,15": "Crowded cells live on, so a lump swells.",
    "3D0..6/1,3F": "Nothing dies, and only the 6 cells at the faces count.",
}
SIDES = (8, 12, 16, 20, 24, 32, 48, 64, 96, 128)

GLIDER = "$2o/2o2$bo/2o2$bo/$2o!"
FLAT_GLIDER = "3o$2bo$bo/3o$2bo$bo!"
COLLISION = "11$2o/10$2o2$bo/5bo$5bo9$2o2$bo/4bo$4bobo10$2o/4bo$4bobo/5bo$5bo!"
FLAT_COLLISION = "9bo$9bobo$9b2o9$3o$2bo$bo/9bo$9bobo$9b2o9$3o$2bo$bo!"
# Under 4555, each with its period.
OSCILLATORS = {
    "$bo/bo$obo$bo/bo2$bo!": 2,
    "$b2o$b2o/b2o$o2bo$o2bo$b2o/b2o$o2bo$o2bo$b2o/$b2o$b2o!": 2,
    "$bo/bo$o$bo/bo$o$bo/$bo!": 4,
    "2o$2bo$2o/2o$2bo$2o!": 4,
}
# Most symmetric starts soon die. The kaleidoscopes of these seeds last.
LASTING_SEEDS = (2, 11, 13, 15, 20, 25)


class Start(NamedTuple):
    name: str
    words: str
    rule: str
    side: int
    # Its cells as RLE3 runs, or what makes them as [z, y, x] from the cube's side and a seed.
    cells: str | Callable[[int, int], States]
    smallest: int = SIDES[0]

    def pattern(self, rule: Rule, side: int, seed: int) -> Pattern:
        block = block_of(self.cells) if isinstance(self.cells, str) else self.cells(side, seed)
        states = centered_in(block, side)
        return Pattern(stacked(states), rule, cube_matrix(side), name=self.name if states.any() else "")


def block_of(runs: str) -> States:
    states = unstacked(read_pattern(f"3D size=16\n{runs}".encode()).to_cells(), 16)
    return extent_of(states).cut(states)


def _arranged(pieces: list[tuple[States, Place]], side: int) -> States:
    states = np.zeros((side, side, side), np.uint8)
    for block, (x, y, z) in pieces:
        depth, height, width = block.shape
        states[z : z + depth, y : y + height, x : x + width] = block
    return states


def _fleet(side: int, seed: int) -> States:
    """The gliders of a layer fly side by side and never leave it, so none meets another."""
    glider, lanes = block_of(GLIDER), range(0, side - 7, 8)
    headings = [np.rot90(glider, turns, (1, 2)) for turns in range(4)]
    pieces = [
        (headings[z // 8 % 4], (x, y, z)) for z in lanes for y in lanes for x in lanes if (x + y) % 16 == 0
    ]
    return _arranged(pieces, side)


def _oscillators(side: int, seed: int) -> States:
    corners = (0, 0, 0), (8, 0, 8), (0, 8, 8), (8, 8, 0)
    return _arranged(list(zip(map(block_of, OSCILLATORS), corners, strict=True)), side)


def _random(side: int, seed: int, density: float) -> States:
    box = Box(0, 0, side, side * side)
    return soup(box, seed, density).window(box).reshape(side, side, side)


def _lump(side: int, seed: int) -> States:
    return _random(min(side, 12), seed, 0.3)


def _mirrored(side: int, seed: int) -> States:
    """As symmetric as the cube."""
    corner = _random(4, LASTING_SEEDS[seed % len(LASTING_SEEDS)], 0.5)
    corner = corner[tuple(np.sort(np.indices(corner.shape), axis=0))]
    corner[0, 0, :] = corner[0, :, 0] = corner[:, 0, 0] = 1
    return np.pad(corner, (4, 0), "symmetric")


STARTS = (
    Start(
        "Fleet", "Layers of gliders cross the cube this way and that, and never meet.", "4555", 24, _fleet, 16
    ),
    Start("Glider", "Ten cells tumble along, and are back in shape every 4 generations.", "4555", 12, GLIDER),
    Start("Conway's glider", "The glider of flat Life, laid two planes thick.", "5766", 12, FLAT_GLIDER),
    Start("Collision", "Two gliders meet head on, and leave an oscillator.", "4555", 20, COLLISION, 20),
    Start(
        "Conway's collision", "Two thick gliders meet, and leave a blinker.", "5766", 20, FLAT_COLLISION, 20
    ),
    Start("Oscillators", "Two with period 2, and two with period 4.", "4555", 16, _oscillators, 16),
    Start(
        "Kaleidoscope", "A seed as symmetric as the cube stays so while it boils.", "3D4/4", 48, _mirrored, 24
    ),
    Start("Crystal", "One cell grows arms, and the arms grow arms.", "3D0..6/1,3F", 48, "o!"),
    Start("Slow fire", "A lump of soup smolders, spreads and never burns out.", "4766", 32, _lump, 16),
    Start("Storm", "A lump of soup boils over and fills the cube.", "4644", 32, _lump),
    Start(
        "Amoeba", "A lump swells until it meets itself through the walls.", "3D9..26/5..7,12,13,15", 64, _lump
    ),
    Start("Soup", "The whole cube at random. Watch what is left.", "4555", 48, partial(_random, density=0.2)),
    Start("Draw it", "An empty cube, to fill plane by plane.", "4555", 16, partial(_random, density=0)),
)
