"""Worlds that show what environmental factors can do."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.life.cells import NO_CELLS, Cells, Edit
from game.life.environment import OPEN, PERCENT, SPRING, WALL, ZONES, Environment
from game.life.geometry import Box
from game.life.matrix import Matrix
from game.life.pattern import Pattern
from game.life.rules.notation import parse_rule
from game.life.saved_game import FIRST_COLOR, Coloring, ColorRun, SavedGame
from game.sim.soup import soup

FIELD = Matrix(140, 100)
BOX = Box.centered(FIELD.width, FIELD.height)
FERTILE, HARSH, _, MAZE, CORAL, SEEDS = ZONES[:6]
DELAY = 3
PULSAR_QUARTER = "..***. ...... *....* *....* *....* ..***."

Mask = NDArray[np.bool_]


class Scenario(NamedTuple):
    name: str
    # The factors that it is about.
    shows: str
    story: str
    make: Callable[[], Pattern]
    coloring: Coloring = "birth"

    def game(self) -> SavedGame:
        pattern = replace(self.make(), name=self.name, comments=(self.story,))
        # A game with a color history counts as played before, and so keeps its own coloring.
        color_run = ColorRun(0, FIRST_COLOR, auto=True, exact=True)
        return SavedGame(pattern, delay=DELAY, coloring=self.coloring, color_runs=(color_run,))


def _oval(x: int, y: int, across: int, down: int) -> Mask:
    ys, xs = np.ogrid[BOX.top : BOX.bottom, BOX.left : BOX.right]
    return np.asarray(((xs - x) * down) ** 2 + ((ys - y) * across) ** 2 < (across * down) ** 2)


def _disk(x: int, y: int, radius: int) -> Mask:
    return _oval(x, y, radius, radius)


def _rect(left: int, top: int, width: int, height: int) -> Mask:
    places = np.zeros((BOX.height, BOX.width), bool)
    places[Box(left, top, width, height).slices_in(BOX)] = True
    return places


def _painted(*layers: tuple[int, Mask]) -> Cells:
    """Each layer covers those before it."""
    kinds = np.zeros((BOX.height, BOX.width), np.uint8)
    for kind, places in layers:
        kinds[places] = kind
    return Cells.from_array(kinds, BOX.left, BOX.top)


def _soup(places: Mask, seed: int, density: float = 0.35) -> Cells:
    return Cells.from_array(soup(BOX, seed, density).window(BOX) * places, BOX.left, BOX.top)


def _oasis() -> Pattern:
    meadows = _disk(-32, -8, 30) | _disk(40, 18, 24) | _oval(4, 8, 40, 9) | _disk(36, -32, 12)
    ground = _painted(
        (HARSH, _rect(*BOX)), (OPEN, meadows), (FERTILE, _disk(-36, -10, 13) | _disk(44, 20, 9))
    )
    return Pattern(_soup(_rect(*BOX), 1), matrix=FIELD, environment=Environment(ground))


def _four_gardens() -> Pattern:
    walls = _rect(-1, -50, 2, 100) | _rect(-70, -1, 140, 2)
    ground = _painted(
        (MAZE, _rect(-70, -50, 70, 50)),
        (FERTILE, _rect(0, -50, 70, 50)),
        (SEEDS, _rect(-70, 0, 70, 50)),
        (CORAL, _rect(0, 0, 70, 50)),
        (WALL, walls),
        (OPEN, _disk(0, 0, 12)),
    )
    reef = _soup(_disk(20, 18, 9), 4, density=0.7)
    cells = _soup(_disk(0, 0, 13), 3).edited(Edit(write=reef))
    return Pattern(cells, matrix=FIELD, environment=Environment(ground))


def _labyrinth() -> Pattern:
    rings = [_disk(0, 0, radius + 2) & ~_disk(0, 0, radius) for radius in (11, 23, 35, 47)]
    gates = _rect(8, -3, 8, 7), _rect(-28, -3, 8, 7), _rect(-3, -40, 7, 8), _rect(-3, 44, 7, 6)
    walls = np.any([ring & ~gate for ring, gate in zip(rings, gates, strict=True)], axis=0)
    ground = _painted((WALL, walls), (SPRING, _rect(0, 0, 1, 1)))
    return Pattern(NO_CELLS, parse_rule("/1234/8"), FIELD, environment=Environment(ground))


def _fairy_rings() -> Pattern:
    spores = _disk(-30, -12, 5) | _disk(34, 14, 5) | _disk(-5, 30, 4)
    return Pattern(_soup(spores, 2), parse_rule("B35678/S345678"), FIELD, environment=Environment(old_age=25))


def _first_life() -> Pattern:
    return Pattern(
        NO_CELLS, matrix=FIELD.wrapped(True), environment=Environment(birth_chance=PERCENT, seed=1)
    )


def _cosmic_rays() -> Pattern:
    quarter = np.pad(Cells.from_picture(PULSAR_QUARTER).window(Box(0, 0, 6, 6)), (3, 1))
    half = np.hstack([quarter, quarter[:, -2::-1]])
    pulsar = np.pad(np.vstack([half, half[-2::-1]]), (0, 1))
    cells = Cells.from_array(np.tile(pulsar, (5, 7)), BOX.left, BOX.top)
    return Pattern(cells, matrix=FIELD.wrapped(True), environment=Environment(mutation_chance=5, seed=1))


def _heartbeat() -> Pattern:
    environment = Environment(
        _painted((SPRING, _disk(0, 0, 4))), old_age=4, mutation_chance=PERCENT * 6 // 10
    )
    return Pattern(NO_CELLS, parse_rule("012345678/345678/12"), FIELD, environment=environment)


SCENARIOS = (
    Scenario(
        "Oasis",
        "zones",
        "Two fertile pools keep their meadows alive. Can you paint a way to the third?",
        _oasis,
    ),
    Scenario(
        "Four gardens",
        "walls, zones",
        "Life leaks from the middle into four walled gardens, and takes on the rule of each.",
        _four_gardens,
    ),
    Scenario(
        "Labyrinth",
        "spring, walls",
        "Waves from one spring find the way out. Move a gate, and they find another.",
        _labyrinth,
    ),
    Scenario(
        "Fairy rings",
        "old age",
        "This moss would stand still, but it dies at 25, so rings run through it.",
        _fairy_rings,
        "age",
    ),
    Scenario(
        "Heartbeat",
        "mutation",
        "A spring beats steadily, until small mistakes tear its waves apart.",
        _heartbeat,
    ),
    Scenario(
        "First life",
        "birth",
        "Lone cells appear and die, until a few of them meet and life takes hold.",
        _first_life,
    ),
    Scenario(
        "Cosmic rays",
        "mutation",
        "Five cells in a million go wrong. Which of the 35 pulsars will be the last?",
        _cosmic_rays,
    ),
)
