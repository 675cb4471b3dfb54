"""The sample games of a zip, played and saved by the game itself."""

from game.life.cells import Cells
from game.life.geometry import Box
from game.life.matrix import INFINITE, LARGE, MEDIUM, SMALL
from game.life.pattern import Pattern
from game.life.rules.notation import parse_rule
from game.life.saved_game import SavedGame
from game.sim.simulation import Simulation
from game.sim.soup import soup
from game.storage.games import game_to_bytes


def sample_games() -> dict[str, bytes]:
    def shape(picture: str) -> Cells:
        return Cells.from_picture(picture).centered()

    starts = {
        "RPENTO": (Pattern(shape(".** **. .*."), matrix=MEDIUM, name="R-pentomino"), 100),
        "PI": (Pattern(shape("*** *.* *.*"), matrix=SMALL, name="Pi"), 40),
        "ACORN": (Pattern(shape(".*..... ...*... **..***"), matrix=INFINITE, name="Acorn"), 200),
        "SOUP": (Pattern(soup(Box.centered(211, 216), 1), matrix=LARGE.wrapped(True), name="Soup"), 120),
        "MAZE": (Pattern(soup(Box.centered(9, 9), 2), parse_rule("B3/S12345"), SMALL, name="Maze"), 60),
    }
    return {f"{name}.VGA": _played(pattern, generations) for name, (pattern, generations) in starts.items()}


def _played(pattern: Pattern, generations: int) -> bytes:
    sim = Simulation(SavedGame(pattern), blocking=True)
    for _ in range(generations):
        sim.step()
    return game_to_bytes(sim.saved())
