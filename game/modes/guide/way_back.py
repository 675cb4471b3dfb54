"""Rebuilds the game or the soup in which an entry arose, up to the generation of its birth."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from game.base.errors import InputError
from game.base.jobs import Task
from game.engines.choose import make_world
from game.engines.options import EngineOptions
from game.engines.world import World
from game.formats.apgcode import spelled_cells
from game.judge.apgcode import period_in
from game.judge.clusters import Points, cells_of, points_of
from game.judge.judge import judge
from game.judge.objects import MANY_FRAMES
from game.life.cells import Cells
from game.life.geometry import Box
from game.life.pattern import Pattern
from game.life.saved_game import Keyframe, SavedGame
from game.modes.guide.sightings import FromSoups, Sighting
from game.modes.guide.standing import Standing, folded, states_at
from game.modes.guide.survey import Survey
from game.search.soups import parse_symmetry
from game.storage.games import game_from_bytes

# Generations after a soup has settled. A ship may still be passing close to the object at first.
WAITS = (0, 64, 512)


class Marked(NamedTuple):
    """An object to point out in a game."""

    standing: Standing
    name: str


class WayBack(NamedTuple):
    # It stands at the birth, and can be rewound to its start.
    game: SavedGame
    # With None the object could not be found again, and the game stands at its start.
    standing: Standing | None


def way_back(apgcode: str, sighting: Sighting, options: EngineOptions, task: Task) -> WayBack:
    """Raises InputError if what was kept cannot be read."""
    source = sighting.source
    if isinstance(source, FromSoups):
        soups = source.soups._replace(symmetry=parse_symmetry(source.soups.symmetry))
        start = soups.pattern(source.kinds[apgcode])
        found = _in_soup(apgcode, start, options, task)
    else:
        start = game_from_bytes(source.start, "the field guide's copy of that game", task).pattern
        after, left, top, spelling = source.kinds[apgcode]
        cells = spelled_cells(spelling).moved(left, top)
        if start.rule.dimensions != 2 or cells.bounds is None:
            raise InputError("The field guide's copy of that game is damaged.")
        start, cells = _off_the_seam(start, cells, cells.bounds)
        world = make_world(start, options).advanced(after, task)
        task.check()
        found = _in_game(apgcode, world, points_of(cells))
    if found is None:
        return WayBack(SavedGame(start), None)
    world, standing = found
    return WayBack(
        SavedGame(replace(world.pattern(), name=start.name), keyframes=(Keyframe(start),)), standing
    )


def _off_the_seam(start: Pattern, cells: Cells, box: Box) -> tuple[Pattern, Cells]:
    """A torus is the same from everywhere, so it is rolled if a seam would cut the object in two."""
    matrix, (x, y) = start.matrix, box.center
    if not matrix.plain_torus or matrix.clip(box) == box:
        return start, cells
    points = points_of(start.to_cells().moved(-x, -y), with_states=True)
    points[:, :2] = folded(points[:, :2], matrix)
    return replace(start, cells=cells_of(points)), cells.moved(-x, -y)


def _in_game(apgcode: str, world: World, places: Points) -> tuple[World, Standing] | None:
    points = np.column_stack([places, states_at(world, places)])
    standing = Standing.alone(apgcode, points, world.rule, world.generation)
    return (world, standing) if standing and standing.stands_in(world) else None


def _in_soup(
    apgcode: str, soup: Pattern, options: EngineOptions, task: Task
) -> tuple[World, Standing] | None:
    start, lifespan = make_world(soup, options), judge(soup, task, options=options).lifespan
    for wait in () if lifespan is None else WAITS:
        ash = start.advanced((lifespan or 0) + wait, task)
        task.check()
        objects = Survey().objects(ash.pattern(), max(MANY_FRAMES, 2 * period_in(apgcode)), task)
        if standing := next((standing for standing in objects if standing.apgcode == apgcode), None):
            born = start if standing.stands_in(start) else standing.first_stands(start, ash.generation, task)
            return born, standing
    return None
