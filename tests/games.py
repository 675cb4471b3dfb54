"""Small games in progress."""

import threading

from game.life.cells import Cells
from game.life.matrix import SMALL
from game.life.pattern import Pattern
from game.life.saved_game import SavedGame
from game.render.palette import DEFAULT_PALETTE, builtin_palettes
from game.render.style import style_of
from game.sim.simulation import Simulation
from game.storage.continue_store import ContinueStore
from game.storage.games import load_game
from game.storage.paths import user_folders

R_PENTOMINO = Cells.from_picture(".** **. .*.").centered()


def started(cells=R_PENTOMINO, matrix=SMALL, *, blocking=True, **settings):
    game = SavedGame(Pattern(cells, matrix=matrix, name="R-pentomino"), **{"delay": 0, **settings})
    return Simulation(game, blocking=blocking)


def played(sim, frames):
    sim.paused = False
    for _ in range(frames):
        sim.update(1 / 60)
    return sim


def edit(sim, change, joined=False):
    sim.adopt(sim.history.now.edited(change, sim.look.color, None), joined)


def picture(sim, box, zoom=0):
    """The inks that the box is drawn in."""
    return style_of(sim, builtin_palettes()[DEFAULT_PALETTE]).inks_of(sim.layers(box, zoom))


def inks_of(sim):
    """Each drawn cell's ink, by its place."""
    box = sim.world.matrix.box or sim.world.bounds.grown(40)
    xs, ys, inks = Cells.from_array(picture(sim, box), box.left, box.top).coordinates()
    return dict(zip(zip(xs.tolist(), ys.tolist(), strict=True), inks.tolist(), strict=True))


def kept_game():
    """What "continue" would open."""
    return ContinueStore(user_folders()).last()


def unfinished():
    """By the name of the file."""
    return {path.stem: load_game(path) for path in sorted(user_folders().unfinished.glob("*"))}


class Gate:
    """Holds an engine's steps until it is opened or they are stopped, as a very long step would."""

    def __init__(self, monkeypatch, sim):
        self.opened, self.entered, self.calls = threading.Event(), threading.Event(), 0
        engine = type(sim.world)
        advanced = engine.advanced

        def held(world, generations, task=None):
            self.calls += 1
            self.entered.set()
            while not self.opened.wait(0.002):
                if task.stopped:
                    return world
            return advanced(world, generations, task)

        monkeypatch.setattr(engine, "advanced", held)
