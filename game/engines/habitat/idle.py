"""Carries settings that are not in force yet, such as a seed, while an ordinary engine does the stepping."""

from dataclasses import replace

from game.base.jobs import Task
from game.engines.world import World
from game.engines.wrapper import WrapperWorld
from game.life.cells import Edit
from game.life.environment import Environment
from game.life.pattern import Pattern


class IdleHabitat(WrapperWorld):
    def __init__(self, inner: World, environment: Environment) -> None:
        super().__init__(inner)
        self.environment = environment

    def advanced(self, generations: int, task: Task | None = None) -> World:
        return IdleHabitat(self._inner.advanced(generations, task), self.environment)

    def edited(self, edit: Edit) -> World:
        return IdleHabitat(self._inner.edited(edit), self.environment)

    def pattern(self) -> Pattern:
        return replace(self._inner.pattern(), environment=self.environment)
