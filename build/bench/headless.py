"""The real game, with no screen and a user folder of its own."""

import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from unittest import mock

from bench.measure import timed
from game.app.app import App
from game.app.replay import FRAME, replay_app
from game.engines.options import DEFAULT_OPTIONS, EngineOptions
from game.life.geometry import Box
from game.life.matrix import Matrix
from game.life.pattern import Pattern
from game.life.saved_game import SavedGame
from game.sim.soup import soup
from game.ui.keyboard import key_events
from game.ui.transitions import Begin


@contextmanager
def at_title(options: EngineOptions = DEFAULT_OPTIONS, blocking: bool = True) -> Iterator[App]:
    with (
        tempfile.TemporaryDirectory() as home,
        mock.patch.dict(os.environ, VGALIFE_HOME=home, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy"),
    ):
        app = replay_app(options)
        app.context.blocking = blocking
        try:
            yield app
        finally:
            app.close()
            app.window.close()


@contextmanager
def playing(
    box: Box, matrix: Matrix, options: EngineOptions = DEFAULT_OPTIONS, blocking: bool = True
) -> Iterator[App]:
    """On a soup that fills the box."""
    with at_title(options, blocking) as app:
        app.attempt(lambda: Begin(SavedGame(Pattern(soup(box, 1), matrix=matrix), delay=0)))
        while app.stack.top.name == "working":
            time.sleep(FRAME)
            app.frame((), FRAME)
        yield app


def press(app: App, key: str) -> float:
    """Seconds from the key to the frame that answers it."""

    def answer() -> None:
        app.frame(key_events(key), FRAME)
        app.show()

    return timed(answer).wall
