"""The screen on which free play runs, and putting a new game on the stack."""

from abc import abstractmethod
from dataclasses import replace

from game.base.text import safe_line
from game.commands import table as cmd
from game.commands.command import Group
from game.life.geometry import Box
from game.life.pattern import Pattern
from game.life.saved_game import COLORINGS, SavedGame
from game.scenes.editor.cube import CubeEditor
from game.scenes.editor.editor import EditorScene
from game.scenes.editor.painter import environment_menu
from game.scenes.game.controls import CubeControls, FlatControls
from game.scenes.game.game import Game
from game.scenes.game.saving import copy_pattern
from game.scenes.game.scene import GameScene
from game.scenes.game.travel import Travel
from game.scenes.prompt import PromptScene
from game.sim.simulation import Simulation
from game.sim.snapshot import Snapshot
from game.ui.canvas import Canvas, Pointer
from game.ui.context import Context
from game.ui.dialogs import ProgressDialog
from game.ui.hints import Hint, Hints
from game.ui.scene import Push, Stack
from game.ui.transitions import Begin, Bindings, Perform, Pop, Transition

# A game of more bytes than this is set up on a worker.
LARGEST_AT_ONCE = 1 << 20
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

    def stamp(self, pattern: Pattern) -> Transition:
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
            return (go_on, cmd.STEP, cmd.STEP_BACK, cmd.TIMELINE, cmd.SAVE, cmd.EDIT, *ways_out)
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
    def __init__(self, game: Game) -> None:
        super().__init__(game, FlatControls(game))

    def bindings(self) -> Bindings:
        return {**super().bindings(), cmd.ENVIRONMENT: lambda: environment_menu(self.game, self.stamp)}

    def editor(self) -> EditorScene:
        return EditorScene(self.game)

    def board_pointer(self, event: Pointer) -> Transition | None:
        if self.controls.pointer(event) or not event.clicks(self.view.area):
            return None
        editor = self.editor()
        editor.board_pointer(event)
        return Push(editor)

    def draw_board(self, canvas: Canvas) -> None:
        self.game.draw(canvas, self.game.grid)
        canvas.fill(self.game.dock, canvas.theme.ground)


class CubePlay(PlayScene):
    groups = ("cube", *PlayScene.groups)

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


def begin(context: Context, stack: Stack, request: Begin) -> Transition | None:
    # First what can fail, so that a refusal leaves the game in progress alone.
    if request.ready is None and _is_large(request.game):
        return Push(
            ProgressDialog(context, "Setting up", lambda task: _prepared(context, request), lambda it: it)
        )
    game = Game(context, request.ready or _simulation(context, request.game))
    # A game that was played before has its own coloring. A new one has the player's.
    if not request.game.color_runs and context.settings.coloring in COLORINGS:
        game.sim.coloring = context.settings.coloring
    game.camera.following = request.follow
    games = [height for height, scene in enumerate(stack) if isinstance(scene, PlayScene)]
    prompts = [height for height, scene in enumerate(stack) if isinstance(scene, PromptScene)]
    if games:
        stack.cut(games[0])
    elif prompts:
        stack.cut(prompts[0] + 1)
    elif not request.stay:
        stack.cut(1)
        stack.push(PromptScene(context))
    stack.push(CubePlay(game) if game.sim.world.matrix.depth else FlatPlay(game))
    context.show_notices(request.game.pattern.notices)
    return Perform(cmd.EDIT) if request.edit else None


def _is_large(game: SavedGame) -> bool:
    return sum(frame.pattern.cells.nbytes for frame in game.frames) > LARGEST_AT_ONCE


def _simulation(context: Context, game: SavedGame) -> Simulation:
    return Simulation(game, context.options, blocking=context.blocking)


def _prepared(context: Context, request: Begin) -> Begin:
    sim = _simulation(context, request.game)
    # The first frame asks for these, and a world remembers them.
    _ = sim.world.population, sim.world.bounds
    return replace(request, ready=sim)
