"""The engine for environmental factors: the numpy engine, plus walls, springs, zones, old age and chance."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from game.base.errors import InputError
from game.base.jobs import Task
from game.engines.arrays.tiling import Key, Tiles, Tiling
from game.engines.arrays.world import ArrayWorld, Stepper, TileBuffers
from game.engines.options import EngineOptions
from game.engines.quadtree import too_large_to_expand
from game.engines.world import World, WrapperWorld
from game.life.cells import NO_CELLS, Cells, Edit, States
from game.life.environment import SPRING, WALL, Environment, happens, rolls
from game.life.memory import check_memory
from game.life.pattern import Pattern
from game.life.rules.rule import faded


def _with_ground(states: States, ground: States) -> States:
    """With nothing on a wall, and life on every spring."""
    springs = ground == SPRING
    fitted: States = states * ((ground != WALL) > springs) + springs
    return fitted


class EnvironmentStepper(Stepper):
    """Factors overrule birth and survival, so `Environment.check` refuses rules with other kinds of state."""

    def __init__(self, world: EnvironmentWorld) -> None:
        super().__init__(world)
        self._environment, self._ground = world.environment, world._ground
        self._zones = world.environment.painted_zones
        # Chance gives birth far from any life only in a bounded matrix.
        self._births_everywhere = bool(world.environment.birth_chance and world.matrix.box)
        self.ages = self._checkpoint_ages = world._ages
        self._next_ages: Tiles = {}

    def _checkpoint(self) -> Tiles:
        self._checkpoint_ages = self.ages
        return super()._checkpoint()

    def _equals(self, other: Tiles) -> bool:
        if self._environment.has_chance:
            return False
        return super()._equals(other) and self.ages == self._checkpoint_ages

    def _step(self, task: Task) -> bool:
        if self._environment.has_chance or self._environment.old_age:
            # No tile is sure to repeat. Forgetting the generation before makes every tile near life due.
            due = self._tiling.every_key() if self._births_everywhere else self.buffers.due
            self.buffers = self.buffers._replace(earlier={}, due=due)
        self._next_ages = {}
        if not super()._step(task):
            return False
        self.ages = self._next_ages
        return True

    @property
    def _settled(self) -> bool:
        return super()._settled and not self._births_everywhere

    def _stepped(self, keys: Sequence[Key], padded: States) -> States:
        environment, tiling = self._environment, self._tiling
        states = self._with_margin(padded, 0)
        lives = self._rule.step(self._with_margin(padded, self._rule.radius), self.generation) == 1
        live = (padded == 1).view(np.uint8)
        ground = tiling.stacked(self._ground, keys)
        for kind, rule in self._zones.items():
            zone = ground == kind
            if len(some := np.flatnonzero(zone.any(axis=(1, 2)))):
                verdicts = rule.step(self._with_margin(live[some], rule.radius), self.generation) == 1
                lives[some] ^= (lives[some] ^ verdicts) & zone[some]
        if environment.has_chance:
            self._apply_chance(keys, lives, self._with_margin(live, 1))
        if environment.old_age:
            ages, alive = tiling.stacked(self.ages, keys), states == 1
            lives &= ~(alive & (ages >= environment.old_age - 1))
            self._keep_ages(keys, (ages + np.uint8(1)) * (alive & lives & (ground != SPRING)))
        return _with_ground(faded(states, lives.view(np.uint8), self._rule.states), ground)

    def _with_margin(self, padded: States, margin: int) -> States:
        spare = self._tiling.radius - margin
        return padded[:, spare:-spare, spare:-spare] if spare else padded

    def _apply_chance(self, keys: Sequence[Key], lives: NDArray[np.bool_], live: States) -> None:
        """Changes `lives` in place by mutation, birth and death. `live` has a margin of one cell."""
        environment, tiling = self._environment, self._tiling
        corners = np.array(keys, np.int64) * tiling.side + (tiling.top, tiling.left)
        ys, xs = corners.T[:, :, None] + np.arange(tiling.side)
        birth_or_death, mutation = rolls(environment.seed, self.generation, xs[:, None, :], ys[:, :, None])
        rows = live[:, :-2] | live[:, 1:-1] | live[:, 2:]
        near = (rows[..., :-2] | rows[..., 1:-1] | rows[..., 2:]) != 0
        alive = live[:, 1:-1, 1:-1] != 0
        if environment.mutation_chance:
            lives ^= near & happens(environment.mutation_chance, mutation)
        if environment.birth_chance:
            room = ~alive if self._births_everywhere else near > alive
            lives |= room & happens(environment.birth_chance, birth_or_death)
        if environment.death_chance:
            lives &= ~(alive & happens(environment.death_chance, birth_or_death))

    def _keep_ages(self, keys: Sequence[Key], ages: States) -> None:
        for key, tile in zip(keys, ages, strict=True):
            if border := self._tiling.near_edge(key) and self._tiling.border(key):
                border.trim(tile)
            if tile.any():
                self._next_ages[key] = tile.tobytes()
        tiles = len(self.buffers.tiles) + len(self.ages) + 2 * len(self._next_ages)
        check_memory(tiles * self._tiling.tile_bytes, self._memory_mb)


class EnvironmentWorld(ArrayWorld):
    # The painted ground, which never changes, and the age of each live cell.
    _ground: Tiles
    _ages: Tiles

    @classmethod
    def of(cls, pattern: Pattern, options: EngineOptions) -> Self:
        """Cells on walls are dropped, and springs come alive. Raises InputError if the factors cannot act."""
        rule, environment = pattern.rule, pattern.environment
        if options.engine in ("tiles", "hash") and pattern.matrix.infinite:
            raise InputError(
                f"The {options.engine} engine cannot run environmental factors. Use --engine auto."
            )
        if too_large_to_expand(pattern.cells):
            raise InputError("The pattern is too large for environmental factors, which act on every cell.")
        rule.check_matrix(pattern.matrix)
        environment.check(rule, pattern.matrix)
        reach = max(other.radius for other in (rule, *environment.painted_zones.values()))
        tiling = Tiling(pattern.matrix, reach)
        world = cls(tiling, rule, TileBuffers({}, {}, set(), set()), pattern.generation, options)
        world.environment = replace(environment, ages=NO_CELLS) if len(environment.ages.keys) else environment
        world._ground, world._ages = dict(tiling.split(environment.ground)), {}
        check_memory(len(world._ground) * tiling.tile_bytes, options.memory_mb)
        cells = pattern.to_cells().edited(Edit(write=environment.layers.get(SPRING, NO_CELLS)))
        world = world.edited(Edit(write=cells))
        world._set_ages(environment.ages)
        return world

    def _at(self, buffers: TileBuffers, generation: int) -> Self:
        world = super()._at(buffers, generation)
        world.environment, world._ground, world._ages = self.environment, self._ground, self._ages
        return world

    def _run_stepper(self, generations: int, task: Task) -> Self:
        stepper = EnvironmentStepper(self)
        world = self._at(*stepper.run(generations, task))
        world._ages = stepper.ages
        return world

    def edited(self, edit: Edit) -> Self:
        """No edit puts a cell on a wall or takes one from a spring. A drawn cell starts at age 0."""
        world, tiling, ground = super().edited(edit), self._tiling, self._ground
        tiles = world._buffers.tiles
        for key in world._buffers.edited & ground.keys():
            tiles[key] = _with_ground(tiling.stacked(tiles, [key]), tiling.stacked(ground, [key])).tobytes()
            if tiles[key] == tiling.empty:
                del tiles[key]
        if self._ages:
            world._set_ages(self._age_cells().edited(Edit(edit.clear, edit.erase)))
        return world

    def _set_ages(self, ages: Cells) -> None:
        """Keeps the ages of the cells that can die of old age: those that are alive and on no spring."""
        tiling, self._ages = self._tiling, {}
        for key, tile in tiling.split(ages):
            mortal = tiling.stacked(self._buffers.tiles, [key]) == 1
            mortal &= tiling.stacked(self._ground, [key]) != SPRING
            if (kept := np.frombuffer(tile, np.uint8) * mortal.ravel()).any():
                self._ages[key] = kept.tobytes()

    def _age_cells(self) -> Cells:
        return self._tiling.gathered(self._ages, list(self._ages))

    @property
    def nbytes(self) -> int:
        return super().nbytes + (len(self._ages) + len(self._ground)) * self._tiling.tile_bytes

    def pattern(self) -> Pattern:
        environment = replace(self.environment, ages=self._age_cells()) if self._ages else self.environment
        return replace(super().pattern(), environment=environment)


class InactiveEnvironmentWorld(WrapperWorld):
    """Keeps settings that have no effect yet, such as a seed, while any other engine does the stepping."""

    def __init__(self, inner: World, environment: Environment) -> None:
        super().__init__(inner)
        self.environment = environment

    def _around(self, inner: World) -> World:
        return InactiveEnvironmentWorld(inner, self.environment)

    def advanced(self, generations: int, task: Task | None = None) -> World:
        return self._around(self._inner.advanced(generations, task))

    def pattern(self) -> Pattern:
        return replace(self._inner.pattern(), environment=self.environment)
