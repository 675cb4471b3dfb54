"""The screen on which free play runs, flat or in a cube."""

from abc import abstractmethod
from functools import partial

from game.base.text import safe_line
from game.commands import table as cmd
from game.commands.command import Command, Group
from game.life.geometry import Box
from game.life.pattern import Pattern
from game.modes.sandbox.toys import Launcher, Toy
from game.scenes.editor.cube import CubeEditor
from game.scenes.editor.editor import EditorScene
from game.scenes.editor.painter import environment_menu
from game.scenes.game.controls import CubeControls, FlatControls
from game.scenes.game.game import Game
from game.scenes.game.saving import copy_pattern
from game.scenes.game.scene import LATER_GROUPS, GameScene
from game.scenes.game.travel import BackwardRun, Travel
from game.scenes.toys.aim import draw_aim, ring_age
from game.scenes.toys.hand import ToyHand
from game.scenes.toys.spotter import Spotter
from game.scenes.toys.strip import draw_strip
from game.sim.snapshot import Snapshot
from game.ui.canvas import Canvas, Pointer
from game.ui.hints import Hint, Hints
from game.ui.scene import Push
from game.ui.transitions import Bindings, Pop, Transition

COLOR_HINTS = cmd.AUTO_COLOR, cmd.NEXT_COLOR, cmd.NEXT_BACKGROUND


class PlayScene(GameScene):
    name = "play"
    groups: tuple[Group, ...] = ("play", "game", "files")

    def bindings(self) -> Bindings:
        return {
            **super().bindings(),
            **Travel(self.context, self.sim, self.game.timeline, self.game.graph).bindings(),
            cmd.EDIT: lambda: Push(self.editor()),
            cmd.COPY_PATTERN: lambda: copy_pattern(self.context, self.sim),
        }

    @abstractmethod
    def editor(self) -> GameScene: ...

    def stamp(self, pattern: Pattern) -> Transition | None:
        editor = self.editor()
        editor.stamp(pattern)
        return Push(editor)

    def back(self) -> Transition | None:
        if self.sim.progress is None:
            return Pop()
        self.sim.cancel()
        self.context.notify("Stopped")
        return None

    def removed(self) -> None:
        self.game.close()

    def game_in_progress(self) -> Snapshot:
        return self.sim.snapshot()

    def update(self, dt: float) -> Transition | None:
        self.sim.update(dt)
        return super().update(dt)

    @property
    def caption(self) -> str:
        return safe_line(self.sim.name, 60)

    @property
    def tag(self) -> str:
        if self.sim.progress is not None:
            return "WORKING"
        return "PAUSED" if self.sim.paused else ""

    def hints(self) -> Hints:
        classic = cmd.SAVE, cmd.SLOWER, cmd.FASTER, *COLOR_HINTS, cmd.PACER, cmd.EDIT
        if self.sim.progress is not None:
            return (*classic, Hint(cmd.BACK, "Stop"))
        ways_out = cmd.HELP, Hint(cmd.COMMAND_MENU, sign="≡"), Hint(cmd.BACK, sign="◄")
        if self.sim.paused:
            go_on = Hint(cmd.PAUSE, "Go on", sign="►")
            return (go_on, cmd.STEP, cmd.STEP_BACK, cmd.TIMELINE, cmd.SAVE, cmd.EDIT, *ways_out, cmd.NOTES)
        return (Hint(cmd.PAUSE, sign="‖"), *classic, *ways_out)

    def state(self) -> dict[str, object]:
        sim, look = self.sim, self.sim.look
        return {
            "generation": sim.generation,
            "population": sim.population,
            "matrix": sim.world.matrix.name,
            "delay": sim.pace.delay,
            "color": look.color,
            "background": look.background,
            "auto": look.auto,
            "pacer": look.pacer,
            "paused": sim.paused,
            "step": sim.pace.step,
            "rule": sim.world.rule.notation,
        }


