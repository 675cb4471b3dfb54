"""Puts a new game of free play on the stack."""

from dataclasses import replace

from game.commands import table as cmd
from game.life.saved_game import COLORINGS, SavedGame
from game.scenes.game.game import Game
from game.scenes.play import CubePlay, FlatPlay, PlayScene
from game.scenes.prompt import PromptScene
from game.scenes.sandbox import SandboxScene
from game.sim.simulation import Simulation
from game.ui.context import Context
from game.ui.dialogs import ProgressDialog
from game.ui.scene import Push, Stack
from game.ui.transitions import Begin, Perform, Transition

# A game of more bytes than this is set up on a worker.
LARGEST_AT_ONCE = 1 << 20


def begin(context: Context, stack: Stack, request: Begin) -> Transition | None:
    # First what can fail, so that a refusal leaves the game in progress alone.
    if request.ready is None and _is_large(request.game):
        return Push(
            ProgressDialog(context, "Setting up", lambda task: _prepared(context, request), lambda it: it)
        )
    game = Game(context, request.ready or _simulation(context, request.game))
    # A game that was played before has its own coloring. A new one has the player's.
    new = not request.game.color_runs
    if new and not game.sim.sandbox and context.settings.coloring in COLORINGS:
        game.sim.coloring = context.settings.coloring
    game.camera.following, game.judge.surprise = request.follow, request.surprise
    if request.marked:
        game.point_out(request.marked)
    games = [height for height, scene in enumerate(stack) if isinstance(scene, PlayScene)]
    prompts = [height for height, scene in enumerate(stack) if isinstance(scene, PromptScene)]
    if games:
        stack.cut(games[0])
    elif prompts:
        stack.cut(prompts[0] + 1)
    elif not request.stay:
        stack.cut(1)
        stack.push(PromptScene(context))
    if game.sim.world.matrix.depth:
        stack.push(CubePlay(game))
    else:
        stack.push(SandboxScene(game, new) if game.sim.sandbox else FlatPlay(game))
    context.awaited_rule = None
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
