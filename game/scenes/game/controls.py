"""The commands that differ between a flat matrix and a cube."""

import math
from dataclasses import replace
from typing import Protocol

from game.base.numbers import brief
from game.board.board import SMALLEST_GRID_CELL
from game.board.judge import ObjectLabel
from game.commands import table as cmd
from game.life.blocks import Block
from game.life.environment import check_takes_factors
from game.life.geometry import Box, Point
from game.life.rules.cubic import CubeRule
from game.scenes.game.game import Game
from game.sim.action import action_box
from game.sim.editing import Conversion
from game.sim.overview import LARGEST_SEEN_AT_ONCE
from game.ui.canvas import Pointer
from game.ui.dialogs import ProgressDialog
from game.ui.scene import Push
from game.ui.transitions import Action, Bindings, Transition

# An arrow key moves the view by this part of its height.
PAN_PARTS = 12
# In pixels: how far the mouse may move during a click, and how far off a thing it may point.
CLICK_SLIP, POINTING_SLACK = 3, 6
DEGREES_A_KEY = 5
# A drag as long as the board is high turns the cube this far.
DEGREES_A_DRAG = 180


class Controls(Protocol):
    def bindings(self) -> Bindings: ...

    def pointer(self, event: Pointer) -> bool:
        """Whether the event has moved the view."""


class FlatControls:
    """Each dialog is imported on first use, so that a game opens sooner."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.context, self.camera = game.context, game.camera
        # Where the right button went down, until the mouse moves.
        self._right_press: Point | None = None

    def bindings(self) -> Bindings:
        middle = self.game.view.center
        return {
            **cmd.PAN.to(self.pan),
            cmd.ZOOM_IN: lambda: self.zoom(True, middle),
            cmd.ZOOM_OUT: lambda: self.zoom(False, middle),
            cmd.FIT: self.fit,
            cmd.FOLLOW: self.follow,
            cmd.GRID: self.grid,
            cmd.EDIT_RULE: self.edit_rule,
            cmd.CONVERT: self.convert,
            cmd.CENSUS: self.census,
            cmd.IDENTIFY: lambda: self.identify(self._pointed_cell),
            cmd.PRINT_PAGE: lambda: self.export(".pdf", printing=True),
            cmd.EXPORT_PNG: lambda: self.export(".png"),
            cmd.EXPORT_GIF: lambda: self.export(".gif"),
            cmd.EXPORT_MENU: self.export_menu,
        }

    def pointer(self, event: Pointer) -> bool:
        dragged = event.kind == "move" and event.button in ("right", "middle")
        if dragged:
            self.camera.pan(-event.delta[0], -event.delta[1])
        elif event.kind == "wheel" and event.delta[1]:
            self.camera.zoom(event.delta[1] > 0, event.position)
        return dragged or event.kind == "wheel"

    def right_click(self, event: Pointer) -> Point | None:
        """The cell, if this event ends a click of the right button. A drag only moves the view."""
        pressed, view = self._right_press, self.game.view
        if event.kind == "press" and event.button == "right" and view.area.collidepoint(event.position):
            self._right_press = event.position
        elif pressed and math.dist(pressed, event.position) > CLICK_SLIP:
            self._right_press = None
        elif pressed and event.kind == "release":
            self._right_press = None
            return view.cell_at(event.position)
        return None

    def pan(self, dx: int, dy: int) -> None:
        stride = self.game.view.area.height // PAN_PARTS
        self.camera.pan(dx * stride, dy * stride)

    def zoom(self, closer: bool, anchor: Point) -> None:
        self.camera.zoom(closer, anchor)
        size, zoom = self.game.view.size, self.game.view.zoom
        self.context.notify(f"Zoom 1:{brief(1 << zoom)}" if zoom else f"Zoom {size}:1")

    def fit(self) -> Transition | None:
        """Frames the action, or everything if the action is framed already."""
        camera, world = self.camera, self.game.sim.world

        def show(action: Box | None) -> None:
            self.context.notify(f"Showing {camera.fit(action)}")

        if not camera.on_action and world.nbytes > LARGEST_SEEN_AT_ONCE:
            return Push(ProgressDialog(self.context, "Finding the action", lambda _: action_box(world), show))
        show(None if camera.on_action else action_box(world))
        return None

    def follow(self) -> None:
        self.camera.following = not self.camera.following
        self.context.announce_switch("Follow", self.camera.following)

    def grid(self, on_by_default: bool = False) -> None:
        self.game.grid = not self.game.grid
        shown = self.game.grid != on_by_default
        if shown and self.game.view.size < SMALLEST_GRID_CELL:
            self.context.notify("Grid lines on: zoom in to see them")
        else:
            self.context.announce_switch("Grid lines", shown)

    def edit_rule(self) -> Transition:
        from game.scenes.rules.editor import RuleEditor, RuleTarget

        return Push(RuleEditor(self.context, RuleTarget(self.game.sim.world, self.game.play)))

    def convert(self) -> Transition:
        from game.scenes.game.convert import ConvertMenu

        return Push(ConvertMenu(self.game))

    def environment(self, paint: Action) -> Transition:
        """`paint` leads from the menu to the painter."""
        from game.scenes.game.environment import EnvironmentMenu

        check_takes_factors(self.game.sim.world.rule)
        return Push(EnvironmentMenu(self.game, paint))

    def census(self) -> Transition:
        from game.scenes.game_census import GameCensusScene

        return Push(GameCensusScene(self.game.judge))

    @property
    def _pointed_cell(self) -> Point | None:
        labels = (overlay for overlay in self.game.overlays if isinstance(overlay, ObjectLabel))
        pixel = next(labels).pixel
        return pixel and self.game.view.cell_at(pixel)

    def identify(self, cell: Point | None, clicked: bool = False, ghost: Block | None = None) -> Transition:
        """The selection comes before the thing at the cell, unless that is clicked outside it."""
        from game.modes.identify import Question
        from game.scenes.identify import IdentifyScene

        game, selection = self.game, self.game.selection
        if clicked and selection and cell and not selection.holds(*cell):
            selection = None
        slack = max(2, (POINTING_SLACK << game.view.zoom) // game.view.size)
        in_hand = ghost.cells if ghost else None
        question = Question(game.sim.world, selection, cell, slack, game.judge.origin, in_hand)
        return Push(IdentifyScene(self.context, question))

    def export(self, ending: str, printing: bool = False) -> Transition:
        from game.scenes.export import export_game

        return export_game(self.context, self.game.sim, self.game.selection, ending, printing)

    def export_menu(self) -> Transition:
        from game.scenes.export import ExportMenu

        return Push(ExportMenu(self.context, self.game.sim, self.game.selection))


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
