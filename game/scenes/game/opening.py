"""Patterns in and out by file, clipboard and the library."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.base.errors import InputError
from game.base.numbers import counted
from game.formats.capacity import left_out
from game.formats.writing import write_pattern
from game.library.listing import Entry
from game.library.recent import open_entry
from game.scenes.browser.browser import BrowserScene
from game.scenes.library.library import LibraryScene
from game.storage.games import game_from_bytes
from game.ui.context import Context
from game.ui.scene import Scene
from game.ui.transitions import Begin, Push, Transition
from game.ui.working import Working

if TYPE_CHECKING:
    from game.scenes.game.scene import GameScene


def open_path(context: Context, path: Path) -> Transition:
    entry = Entry(path.parent, path.name)
    load = partial(open_entry, context.folders.home, entry, memory_mb=context.options.memory_mb)
    return Push(Working(context, f"Opening {path.name}", load, Begin))


def open_file(scene: Scene) -> Transition:
    return Push(BrowserScene(scene.context))


def library(scene: GameScene) -> Transition:
    return Push(LibraryScene(scene.context, scene))


def open_clipboard(scene: Scene) -> Transition:
    data = scene.context.system.clipboard().encode(errors="replace")
    if not data.strip():
        raise InputError("There is no text on the clipboard.")
    read = partial(game_from_bytes, data, "The clipboard", memory_mb=scene.context.options.memory_mb)
    return Push(Working(scene.context, "Pasting", read, Begin))


def copy_pattern(scene: GameScene) -> Transition:
    context, sim, snapshot = scene.context, scene.sim, scene.sim.snapshot()

    kind = "RLE3" if sim.world.matrix.depth else "RLE"

    def copy(text: bytes) -> None:
        context.system.copy(text.decode())
        loss = left_out(sim.world.environment, kind)
        context.notify(f"Copied {counted(sim.population, 'cell')} as {kind}" + (loss and f". {loss}"))

    return Push(
        Working(context, "Copying", lambda task: write_pattern(snapshot.saved().pattern, f".{kind}"), copy)
    )
