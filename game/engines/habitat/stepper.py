"""Steps tiles under an environment."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.base.jobs import Task
from game.engines.arrays.stepper import Stepper, TileMoment
from game.engines.arrays.tiling import Key, Tiles, Tiling
from game.life.cells import States
from game.life.environment import SPRING, WALL, Environment, rolls, strikes
from game.life.memory import check_memory
from game.life.rules.rule import Rule
from game.life.rules.rule import faded as aged

Flags = NDArray[np.bool_]


class Habitat(NamedTuple):
    """An environment laid out in tiles. It stays the same from one generation to the next."""

    tiling: Tiling
    environment: Environment
    ground: Tiles

    @property
    def sown_everywhere(self) -> bool:
        """Whether chance gives birth far from any life, which takes a bounded matrix."""
        return bool(self.environment.birth_chance and self.tiling.matrix.box)


def grounded(states: States, ground: States) -> States:
    """With nothing on a wall, and life on every spring."""
    springs = ground == SPRING
    fitted: States = states * ((ground != WALL) > springs) + springs
    return fitted


class HabitatStepper(Stepper):
    def __init__(
        self, habitat: Habitat, rule: Rule, moment: TileMoment, ages: Tiles, generation: int, memory_mb: int
    ) -> None:
        super().__init__(habitat.tiling, rule, moment, generation, memory_mb)
        self._habitat, self._environment = habitat, habitat.environment
        self._zones = habitat.environment.painted_zones
        self.ages = ages
        self._next_ages: Tiles = {}
        self._landmark_ages = ages

    def _landmark(self) -> Tiles:
        self._landmark_ages = self.ages
        return super()._landmark()

    def _equals(self, other: Tiles) -> bool:
        return not self._environment.chancy and super()._equals(other) and self.ages == self._landmark_ages

    def _step(self, task: Task) -> bool:
        if self._environment.chancy or self._environment.old_age:
            # Nothing is sure to repeat. Measured against an empty past, every tile near life is due.
            due = self._tiling.every_key() if self._habitat.sown_everywhere else self.moment.due
            self.moment = self.moment._replace(earlier={}, due=due)
        self._next_ages = {}
        if not super()._step(task):
            return False
        self.ages = self._next_ages
        return True

    @property
    def _resting(self) -> bool:
        return super()._resting and not self._habitat.sown_everywhere

    def _stepped(self, keys: Sequence[Key], padded: States) -> States:
        environment, tiling = self._environment, self._tiling
        states = self._with_margin(padded, 0)
        lives = self._rule.step(self._with_margin(padded, self._rule.radius), self.generation) == 1
        live = (padded == 1).view(np.uint8)
        ground = tiling.stacked(self._habitat.ground, keys)
        for kind, rule in self._zones.items():
            zone = ground == kind
            if len(some := np.flatnonzero(zone.any(axis=(1, 2)))):
                verdicts = rule.step(self._with_margin(live[some], rule.radius), self.generation) == 1
                lives[some] ^= (lives[some] ^ verdicts) & zone[some]
        if environment.chancy:
            self._gamble(keys, lives, self._with_margin(live, 1))
        if not environment.old_age:
            return grounded(aged(states, lives.view(np.uint8), self._rule.states), ground)
        ages, alive = tiling.stacked(self.ages, keys), states == 1
        lives &= ~(alive & (ages >= environment.old_age - 1))
        self._keep_ages(keys, (ages + np.uint8(1)) * (alive & lives & (ground != SPRING)))
        return grounded(aged(states, lives.view(np.uint8), self._rule.states), ground)

    def _with_margin(self, padded: States, margin: int) -> States:
        spare = self._tiling.radius - margin
        return padded[:, spare:-spare, spare:-spare] if spare else padded

    def _gamble(self, keys: Sequence[Key], lives: Flags, live: States) -> None:
        """Lets chance change the rule's verdicts. `live` has a margin of one cell."""
        environment, tiling = self._environment, self._tiling
        corners = np.array(keys, np.int64) * tiling.side + (tiling.top, tiling.left)
        ys, xs = corners.T[:, :, None] + np.arange(tiling.side)
        fortune, mutation = rolls(environment.seed, self.generation, xs[:, None, :], ys[:, :, None])
        rows = live[:, :-2] | live[:, 1:-1] | live[:, 2:]
        near = (rows[..., :-2] | rows[..., 1:-1] | rows[..., 2:]) != 0
        alive = live[:, 1:-1, 1:-1] != 0
        if environment.mutation_chance:
            lives ^= near & strikes(environment.mutation_chance, mutation)
        if environment.birth_chance:
            room = ~alive if self._habitat.sown_everywhere else near > alive
            lives |= room & strikes(environment.birth_chance, fortune)
        if environment.death_chance:
            lives &= ~(alive & strikes(environment.death_chance, fortune))

    def _keep_ages(self, keys: Sequence[Key], ages: States) -> None:
        for key, tile in zip(keys, ages, strict=True):
            if border := self._tiling.near_edge(key) and self._tiling.border(key):
                border.trim(tile)
            if tile.any():
                self._next_ages[key] = tile.tobytes()
        tiles = len(self.moment.tiles) + len(self.ages) + 2 * len(self._next_ages)
        check_memory(tiles * self._tiling.tile_bytes, self._memory_mb)
