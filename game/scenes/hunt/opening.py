"""Opens the Hunt where it was left, or with a fresh seed."""

from game.base.jobs import Task
from game.scenes.hunt.haul import Haul
from game.scenes.hunt.hunter import empty_haul, kept_hunt, new_seed
from game.scenes.hunt.scene import HuntScene
from game.search.soups import Soups
from game.ui.context import Context
from game.ui.dialogs import ProgressDialog
from game.ui.scene import Push, Scene
from game.ui.transitions import Transition


def open_hunt(context: Context) -> Scene:
    """A worker reads and sorts the last hunt, and waits for the field guide."""
    left, fresh, guide = context.left_hunt, Soups(new_seed(context)), context.guide

    def read(_: Task) -> tuple[Haul, str | None]:
        guide.reading.result()
        result, trouble = (left, None) if left else kept_hunt(context.folders.home)
        return Haul.of(result) if result else empty_haul(fresh), trouble

    def show(kept: tuple[Haul, str | None]) -> Transition:
        haul, trouble = kept
        if trouble := trouble or guide.take_trouble():
            context.complain(trouble)
        return Push(HuntScene(context, haul))

    return ProgressDialog(context, "Opening the hunt", read, show)
