"""Opens a terminal in the saves folder, with the game paused and kept."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.base.errors import WorkError

if TYPE_CHECKING:
    from game.scenes.game.scene import GameScene


def shell(scene: GameScene) -> None:
    context, saves = scene.context, scene.context.folders.saves
    scene.sim.cancel()
    context.keeper.keep(scene.sim.snapshot())
    try:
        saves.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise WorkError(f"The folder {saves} could not be made: {error.strerror}.") from error
    context.system.open_terminal(saves)
    context.notify(f"The game is paused and kept. A terminal is opening in {saves}")
