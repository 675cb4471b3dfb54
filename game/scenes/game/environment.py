"""The Environment menu and the menu of the zones' rules. Each setting can be turned or typed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from game.base.numbers import parse_count
from game.commands import table as cmd
from game.life.cells import NO_CELLS
from game.life.environment import (
    CERTAIN,
    CHANCES,
    NO_ENVIRONMENT,
    OLDEST,
    SEEDS,
    ZONE_PRESETS,
    ZONES,
    Environment,
    parse_chance,
    parse_old_age,
    percent,
)
from game.life.rules.birth_survival import GenerationsRule
from game.life.rules.notation import parse_rule
from game.life.rules.rule import Rule
from game.scenes.game.game import Game
from game.scenes.rules.scenarios import ScenarioList
from game.sim.environment_edits import Alteration
from game.ui.dialogs import Ask
from game.ui.font import shortened
from game.ui.hints import CHANGE, MOVE_IN_MENU, Hint, Hints
from game.ui.menu import Choice, Heading, Item, MenuScene, Row, cycled
from game.ui.scene import Push
from game.ui.transitions import Action, Pop, Transition

WIDTH = 54
ZONE_LETTERS = "ABCDEFGH"
ZONE_HELP = "Cells on this zone are born and survive by this rule."
ZONE_QUESTION = "Any rule of two states, such as B36/S23, or a name, such as Fertile, Harsh or Replicator."
# The values that left and right go through.
AGES = (0, 2, 3, 5, 10, 15, 20, 30, 50, 75, 100, 150, 200, OLDEST)
ODDS = (0, 1, 10, 100, *(step * 10**power for power in (3, 4, 5) for step in (1, 2, 5)), CERTAIN)
CHANCE_QUESTION = "A percentage, such as 0.5, or odds, such as 1/200. 0 is off."


class Setting(NamedTuple):
    label: str
    help: str
    # What is asked when it is to be typed.
    question: str
    shown: Callable[[Environment], str]
    turned: Callable[[int, Environment], Environment]
    # Raises InputError.
    typed: Callable[[str, Environment], Environment]
    # How it stands in the text field, if not as it is shown.
    written: Callable[[Environment], str] | None = None


class FactorMenu(MenuScene):
    def __init__(self, game: Game, title: str, entries: Sequence[Setting | Row]) -> None:
        self.game, self.entries = game, entries
        # The setting that was turned last. To turn it again is the same undo step.
        self._turning: Setting | None = None
        rows = [self._choice(entry) if isinstance(entry, Setting) else entry for entry in entries]
        super().__init__(game.context, title, rows, WIDTH)

    def _choice(self, setting: Setting) -> Choice:
        def turn(steps: int) -> None:
            before = self.game.sim.world
            self.game.play(partial(setting.turned, steps), joined=self._turning is setting)
            if self.game.sim.world is not before:
                self._turning = setting

        return Choice(
            setting.label, lambda: setting.shown(self.game.sim.world.environment), turn, setting.help
        )

    def choose(self) -> Transition | None:
        self._turning, setting = None, self.entries[self.menu.index]
        if not isinstance(setting, Setting):
            return super().choose()

        def answer(text: str) -> Transition | None:
            return self.game.alter(partial(setting.typed, text))

        now = (setting.written or setting.shown)(self.game.sim.world.environment)
        return Push(Ask(self.context, setting.label, answer, now, setting.question))

    def hints(self) -> Hints:
        if isinstance(self.menu.row, Item):
            return super().hints()
        return (MOVE_IN_MENU, CHANGE, Hint(cmd.CHOOSE, "Type it"), cmd.BACK)


def zone_rule(kind: int, environment: Environment) -> Rule:
    return environment.zone_rules[ZONES.index(kind)]


def zone_name(kind: int, environment: Environment) -> str:
    rule = zone_rule(kind, environment)
    names = (preset.name for preset in ZONE_PRESETS if preset.rule == rule)
    return next(names, shortened(rule.notation, 14))


def zone_words(kind: int, environment: Environment) -> str:
    """Its rule, and what that does if it is one of the presets."""
    rule = zone_rule(kind, environment)
    known = (f"{c.name} ({rule.notation}): {c.help}" for c in ZONE_PRESETS if c.rule == rule)
    return next(known, f"A zone under the rule {shortened(rule.notation, 40)}")


def _zone_setting(kind: int, letter: str, states: int) -> Setting:
    presets = {preset.name: preset.rule for preset in ZONE_PRESETS}

    def notation(environment: Environment) -> str:
        return zone_rule(kind, environment).notation

    def shown(environment: Environment) -> str:
        name = zone_name(kind, environment)
        return f"{name} {notation(environment)}" if name in presets else notation(environment)

    def turned(steps: int, old: Environment) -> Environment:
        return old.with_zone_rule(kind, presets[cycled(list(presets), zone_name(kind, old), steps)])

    def typed(text: str, old: Environment) -> Environment:
        named = (rule for name, rule in presets.items() if name.casefold() == text.casefold())
        rule = next(named, None) or parse_rule(text)
        # Cells fade as the world's rule says, so a rule that fades alike is taken without its fading.
        if isinstance(rule, GenerationsRule) and rule.states == states:
            rule = rule.base
        return old.with_zone_rule(kind, rule)

    return Setting(f"Zone {letter}", ZONE_HELP, ZONE_QUESTION, shown, turned, typed, notation)


class ZoneMenu(FactorMenu):
    name = "zones"

    def __init__(self, game: Game, marked: int = ZONES[0]) -> None:
        zones, states = zip(ZONES, ZONE_LETTERS, strict=True), game.sim.world.rule.states
        super().__init__(game, "Zone rules", [_zone_setting(kind, letter, states) for kind, letter in zones])
        self.menu.mark(ZONES.index(marked) if marked in ZONES else 0)


def _turned(field: str, values: Sequence[int], steps: int, environment: Environment) -> Environment:
    now = getattr(environment, field)
    beyond = (value for value in values[::steps] if (value - now) * steps > 0)
    change: dict[str, Any] = {field: next(beyond, now)}
    return replace(environment, **change)


def _typed(field: str, parse: Callable[[str], Any], text: str, environment: Environment) -> Environment:
    return replace(environment, **{field: parse(text)})


def _chance(field: str, words: str) -> Setting:
    label = f"Chance of {CHANCES[field]}"
    return Setting(
        label,
        words,
        CHANCE_QUESTION,
        lambda environment: percent(chance) if (chance := getattr(environment, field)) else "Off",
        partial(_turned, field, ODDS),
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
            partial(_turned, "old_age", AGES),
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


class EnvironmentMenu(FactorMenu):
    name = "environment"

    def __init__(self, game: Game, paint: Action) -> None:
        erase = partial(self._clear, lambda old: replace(old, ground=NO_CELLS), "ground")
        remove = partial(self._clear, lambda old: NO_ENVIRONMENT, "environment")
        entries: list[Setting | Item | Heading] = [
            Item("Paint the ground…", paint, "Walls, springs, and zones with rules of their own.", "P"),
            Item("Zone rules…", lambda: Push(ZoneMenu(game)), "Fertile, harsh, or any rule you type.", "Z"),
            *_settings(game.sim.world.matrix.box is not None),
            Item("Erase the ground", erase, "Takes away all walls, springs and zones.", "E"),
            Item("Remove every factor", remove, "Back to the rule alone. The cells stay.", "R"),
            Item("Scenarios…", self._scenarios, "Ready-made worlds to try.", "S"),
        ]
        super().__init__(game, "Environment", entries)

    def _scenarios(self) -> Transition:
        return Push(ScenarioList(self.context, stay=False))

    def _clear(self, alteration: Alteration, what: str) -> Transition | None:
        now = self.game.sim.world.environment
        if alteration(now) == now:
            self.context.notify(f"There is no {what} to take away")
            return None
        self.context.notify(f"The {what} is gone. {self.context.keymap.label(cmd.UNDO)} brings it back")
        return Pop(self.game.alter(alteration))
