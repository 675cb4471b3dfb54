"""The commands of a game in a cube."""

from dataclasses import replace

from game.commands import table as cmd
from game.life.rules.cubic import CubeRule
from game.scenes.game.game import Game
from game.sim.editing import Conversion
from game.ui.pointer import Pointer
from game.ui.transitions import Bindings, Transition

DEGREES_A_KEY = 5
# A drag as long as the board is high turns the cube this far.
DEGREES_A_DRAG = 180


class CubeControls:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.context, self.table = game.context, game.turntable

    def bindings(self) -> Bindings:
        return {
            **cmd.PAN.to(self.turn),
            **cmd.TURN.to(self.turn),
            cmd.SPIN: self.spin,
            cmd.ZOOM_IN: lambda: self.zoom(closer=True),
            cmd.ZOOM_OUT: lambda: self.zoom(closer=False),
            cmd.FIT: self.fit,
            cmd.GRID: self.grid,
            cmd.EDIT_RULE: self.edit_rule,
            cmd.EXPORT_PNG: lambda: self.export(".png"),
            cmd.EXPORT_GIF: lambda: self.export(".gif"),
        }

    def pointer(self, event: Pointer) -> bool:
        dragged = event.kind == "move" and event.button is not None
        if dragged:
            degrees = DEGREES_A_DRAG / self.game.view.area.height
            self.table.turn(event.delta[0] * degrees, event.delta[1] * degrees)
        elif event.kind == "wheel" and event.delta[1]:
            self.table.scale(event.delta[1] > 0)
        return dragged or event.kind == "wheel"

    def turn(self, dx: int, dy: int) -> None:
        self.table.turn(dx * DEGREES_A_KEY, dy * DEGREES_A_KEY)

    def spin(self) -> None:
        self.table.spinning = not self.table.spinning
        self.context.announce_switch("Turning by itself", self.table.spinning)

    def zoom(self, closer: bool) -> None:
        self.table.scale(closer)
        self.context.notify(f"Zoom {self.table.zoom:.0%}")

    def fit(self) -> None:
        self.table.reset()
        self.context.notify("Showing the whole cube")

    def grid(self) -> None:
        self.table.walls = not self.table.walls
        self.context.announce_switch("Grid lines", self.table.walls)

    def edit_rule(self) -> Transition:
        from game.scenes.rules.three_dimensions import ask_rule

        world = self.game.sim.world

        def take(rule: CubeRule) -> None:
            if rule != world.rule:
                self.game.play(Conversion(replace(world.pattern(), rule=rule)))
            self.context.notify(f"Rule {rule.notation}")

        return ask_rule(self.context, world.rule.notation, take)

    def export(self, ending: str) -> Transition:
        from game.scenes.export import export_game

        return export_game(self.context, self.game.sim, None, ending, angle=self.table.angle)
