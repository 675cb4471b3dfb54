"""What play and the editor have in common in a cube."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from pygame import Rect

from game.base.errors import InputError
from game.commands.command import Command
from game.commands.cube import FLAT_ONLY
from game.life.cube import Place, stack_box
from game.life.geometry import Box
from game.life.rules.cubic import CubeRule
from game.life.rules.notation import parse_rule
from game.render.cube import View
from game.render.lens import Indices
from game.scenes.cube.turntable import Turntable, draw_cube
from game.scenes.game.scene import GameScene
from game.scenes.game.stage import Stage
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.dialogs import Ask
from game.ui.pointer import Pointer
from game.ui.transitions import Push, Transition

DEGREES_A_KEY = 5
# A drag as long as the board is high turns the cube this far.
DEGREES_A_DRAG = 180
RULE_HELP = "4555 means: stay alive on 4 to 5 neighbors, be born on 5 to 5. Or list the counts: 3D4,7/5..8."


def ask_rule(context: Context, rule: str, take: Callable[[CubeRule], None]) -> Transition:
    def answer(text: str) -> None:
        typed = parse_rule(text or "4555")
        if not isinstance(typed, CubeRule):
            raise InputError(f"The rule {typed.notation} is for a flat matrix. Try 4555 or 3D5..7/6.")
        take(typed)

    return Push(Ask(context, "The cube's rule", answer, rule, RULE_HELP))


class CubeScene(GameScene):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.side = self.sim.world.matrix.depth
        self.table = stage.overlay(Turntable)
        # The flat view is not shown, and must not bring its zoom to the status line.
        stage.camera.following = False
        stage.camera.frame(Box(0, 0, 1, 1))

    def handler(self, command: Command) -> Callable[..., Transition | None] | None:
        def refuse(*_: object) -> None:
            self.context.notify(f"{command.label} works only in a flat matrix, not in a cube")

        return refuse if command.name in FLAT_ONLY else super().handler(command)

    def edit_rule(self) -> Transition:
        def take(rule: CubeRule) -> None:
            if rule != self.sim.world.rule:
                self.sim.change(replace(self.sim.world.pattern(), rule=rule))
            self.context.notify(f"Rule {rule.notation}")

        return ask_rule(self.context, self.sim.world.rule.notation, take)

    def pan(self, dx: int, dy: int) -> None:
        self.table.turn(dx * DEGREES_A_KEY, dy * DEGREES_A_KEY)

    def spin(self) -> None:
        self.table.spinning = not self.table.spinning
        self.context.announce_switch("Turning by itself", self.table.spinning)

    def zoom_in(self) -> None:
        self._zoom(closer=True)

    def zoom_out(self) -> None:
        self._zoom(closer=False)

    def _zoom(self, closer: bool) -> None:
        self.table.scale(closer)
        self.context.notify(f"Zoom {self.table.zoom:.0%}")

    def fit(self) -> None:
        self.table.reset()
        self.context.notify("Showing the whole cube")

    def grid(self) -> None:
        self.table.walls = not self.table.walls
        self.context.announce_switch("Grid lines", self.table.walls)

    def export_png(self) -> Transition:
        return self._export(".png")

    def export_gif(self) -> Transition:
        return self._export(".gif")

    def _export(self, ending: str) -> Transition:
        from game.scenes.export.delivery import export_game

        return export_game(self.stage, ending, angle=self.table.angle)

    def pointer(self, event: Pointer) -> Transition | None:
        if any(overlay.pointer(event) for overlay in reversed(self.stage.overlays)):
            return None
        return self.board_pointer(event)

    def board_pointer(self, event: Pointer) -> Transition | None:
        if event.kind == "wheel" and event.delta[1]:
            self.table.scale(event.delta[1] > 0)
        elif event.kind == "move" and event.button:
            degrees = DEGREES_A_DRAG / self.view.area.height
            self.table.turn(event.delta[0] * degrees, event.delta[1] * degrees)
        return None

    def draw_world(self, canvas: Canvas) -> None:
        self.draw_cube(canvas, self.view.area)

    def draw_cube(self, canvas: Canvas, area: Rect, cursor: Place | None = None) -> None:
        table = self.table
        view = View(table.angle, table.zoom, table.walls, cursor, self._changes(), canvas.theme.hot)
        draw_cube(canvas, self.sim, self.stage.colors, area, view)

    def _changes(self) -> tuple[Indices, ...]:
        if not self.sim.look.pacer:
            return ()
        activity = self.sim.activity(stack_box(self.side))
        rows = activity.rows.reshape(self.side, self.side)
        return tuple(map(np.flatnonzero, (activity.columns, rows.any(axis=0), rows.any(axis=1))))