class FlatPlay(PlayScene):
    """It has the strip of toys. With none in hand, a drag opens the editor."""

    controls: FlatControls
    # The toys come last, so that they take no key which the player has bound to something else.
    own_groups: tuple[Group, ...] = (*PlayScene.groups, "everywhere", "toys", "identifying")

    def __init__(self, game: Game) -> None:
        super().__init__(game, FlatControls(game))
        self.hand, self.spotter = ToyHand(game, self.toy_used), Spotter(game)
        self.backward = BackwardRun(self.sim, game.timeline)

    @property
    def groups(self) -> tuple[Group, ...]:  # type: ignore[override]
        groups = (*self.own_groups, *LATER_GROUPS, *self.game.icon_groups)
        if self.hand.turn_command is cmd.TURN_STAMP_SIXTH:
            groups = (*groups, "hexagon_stamp")
        return ("holding", *groups) if self.hand.toy else groups

    def bindings(self) -> Bindings:
        return {
            **super().bindings(),
            **self.hand.bindings(),
            cmd.RUN_BACK: self.backward.start,
            cmd.ENVIRONMENT: lambda: environment_menu(self.game, partial(PlayScene.stamp, self)),
        }

    def editor(self) -> EditorScene:
        return EditorScene(self.game)

    @property
    def stamps_by_default(self) -> bool:
        return self.hand.toy is not None

    def stamp(self, pattern: Pattern) -> Transition | None:
        if self.hand.toy is None:
            return super().stamp(pattern)
        self.hand.borrow(pattern)
        return None

    def toy_used(self) -> None:
        self.backward.stop()

    def undo(self) -> None:
        self.backward.stop()
        super().undo()

    def back(self) -> Transition | None:
        if self.hand.toy is None or self.sim.progress is not None:
            return super().back()
        self.hand.take(None)
        return None

    def revealed(self) -> None:
        # The button may have come up while another screen had the mouse.
        self.hand.grip = None

    def removed(self) -> None:
        self.spotter.close()
        super().removed()

    def board_pointer(self, event: Pointer) -> Transition | None:
        if cell := self.controls.right_click(event):
            return self.controls.identify(cell, clicked=True)
        if self.controls.pointer(event):
            return None
        if self.hand.toy:
            return self.hand.pointer(event)
        if not event.clicks(self.view.area):
            return None
        editor = self.editor()
        editor.board_pointer(event)
        return Push(editor)

    def update(self, dt: float) -> Transition | None:
        if self.backward.running and cmd.RUN_BACK in self.context.held.values():
            self.backward.start()
        self.backward.update()
        super().update(dt)
        self.spotter.update()
        return self.hand.update()

    @property
    def tag(self) -> str:
        return "◄◄" if self.backward.running else super().tag

    def frame_key(self) -> object:
        return super().frame_key(), ring_age(self.hand), [tag.since for tag in self.spotter.tags]

    def hints(self) -> Hints:
        if self.hand.toy is None or self.sim.progress is not None:
            return (*super().hints(), *[cmd.IDENTIFY] * self.sim.paused)
        return (*self.toy_hints(self.hand.toy), Hint(cmd.BACK, "Put down"))

    def toy_hints(self, toy: Toy) -> Hints:
        pause = Hint(cmd.PAUSE, "Go on") if self.tag == "PAUSED" else Hint(cmd.PAUSE, sign="‖")
        turn = cmd.TURN_TOY if self.context.using_pad else self.hand.turn_command
        turns = isinstance(toy, Launcher) or self.context.using_pad
        return (
            Hint(cmd.USE_TOY, toy.verb),
            Hint(cmd.MOVE_TOY.right, "Move", "←↑↓→"),
            *([Hint(turn, toy.turn_word)] if turns else []),
            Hint(cmd.NEXT_KIND, toy.kind_word),
            *([Hint(cmd.LIBRARY, "Library")] if toy is self.hand.stamp else []),
            pause,
            cmd.HELP,
            cmd.SAVE,
            cmd.RUN_BACK,
            cmd.SLOWER,
            cmd.FASTER,
            Hint(cmd.COMMAND_MENU, sign="≡"),
        )

    def foot_buttons(self) -> list[tuple[str, Command]]:
        return [("Rewind", cmd.RUN_BACK), ("Undo", cmd.UNDO), ("Draw", cmd.EDIT)]

    def draw_board(self, canvas: Canvas) -> None:
        self.game.draw(canvas, self.game.grid)
        with canvas.clipped(self.view.area):
            draw_aim(canvas, self.hand)
            self.spotter.draw(canvas)
        draw_strip(canvas, self.hand, self.foot_buttons())

    def state(self) -> dict[str, object]:
        toy, found = self.hand.toy, list(self.spotter.collection.told)
        return {
            **super().state(),
            **({"toy": toy.name.lower()} if toy else {}),
            **({"found": found} if found else {}),
        }


class CubePlay(PlayScene):
    groups = ("cube", *PlayScene.groups, "everywhere", *LATER_GROUPS)

    def __init__(self, game: Game) -> None:
        super().__init__(game, CubeControls(game))
        # The flat view is not shown, and must not bring its zoom to the status line.
        game.camera.following = False
        game.camera.frame(Box(0, 0, 1, 1))

    def editor(self) -> CubeEditor:
        return CubeEditor(self.game)

    def board_pointer(self, event: Pointer) -> None:
        self.controls.pointer(event)

    def draw_board(self, canvas: Canvas) -> None:
        self.game.turntable.show(canvas, self.view.area)

    def hints(self) -> Hints:
        """Turning comes early and the colors last, since the line has no room for all."""
        first, *rest = (hint for hint in super().hints() if hint not in (cmd.PACER, *COLOR_HINTS))
        colors = [hint for hint in super().hints() if hint in COLOR_HINTS]
        return (first, Hint(cmd.PAN.right, "Turn", "←↑↓→"), *rest, cmd.SPIN, *colors)

    def state(self) -> dict[str, object]:
        return {**super().state(), "angle": [round(degrees) for degrees in self.game.turntable.angle]}
