"""A menu of settings of the environment, each of which can be turned or typed."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from game.life.environment import Environment
from game.scenes.game.stage import Stage
from game.sim.environment_edits import Alteration, altered
from game.ui.dialogs import Ask
from game.ui.menu_scene import MenuScene
from game.ui.transitions import Push, Transition
from game.ui.widgets.hints import Hint
from game.ui.widgets.menu import Choice, Item, Row
from game.ui.working import Working

WIDTH = 54
# A larger world is rebuilt on a worker.
QUICK_BYTES = 4 << 20


def alter(stage: Stage, alteration: Alteration, joined: bool = False) -> None:
    """One undo step, or with `joined` a part of the one before. After an InputError nothing has changed."""
    sim = stage.sim
    sim.adopt(altered(sim.history.now, alteration, sim.look.color, sim.options), joined)


def alter_at_length(stage: Stage, alteration: Alteration, large: bool = False) -> Transition | None:
    """As `alter`, with a progress panel if the world or the alteration is large."""
    sim = stage.sim
    if not large and sim.world.nbytes <= QUICK_BYTES:
        alter(stage, alteration)
        return None
    work = partial(altered, sim.history.now, alteration, sim.look.color, sim.options)
    return Push(Working(stage.context, "Changing the environment", lambda task: work(), sim.adopt))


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


class SettingsMenu(MenuScene):
    def __init__(self, stage: Stage, title: str, entries: Sequence[Setting | Row]) -> None:
        self.stage, self.entries = stage, entries
        # The setting that was turned last. To turn it again is the same undo step.
        self._turning: Setting | None = None
        rows = [self._choice(entry) if isinstance(entry, Setting) else entry for entry in entries]
        super().__init__(stage.context, title, rows, WIDTH)

    def _choice(self, setting: Setting) -> Choice:
        def turn(steps: int) -> None:
            before = self.stage.sim.world
            alter(self.stage, partial(setting.turned, steps), joined=self._turning is setting)
            if self.stage.sim.world is not before:
                self._turning = setting

        return Choice(
            setting.label, lambda: setting.shown(self.stage.sim.world.environment), turn, setting.help
        )

    def choose(self) -> Transition | None:
        self._turning, setting = None, self.entries[self.menu.index]
        if not isinstance(setting, Setting):
            return super().choose()

        def answer(text: str) -> Transition | None:
            return alter_at_length(self.stage, partial(setting.typed, text))

        now = (setting.written or setting.shown)(self.stage.sim.world.environment)
        return Push(Ask(self.context, setting.label, answer, now, setting.question))

    def hints(self) -> Sequence[str | Hint]:
        if isinstance(self.menu.row, Item):
            return super().hints()
        return (Hint("down", "Move", "↑↓"), Hint("right", "Change", "←→"), Hint("choose", "Type it"), "back")
