"""The list of scenarios. The marked one plays beside it."""

from functools import partial

from game.commands import table as cmd
from game.library.scenarios import SCENARIOS
from game.scenes.rules.preview import PreviewMenu
from game.ui.context import Context
from game.ui.menu import Item
from game.ui.transitions import Begin, Transition


class ScenarioList(PreviewMenu):
    name = "scenarios"

    def __init__(self, context: Context, stay: bool = True) -> None:
        """With `stay`, ESC from a scenario comes back here."""
        self._games = [scenario.game() for scenario in SCENARIOS]
        words = f"Enter plays it. In the game, {context.keymap.label(cmd.ENVIRONMENT)} changes its factors."
        rows = [
            Item(game.pattern.name, partial(Begin, game, stay=stay), words, note=scenario.shows)
            for scenario, game in zip(SCENARIOS, self._games, strict=True)
        ]
        super().__init__(context, "Environments", rows, self._games[0].pattern)

    def update(self, dt: float) -> Transition | None:
        game = self._games[self.menu.index]
        self.preview.show(game.pattern)
        self.preview.sim.coloring = game.coloring
        return super().update(dt)

    def captions(self) -> tuple[str, str]:
        scenario = SCENARIOS[self.menu.index]
        return scenario.name, scenario.story
