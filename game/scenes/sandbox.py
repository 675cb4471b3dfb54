"""The Sandbox: free play in a world that is already running and fills the window, with a toy in hand."""

from dataclasses import replace
from functools import partial

from game.board.status import Field
from game.commands import table as cmd
from game.commands.command import Command, Group
from game.modes.sandbox.garden import LEAST_HEIGHT, LEAST_WIDTH, garden
from game.scenes.game.game import Game
from game.scenes.game.looks import Looks
from game.scenes.play import FlatPlay, PlayScene
from game.scenes.toys.aim import draw_invitation
from game.sim.editing import Change, extent
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.hints import Hints
from game.ui.metrics import Metrics
from game.ui.transitions import Begin, Bindings, Transition

# In cells, for a garden.
WIDEST = 1024
# How long the window's size must hold before it counts.
RESIZE_SECONDS = 0.3
INVITATION = "Pull back, and let go!"
WELCOME = "Your world, as you left it. For a new one, Wipe and then Plant."


def open_sandbox(context: Context) -> Begin:
    """Whoever has left it by mistake finds their world again, until the program ends."""
    if context.left_sandbox is None:
        return Begin(garden(*_garden_size(context.metrics), context.new_seed()), stay=True, surprise=True)
    game = context.left_sandbox.saved()
    return Begin(replace(game, pattern=replace(game.pattern, notices=(WELCOME,))), stay=True, surprise=True)


def _garden_size(metrics: Metrics) -> tuple[int, int]:
    """In cells, which are as large as the garden allows."""
    room = metrics.beside_dock
    cell = max(1, min(room.width // LEAST_WIDTH, room.height // LEAST_HEIGHT))
    return max(LEAST_WIDTH, room.width // cell), max(LEAST_HEIGHT, room.height // cell)


class SandboxScene(FlatPlay):
    name = "sandbox"
    own_groups: tuple[Group, ...] = (*FlatPlay.own_groups, "sandbox")

    def __init__(self, game: Game, new: bool) -> None:
        super().__init__(game)
        game.rainbow = game.camera.confined = True
        self.hand.toy = self.hand.slingshot
        self._new, self._size = new, _garden_size(self.context.metrics)
        self._resized_at = 0.0

    @property
    def _untouched(self) -> bool:
        return self._new and not self.sim.history.edits

    def resized(self) -> None:
        super().resized()
        self._resized_at = self.context.clock

    def update(self, dt: float) -> Transition | None:
        # A garden is laid out anew to fill a window of another size.
        at_rest = self.context.clock > self._resized_at + RESIZE_SECONDS
        if self._untouched and at_rest and _garden_size(self.context.metrics) != self._size:
            return open_sandbox(self.context)
        return super().update(dt)

    def removed(self) -> None:
        self.context.left_sandbox = None if self._untouched else self.sim.snapshot()
        super().removed()

    def bindings(self) -> Bindings:
        own = {cmd.WIPE: self.wipe, cmd.NEXT_COLOR: self.next_color}
        if self.sim.pace.delay == 0:
            # Larger steps would turn the world to ash before it was seen.
            own[cmd.FASTER] = lambda: self.context.notify("This is as fast as the Sandbox goes")
        return {**super().bindings(), **own}

    def next_color(self) -> None:
        """The rainbow would hide it."""
        self.sim.look = self.sim.look._replace(auto=False)
        Looks(self.context, self.sim).next_color()

    def wipe(self) -> Transition | None:
        """Empties the world. One that is empty gets a new garden."""
        self.backward.stop()
        self.sim.paused = False
        if box := extent(self.sim.world):
            told = partial(self.context.notify, "Wiped. Undo brings it back")
            return self.game.change("Wiping", box, lambda *_: Change(clear=box), told)
        # The first matrix was made for a garden. The present one may have been converted to any size.
        first = self.sim.history.timeline.keyframes[0].world.matrix
        size = (min(max(first.width, LEAST_WIDTH), WIDEST), min(max(first.height, LEAST_HEIGHT), WIDEST))
        self.game.play(Change(write=garden(*size, self.context.new_seed()).pattern.cells))
        self.context.notify("A new garden")
        self.spotter.start_over()
        self.context.sound("stamp")
        return None

    def toy_used(self) -> None:
        """Whatever a child does makes something happen."""
        super().toy_used()
        self.sim.paused = False

    def back(self) -> Transition | None:
        """The toy is never put down."""
        return PlayScene.back(self)

    def hints(self) -> Hints:
        return (*super().hints()[:-1], cmd.BACK) if self.sim.progress is None else super().hints()

    def foot_buttons(self) -> list[tuple[str, Command]]:
        return [*super().foot_buttons()[:-1], ("Wipe" if self.sim.population else "Plant", cmd.WIPE)]

    def status_fields(self) -> list[Field]:
        """No rule, matrix or delay: they mean nothing to a child."""
        generation, population, *_ = super().status_fields()
        found, judge = len(self.spotter.collection.told), self.game.judge
        fields = (
            Field("Found ", str(found or ""), 1, "hot", self.list_finds),
            Field("", judge.status(), 2, "good", judge.status_action),
        )
        return [generation, population, *(field for field in fields if field.value)]

    def list_finds(self) -> None:
        self.context.notify(f"Found: {', '.join(self.spotter.collection.told)}")

    def draw_board(self, canvas: Canvas) -> None:
        super().draw_board(canvas)
        if self.hand.last_use is None and self.hand.toy is self.hand.slingshot and not self.hand.grip:
            draw_invitation(canvas, self.hand, "Press A to throw!" if self.context.using_pad else INVITATION)
