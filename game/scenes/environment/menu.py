"""The Environment menu: the factors that are set for the whole world, and the ways to the others."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from game.base.numbers import parse_count
from game.life.cells import NO_CELLS
from game.life.chance import CERTAIN, parse_chance, percent
from game.life.environment import CHANCES, NO_ENVIRONMENT, OLDEST, SEEDS, Environment, parse_old_age
from game.scenes.environment.painter import PainterScene
from game.scenes.environment.scenarios import ScenarioList
from game.scenes.environment.settings import Setting, SettingsMenu, alter_at_length
from game.scenes.environment.zones import ZoneMenu
from game.scenes.game.scene import GameScene
from game.sim.environment_edits import Alteration
from game.ui.transitions import Pop, Push, Replace, Transition
from game.ui.widgets.menu import Heading, Item

# The values that left and right go through.
AGES = (0, 2, 3, 5, 10, 15, 20, 30, 50, 75, 100, 150, 200, OLDEST)
ODDS = (0, 1, 10, 100, *(step * 10**power for power in (3, 4, 5) for step in (1, 2, 5)), CERTAIN)
CHANCE_QUESTION = "A percentage, such as 0.5, or odds, such as 1/200. 0 is off."


def _with(field: str, value: int, environment: Environment) -> Environment:
    change: dict[str, Any] = {field: value}
    return replace(environment, **change)


def _climbed(field: str, ladder: Sequence[int], steps: int, environment: Environment) -> Environment:
    now = getattr(environment, field)
    beyond = (rung for rung in ladder[::steps] if (rung - now) * steps > 0)
    return _with(field, next(beyond, now), environment)


def _typed(field: str, parse: Callable[[str], int], text: str, environment: Environment) -> Environment:
    return _with(field, parse(text), environment)


def _chance(field: str, words: str) -> Setting:
    label = f"Chance of {CHANCES[field]}"
    return Setting(
        label,
        words,
        CHANCE_QUESTION,
        lambda environment: percent(chance) if (chance := getattr(environment, field)) else "Off",
        partial(_climbed, field, ODDS),
        partial(_typed, field, partial(parse_chance, subject=f"The {label.lower()}", bare="%")),
    )


def _settings(bounded: bool) -> list[Setting]:
    where = "any empty place" if bounded else "an empty place beside a live cell"
    return [
        Setting(
            "Old age",
            "No cell lives longer than this. Its age counts from when old age was turned on.",
            f"The most generations that a cell lives, from 1 to {OLDEST}. 0 is off.",
            lambda environment: f"Dies at {environment.old_age}" if environment.old_age else "Off",
            partial(_climbed, "old_age", AGES),
            partial(_typed, "old_age", parse_old_age),
            lambda environment: str(environment.old_age),
        ),
        _chance("birth_chance", f"In each generation, {where} may come alive by itself."),
        _chance("death_chance", "In each generation, any live cell may die."),
        _chance("mutation_chance", "A cell at or beside life may do the opposite of what its rule says."),
        Setting(
            "Seed",
            "The same seed always gives the same future. Another seed gives another.",
            "Any whole number from 0 to 2^64 - 1.",
            lambda environment: str(environment.seed),
            lambda steps, old: replace(old, seed=min(max(old.seed + steps, 0), SEEDS[-1])),
            partial(_typed, "seed", partial(parse_count, subject="The seed")),
        ),
    ]


class EnvironmentMenu(SettingsMenu):
    name = "environment"

    def __init__(self, scene: GameScene) -> None:
        stage, context = scene.stage, scene.context

        def paint() -> Transition:
            return Pop() if isinstance(scene, PainterScene) else Replace(PainterScene(scene))

        erase = partial(self._clear, lambda old: replace(old, ground=NO_CELLS), "ground")
        remove = partial(self._clear, lambda old: NO_ENVIRONMENT, "environment")
        entries: list[Setting | Item | Heading] = [
            Item("Paint the ground…", paint, "Walls, springs, and zones with rules of their own.", "P"),
            Item("Zone rules…", lambda: Push(ZoneMenu(stage)), "Fertile, harsh, or any rule you type.", "Z"),
            *_settings(stage.sim.world.matrix.box is not None),
            Item("Erase the ground", erase, "Takes away all walls, springs and zones.", "E"),
            Item("Remove every factor", remove, "Back to the rule alone. The cells stay.", "R"),
            Item(
                "Scenarios…",
                lambda: Push(ScenarioList(context, stay=False)),
                "Ready-made worlds to try.",
                "S",
            ),
        ]
        super().__init__(stage, "Environment", entries)

    def _clear(self, alteration: Alteration, what: str) -> Transition | None:
        now = self.stage.sim.world.environment
        if alteration(now) == now:
            self.context.notify(f"There is no {what} to take away")
            return None
        self.context.notify(f"The {what} is gone. {self.context.keymap.label('undo')} brings it back")
        return Pop(alter_at_length(self.stage, alteration))
