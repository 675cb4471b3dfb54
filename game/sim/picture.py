"""A moment as inks, and where it differs from the moment before."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.engines.world import World
from game.life.cells import States
from game.life.environment import SPRING, WALL, ZONES, Environment
from game.life.geometry import Box
from game.life.rules.rule import Rule
from game.life.saved_game import Coloring
from game.render import inks
from game.sim.dye import FRESH_TRAIL, OLDEST
from game.sim.moment import Moment


class Activity(NamedTuple):
    """For the pacer. `rows` and `columns` have an entry for each of the window's: whether it changed."""

    rows: NDArray[np.bool_]
    columns: NDArray[np.bool_]
    # The part being computed, in cells: all that lies within a cell's reach of life.
    box: Box | None


def picture_of(moment: Moment, box: Box, zoom: int, coloring: Coloring, color: int) -> States:
    """A live cell with no dye takes `color`."""
    picture, environment = _cell_inks(moment, box, zoom, coloring, color), moment.world.environment
    return _on_ground(picture, environment, box, zoom) if len(environment.ground.keys) else picture


def ground_ink(kind: int) -> int:
    return int(_ground_inks()[kind])


def _on_ground(picture: States, environment: Environment, box: Box, zoom: int) -> States:
    """A zone shows where there is no cell. Zoomed out, so do walls and springs."""
    if zoom:
        for kind, places in environment.layers.items():
            picture[(picture == inks.DEAD) & (places.window(box, zoom) != 0)] = ground_ink(kind)
        return picture
    ground = environment.ground.window(box)
    shown = (picture == inks.DEAD) | (ground == WALL) | (ground == SPRING)
    return np.where(shown, _ground_inks().take(ground), picture)


def _cell_inks(moment: Moment, box: Box, zoom: int, coloring: Coloring, color: int) -> States:
    rule = moment.world.rule
    states = moment.world.window(box, zoom)
    if zoom:
        return _density_inks().take(states)
    if rule.has_marks:
        return _history_inks().take(states)
    alive = states == 1
    if coloring == "age":
        picture = _age_inks().take(moment.dye.wear_window(box)) * alive
    else:
        colors = moment.dye.color_window(box)
        picture = (colors + (colors == 0) * np.uint8(color)) * alive
    if coloring == "trails":
        picture += _trail_inks().take(moment.dye.wear_window(box)) * (states == 0)
    if rule.states > 2:
        picture += _decay_inks(rule.states).take(states)
    return np.asarray(picture, np.uint8)


def ink_of_state(rule: Rule, state: int, color: int) -> int:
    """The ink of a new cell in this state."""
    if rule.has_marks:
        return int(_history_inks()[state])
    return color if state == 1 else int(_decay_inks(rule.states)[state])


def activity_of(world: World, changed: NDArray[np.bool_]) -> Activity:
    reach = world.bounds and world.matrix.clip(world.bounds.grown(world.rule.radius))
    return Activity(np.asarray(changed.any(axis=1)), np.asarray(changed.any(axis=0)), reach)


def _ramp(run: range, shares: NDArray[np.floating]) -> States:
    return np.asarray(run.start + np.rint(np.clip(shares, 0, 1) * (len(run) - 1)), np.uint8)


@cache
def _density_inks() -> States:
    # Life is mostly thin, so the thin end gets most of the ramp.
    table = _ramp(inks.DENSITY, np.sqrt(np.arange(256) / 160))
    table[0] = inks.DEAD
    return table


@cache
def _age_inks() -> States:
    return _ramp(inks.AGE, np.log(np.arange(256).clip(1)) / np.log(OLDEST))


@cache
def _trail_inks() -> States:
    table = _ramp(inks.TRAIL, (np.arange(256) - FRESH_TRAIL) / (255 - FRESH_TRAIL))
    table[:FRESH_TRAIL] = inks.DEAD
    return table


@cache
def _decay_inks(states: int) -> States:
    table = _ramp(inks.DECAY, (np.arange(256) - 2) / max(states - 3, 1))
    table[:2] = inks.DEAD
    return table


@cache
def _ground_inks() -> States:
    table = np.zeros(256, np.uint8)
    table[[WALL, SPRING, *ZONES]] = inks.WALL, inks.SPRING, *inks.ZONE
    return table


@cache
def _history_inks() -> States:
    table = np.zeros(256, np.uint8)
    table[1 : 1 + len(inks.HISTORY)] = inks.HISTORY
    return table
