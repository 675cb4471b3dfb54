"""S: freeze, ask "Save?", ask for a name, and write the file."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from game.base.errors import GameError
from game.base.jobs import Task
from game.formats.capacity import left_out
from game.formats.writing import WRITERS, write_pattern
from game.library.listing import Place
from game.library.recent import remember
from game.life.saved_game import SavedGame
from game.storage.files import write_atomically
from game.storage.games import save_game
from game.storage.names import EXTENSION, save_path
from game.ui.context import Context
from game.ui.dialogs import Ask, Confirm
from game.ui.transitions import Push, Transition
from game.ui.working import Working

if TYPE_CHECKING:
    from game.scenes.game.scene import GameScene

NAME_HELP = "A name goes to your saves folder as a .VGA game. A path, or an ending such as .rle, works too."


class SaveQuestion(Confirm):
    name = "save"


class NameQuestion(Ask):
    name = "name"


def save(scene: GameScene) -> Transition:
    stage = scene.stage

    def named(typed: str) -> None:
        stage.saved_as = typed

    def ask() -> Transition:
        saving = Saving(stage.context, "Save as", NAME_HELP, EXTENSION, stage.sim.snapshot().saved, named)
        return saving.ask(stage.saved_as or saving.unused_name(stage.sim.name))

    return Push(SaveQuestion(scene.context, "Save? (Y/N)", ask, likely=True))


class Saving(NamedTuple):
    """From asking for a name to the file on disk."""

    context: Context
    title: str
    help: str
    # For a name that has none.
    extension: str
    # Called on a worker.
    game: Callable[[], SavedGame]
    # Given the name as it was typed.
    on_saved: Callable[[str], None] | None = None

    def _path(self, typed: str) -> Path:
        return save_path(typed, self.context.folders, self.extension)

    def unused_name(self, words: str) -> str:
        stem = "-".join(re.findall(r"\w+", words))[:32] or "Life"
        for number in count(1):
            name = stem if number == 1 else f"{stem}-{number}"
            try:
                if not os.path.exists(self._path(name)):  # noqa: PTH110  (it never raises)
                    break
            except GameError:
                stem = "Life"
        return name

    def ask(self, suggestion: str, error: str = "") -> Transition:
        return Push(NameQuestion(self.context, self.title, self._named, suggestion, self.help, error))

    def _named(self, typed: str) -> Transition:
        path = self._path(typed)
        if not os.path.exists(path):  # noqa: PTH110  (it never raises)
            return self._write(typed, path)
        question = f"{path.name} is there already. Replace it? (Y/N)"
        return Push(
            Confirm(self.context, question, lambda: self._write(typed, path), lambda: self.ask(typed))
        )

    def _write(self, typed: str, path: Path) -> Transition:
        context, cells_only = self.context, path.suffix.lower() in WRITERS
        context.system.check_replace(path)

        def write(task: Task) -> str:
            """Gives a warning, or nothing."""
            game = self.game()
            if not cells_only:
                save_game(path, game)
                context.keeper.settle(game)
                return ""
            write_atomically(path, write_pattern(game.pattern, path.suffix))
            return left_out(game.pattern.environment, path.name)

        def saved(loss: str) -> None:
            if self.on_saved:
                self.on_saved(typed)
            remember(context.folders.home, Place(path))
            context.sound("choose")
            less = cells_only and self.extension == EXTENSION
            context.notify(f"Saved {path}" + (", without colors or history" if less else ""))
            if loss:
                context.complain(f"Saved, but {loss}")

        def failed(error: GameError) -> Transition:
            return self.ask(typed, str(error))

        return Push(Working(context, f"Saving {path.name}", write, saved, failed))
