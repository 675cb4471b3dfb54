"""The base of every screen, and the stack that they lie on."""

from collections.abc import Iterator
from contextlib import ExitStack

from pygame import Rect

from game.commands import table as cmd
from game.commands.command import Command, Group
from game.commands.keymap import key_label
from game.storage.continue_writer import GameSnapshot
from game.ui.canvas import Canvas, Pointer
from game.ui.context import Context
from game.ui.hints import Hints
from game.ui.transitions import Bindings, Pop, Transition


class Scene:
    """Handles commands, updates and draws. Only the top scene of the stack gets input and time.

    A handler may raise GameError: the player reads its message, and the scene stays as it is.
    """

    # What a replay's `state` calls it.
    name = "scene"
    # The groups of commands that it takes. Of two that have the same key, the first wins.
    groups: tuple[Group, ...] = ()
    # The scene beneath is drawn first.
    see_through = False
    # Other panels, and the title's menu, are not drawn beneath it: they would only clutter.
    stands_alone = False
    # Letters go to `typed` before any hotkey.
    takes_text = False
    # Letters are answers, so one that misses gives no other command than help.
    takes_answers = False
    # Every key but ESC goes to `unbound_key`, whatever it is bound to.
    takes_keys = False

    def __init__(self, context: Context) -> None:
        self.context = context

    @property
    def rules_summary(self) -> str:
        """The line at the top of its help. With none, that gives Conway's rule."""
        return ""

    @property
    def caption(self) -> str:
        """What it adds to the window's title."""
        return ""

    @property
    def notice_line(self) -> Rect | None:
        """Where its notices stand, if not wherever they hide the least."""
        return None

    def bindings(self) -> Bindings:
        """The handler of each command. Help, the Tab menu and the keys offer no others."""
        return {cmd.BACK: self.back}

    def refuse(self, command: Command) -> None:
        """Answers a command of its groups that it has not bound."""
        self.context.notify(f"{command.label} does nothing here")

    def back(self) -> Transition | None:
        return Pop()

    def unbound_key(self, key: str) -> Transition | None:
        """A key that is no command here, such as a menu's hot letter."""
        # Alt and a key belong to the window manager, and an error that is showing matters more.
        if "alt+" not in key and not (self.context.notice and self.context.notice.error):
            asking = "F1" if self.takes_text else self.context.keymap.label(cmd.HELP)
            self.context.notify(f"{key_label(key)} does nothing here. {asking} shows the keys.")
        return None

    def typed(self, text: str) -> Transition | None:
        return None

    def pointer(self, event: Pointer) -> Transition | None:
        """Mouse input, except a left press on one of the canvas's zones."""
        return None

    def entered(self) -> Transition | None:
        """The scene has been pushed."""
        return None

    def revealed(self) -> None:
        """The scene is on top again."""

    def removed(self) -> None:
        """The scene has left the stack, perhaps because the game is exiting. Stop its jobs here."""

    def game_in_progress(self) -> GameSnapshot | None:
        """The game that `removed` would keep."""
        return None

    def hand_in_sketches(self) -> None:
        """Adds the cells that the player has placed here to `context.sketches`."""

    def resized(self) -> None:
        """`context.metrics` has changed."""

    def update(self, dt: float) -> Transition | None:
        return None

    def frame_key(self) -> object:
        """Differs whenever time alone has changed the picture. While it stays, nothing is drawn."""
        return self.context.clock

    def draw(self, canvas: Canvas) -> None:
        """Draws, and changes nothing."""

    def hints(self) -> Hints:
        """The hint line, most useful first: what does not fit is left out, but never the way back."""
        return (cmd.BACK,)

    def state(self) -> dict[str, object]:
        """What this scene adds to a replay's `state`, also while it lies beneath others."""
        return {}


class Push(Transition):
    def __init__(self, scene: Scene) -> None:
        self.scene = scene


class Replace(Push):
    """Removes the top scene first."""


class Reopen(Push):
    """Removes any scene of the same class first, with all that lies on it."""


class Stack:
    def __init__(self) -> None:
        self.scenes: list[Scene] = []

    def __iter__(self) -> Iterator[Scene]:
        return iter(self.scenes)

    def __len__(self) -> int:
        return len(self.scenes)

    @property
    def top(self) -> Scene:
        return self.scenes[-1]

    def push(self, scene: Scene) -> None:
        self.scenes.append(scene)

    def cut(self, height: int) -> None:
        """Removes scenes from the top until that many are left, even if one fails: a game may lie beneath."""
        with ExitStack() as removals:
            for scene in self.scenes[height:]:
                removals.callback(scene.removed)
            del self.scenes[height:]

    def visible(self) -> list[Scene]:
        """From the highest scene that fills the window, up."""
        opaque = [index for index, scene in enumerate(self.scenes) if not scene.see_through]
        base = max(opaque, default=0)
        alone = [index for index, scene in enumerate(self.scenes) if scene.stands_alone]
        return [self.scenes[base], *self.scenes[max([base + 1, *alone]) :]]
