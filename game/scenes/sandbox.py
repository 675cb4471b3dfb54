"""The Sandbox: free play in a world that is already running and fills the window."""

from game.modes.sandbox.garden import LEAST_HEIGHT, LEAST_WIDTH, garden
from game.scenes.game.game import Game
from game.scenes.play import FlatPlay
from game.sim.simulation import Simulation
from game.ui.context import Context


class SandboxScene(FlatPlay):
    def __init__(self, context: Context) -> None:
        room = context.metrics.beside_dock
        size = min(room.width // LEAST_WIDTH, room.height // LEAST_HEIGHT)
        start = garden(room.width // size, room.height // size, context.new_seed())
        super().__init__(Game(context, Simulation(start, context.options, blocking=context.blocking)))
