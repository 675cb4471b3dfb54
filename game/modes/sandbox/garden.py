"""The world that the Sandbox opens on: fleets, a gun and oscillators, in a matrix that wraps.

Left alone it runs forever, so that every crash in it is the player's own.
"""

import random

from game.judge.apgcode import SYMMETRIES, oriented
from game.judge.clusters import cells_of, points_of
from game.library import catalog
from game.life.cells import NO_CELLS, Cells, Edit
from game.life.geometry import Box
from game.life.matrix import Matrix
from game.life.pattern import Pattern
from game.life.saved_game import SavedGame
from game.modes.sandbox.ships import ship

NAME = "Sandbox"
DELAY = 2
# The least room that the garden needs, in cells.
LEAST_WIDTH, LEAST_HEIGHT = 110, 78
# The ships of a fleet share one speed, so that they never catch up with each other.
FAST_FLEET = ("Heavyweight spaceship", "Lightweight spaceship", "Middleweight spaceship")
SLOW_FLEETS = (("Copperhead",), ("Turtle",), ("30P5H2V0",))
# The heights of their lanes, and the length of lane that a ship has to itself.
FAST_LANE, SLOW_LANE = 11, 17
SHIP_SPACING = 34
GUN = "Gosper gun and eater"
OSCILLATORS = (
    "Kok's galaxy",
    "Pentadecathlon",
    "Achim's p16",
    "Queen bee shuttle",
    "Figure eight",
    "Octagon 2",
    "Tumbler",
    "Pinwheel",
    "Cross",
)
# How far the sparks of an oscillator, and of the gun, may reach beyond the first phase, with a gap.
ELBOW_ROOM, GUN_ROOM = 5, 3
# The middle is left free to play in.
CLEARING = Box.centered(22, 18)
TRIES = 60


def garden(width: int, height: int, seed: int) -> SavedGame:
    """Each seed lays it out anew."""
    chance, matrix = random.Random(seed), Matrix(width, height).wrapped(True)
    box = Box.centered(width, height)
    fast, slow = box._replace(height=FAST_LANE), box._replace(top=box.bottom - SLOW_LANE, height=SLOW_LANE)
    lawn = Box(box.left, fast.bottom, width, slow.top - fast.bottom)
    parts = [*_fleet(FAST_FLEET, fast, 1), *_fleet(chance.choice(SLOW_FLEETS), slow, -1)]
    gun, plot = _gun(lawn, chance)
    oscillators = "Pulsar", *chance.sample(OSCILLATORS, len(OSCILLATORS))
    parts += [gun, *_planted(oscillators, lawn, [CLEARING, plot], chance)]
    cells = NO_CELLS
    for part in parts:
        cells = cells.edited(Edit(write=part))
    return SavedGame(Pattern(cells, matrix=matrix, name=NAME), delay=DELAY, coloring="trails", sandbox=True)


def _fleet(names: tuple[str, ...], lane: Box, way: int) -> list[Cells]:
    count = lane.width // SHIP_SPACING
    stations = (lane.left + (2 * index + 1) * lane.width // (2 * count) for index in range(count))
    return [ship(names[i % len(names)], (way, 0)).moved(x, lane.center[1]) for i, x in enumerate(stations)]


def _flipped(name: str, chance: random.Random) -> Cells:
    points = points_of(catalog.named(name).pattern.to_cells())
    return cells_of(oriented(points, chance.choice(SYMMETRIES[:4])))


def _gun(lawn: Box, chance: random.Random) -> tuple[Cells, Box]:
    """With its plot. It stands in a corner, since the smallest lawn has no other place for it."""
    cells = _flipped(GUN, chance)
    _, _, width, height = (cells.bounds or CLEARING).grown(GUN_ROOM)
    left, top = (
        chance.choice((lawn.left, lawn.right - width)),
        chance.choice((lawn.top, lawn.bottom - height)),
    )
    return cells.placed(left + GUN_ROOM, top + GUN_ROOM), Box(left, top, width, height)


def _planted(names: tuple[str, ...], lawn: Box, taken: list[Box], chance: random.Random) -> list[Cells]:
    """Those for which a free place turns up."""
    planted = []
    for name in names:
        cells = _flipped(name, chance)
        _, _, width, height = (cells.bounds or CLEARING).grown(ELBOW_ROOM)
        for _ in range(TRIES):
            left = chance.randint(lawn.left, lawn.right - width)
            plot = Box(left, chance.randint(lawn.top, lawn.bottom - height), width, height)
            if not any(map(plot.overlap, taken)):
                taken = [*taken, plot]
                planted.append(cells.placed(plot.left + ELBOW_ROOM, plot.top + ELBOW_ROOM))
                break
    return planted
