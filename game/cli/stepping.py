"""The two ways that `run` steps: the bare engine, or the game's own simulation with its colors."""

from dataclasses import replace
from typing import Protocol

from game.base.jobs import Task
from game.engines.choose import make_world
from game.engines.options import EngineOptions
from game.engines.world import World
from game.life.saved_game import SavedGame


class Stepper(Protocol):
    @property
    def world(self) -> World: ...

    def advance(self, generations: int, task: Task) -> None: ...

    def saved(self) -> SavedGame: ...


class Bare:
    def __init__(self, game: SavedGame, options: EngineOptions) -> None:
        self._name, self._comments = game.pattern.name, game.pattern.comments
        self.world = make_world(game.pattern, options)

    def advance(self, generations: int, task: Task) -> None:
        self.world = self.world.advanced(generations, task)

    def saved(self) -> SavedGame:
        return SavedGame(replace(self.world.pattern(), name=self._name, comments=self._comments))


class Colored:
    def __init__(self, game: SavedGame, options: EngineOptions) -> None:
        from game.sim.simulation import Simulation

        self.simulation = Simulation(game, options)

    @property
    def world(self) -> World:
        return self.simulation.world

    def advance(self, generations: int, task: Task) -> None:
        self.simulation.run_on(generations, task)

    def saved(self) -> SavedGame:
        return self.simulation.saved()
