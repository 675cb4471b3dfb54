"""Puts a new game on the stack."""

from game.life.saved_game import COLORINGS, SavedGame
from game.scenes.environment.commands import Factors
from game.scenes.game.autosave import Autosave
from game.scenes.game.play import PlayScene
from game.scenes.game.stage import Overlay, Stage
from game.scenes.history.later_edits import LaterEdits
from game.scenes.history.waiting import Waiting
from game.scenes.judging.live import LiveJudge
from game.scenes.judging.pointing import Pointing
from game.scenes.rules.history_view import HistoryView
from game.scenes.title.prompt import PromptScene
from game.sim.simulation import Simulation
from game.ui.context import Context
from game.ui.stack import Stack
from game.ui.transitions import Begin, Perform, Push, Transition
from game.ui.working import Working

# The overlays that every game has from its start. Others are made when they are first asked for.
COMMON_OVERLAYS = (Autosave, Waiting, LaterEdits)
STANDING_OVERLAYS: tuple[type[Overlay], ...] = (*COMMON_OVERLAYS, HistoryView, Factors, LiveJudge, Pointing)
CUBE_OVERLAYS: tuple[type[Overlay], ...] = (*COMMON_OVERLAYS, LiveJudge)
# A game of more bytes than this is set up on a worker.
LARGEST_AT_ONCE = 1 << 20


def begin(context: Context, stack: Stack, request: Begin) -> Transition | None:
    # First what can fail, so that a refusal leaves the game in progress alone.
    if request.ready is None and _is_large(request.game):
        return Push(Working(context, "Setting up", lambda task: _prepared(context, request), lambda it: it))
    stage = Stage(context, request.ready or _simulation(context, request.game))
    # A game that was played before has its own coloring. A new one has the player's.
    if not request.game.stretches and context.settings.coloring in COLORINGS:
        stage.sim.coloring = context.settings.coloring
    stage.camera.following = request.follow
    games = [height for height, scene in enumerate(stack) if isinstance(scene, PlayScene)]
    prompts = [height for height, scene in enumerate(stack) if isinstance(scene, PromptScene)]
    if games:
        stack.cut(games[0])
    elif prompts:
        stack.cut(prompts[0] + 1)
    elif not request.stay:
        stack.cut(1)
        stack.push(PromptScene(context))
    in_cube = bool(stage.sim.world.matrix.depth)
    for kind in CUBE_OVERLAYS if in_cube else STANDING_OVERLAYS:
        stage.overlay(kind)
    stack.push(_cube_play(stage) if in_cube else PlayScene(stage))
    context.pass_on(request.game.pattern.notices)
    return Perform("edit") if request.edit else None


def _cube_play(stage: Stage) -> PlayScene:
    from game.scenes.cube.play import CubePlay

    return CubePlay(stage)


def _is_large(game: SavedGame) -> bool:
    return sum(frame.pattern.cells.nbytes for frame in game.frames) > LARGEST_AT_ONCE


def _simulation(context: Context, game: SavedGame) -> Simulation:
    return Simulation(game, context.options, blocking=context.blocking)


def _prepared(context: Context, request: Begin) -> Begin:
    sim = _simulation(context, request.game)
    # The first frame asks for these, and a world remembers them.
    _ = sim.world.population, sim.world.bounds
    return request._replace(ready=sim)
