"""The Sandbox: free play in a world that is already running and fills the window, with a toy in hand."""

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

INVITATION = "Pull back, and let go!"


def new_sandbox(context: Context) -> Begin:
    start = garden(*_garden_size(context.metrics), context.new_seed())
    return Begin(start, stay=True, surprise=True, sandbox=True)


def _garden_size(metrics: Metrics) -> tuple[int, int]:
    """In cells, which are as large as the garden allows."""
    room = metrics.beside_dock
    cell = max(1, min(room.width // LEAST_WIDTH, room.height // LEAST_HEIGHT))
    return max(LEAST_WIDTH, room.width // cell), max(LEAST_HEIGHT, room.height // cell)


class SandboxScene(FlatPlay):
    name = "sandbox"
    own_groups: tuple[Group, ...] = (*FlatPlay.own_groups, "sandbox")

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        game.rainbow = True
        self.hand.toy = self.hand.slingshot
        self._size = _garden_size(self.context.metrics)

    def update(self, dt: float) -> Transition | None:
        # A garden that nobody has touched is laid out anew to fill a window of another size.
        if not self.sim.history.edits and _garden_size(self.context.metrics) != self._size:
            return new_sandbox(self.context)
        return super().update(dt)

    def bindings(self) -> Bindings:
        return {**super().bindings(), cmd.WIPE: self.wipe, cmd.NEXT_COLOR: self.next_color}

    def next_color(self) -> None:
        """The rainbow would hide it."""
        self.sim.look = self.sim.look._replace(auto=False)
        Looks(self.context, self.sim).next_color()

    def wipe(self) -> Transition | None:
        """Empties the world. One that is empty gets a new garden."""
        self.backward.stop()
        self.sim.paused = False
        key = self.context.keymap.label
        if box := extent(self.sim.world):
            told = partial(self.context.notify, f"Wiped. {key(cmd.UNDO)} brings it back")
            return self.game.change("Wiping", box, lambda *_: Change(clear=box), told)
        self.game.play(Change(write=garden(*self._size, self.context.new_seed()).pattern.cells))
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
        found = len(self.spotter.collection.told)
        fields = Field("Found ", str(found or ""), 1, "hot"), Field("", self.game.judge.status(), 2, "good")
        return [generation, population, *(field for field in fields if field.value)]

    def draw_board(self, canvas: Canvas) -> None:
        super().draw_board(canvas)
        if self.hand.last_use is None and self.hand.toy is self.hand.slingshot and not self.hand.grip:
            draw_invitation(canvas, self.hand, "Press A to throw!" if self.context.using_pad else INVITATION)
