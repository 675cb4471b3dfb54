"""What a handler asks of the scene stack. The app applies it between events."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from game.commands.command import Command

if TYPE_CHECKING:
    from game.life.saved_game import SavedGame
    from game.modes.guide.way_back import Marked
    from game.sim.simulation import Simulation


class Transition:
    """`Push` and `Replace` carry a scene, so they stand beside `Scene`."""


class Pop(Transition):
    """Removes the top scene, then applies `then`."""

    def __init__(self, then: Transition | None = None) -> None:
        self.then = then


@dataclass(frozen=True)
class Begin(Transition):
    """Starts free play in place of the game on the stack, which is kept first.

    ESC from the new game leads to the prompt, or with `stay` to the scene that began it.
    """

    game: SavedGame
    edit: bool = False
    stay: bool = False
    # The view keeps up with the pattern from the start.
    follow: bool = False
    # Its ending is not told before it comes, unless the player asks.
    surprise: bool = False
    # The game, if a worker has set it up already.
    ready: Simulation | None = None
    # It opens paused, with this object pointed out.
    marked: Marked | None = None


class Perform(Transition):
    """Gives a command to the top scene, as if its key had been pressed."""

    def __init__(self, command: Command) -> None:
        self.command = command


class Quit(Transition):
    pass


Action = Callable[[], Transition | None]
Bindings = dict[Command, Action]
