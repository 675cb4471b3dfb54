"""Plays the real game through its frame function, with real input events."""

import numpy as np
import pygame

from game.app import gamepad, script
from game.app.replay import FRAME, replay_app
from game.engines.options import DEFAULT_OPTIONS
from game.formats.reading import read_pattern
from game.life.cells import NO_CELLS, Cells
from game.life.geometry import Box
from game.life.matrix import SMALL
from game.life.pattern import Pattern
from game.life.saved_game import SavedGame
from game.scenes.play import PlayScene
from game.ui.canvas import Canvas
from game.ui.transitions import Begin

R_PENTOMINO = Pattern(Cells.from_picture(".** **. .*.").centered(), matrix=SMALL)
EMPTY = Pattern(NO_CELLS, matrix=SMALL)
GLIDER = "bo$2bo$3o!"


def _pad_events(name):
    """A press and a release of a button or a trigger."""
    if name in ("LT", "RT"):
        axis = next(axis for axis, ends in gamepad.AXES.items() if name in ends)
        moves = ({"axis": axis, "value": tilt} for tilt in (gamepad.FULL_TILT, 0))
        return [pygame.Event(pygame.CONTROLLERAXISMOTION, instance_id=0, **move) for move in moves]
    code = next(code for code, button in gamepad.BUTTONS.items() if button == name)
    kinds = pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP
    return [pygame.Event(kind, button=code, instance_id=0) for kind in kinds]


class Player:
    """Actions chain. Each field of a replay's `state` is an attribute."""

    def __init__(self, options=DEFAULT_OPTIONS):
        self.app = replay_app(options)

    def __getattr__(self, field):
        try:
            return self.app.state()[field]
        except KeyError:
            raise AttributeError(field) from None

    @property
    def context(self):
        return self.app.context

    @property
    def top(self):
        return self.app.stack.top

    @property
    def board(self):
        return next(scene.game for scene in reversed(self.app.stack.scenes) if isinstance(scene, PlayScene))

    @property
    def points(self):
        return self.board.sim.world.cells().points()

    @property
    def notice(self):
        return self.context.notice.text if self.context.notice else ""

    def send(self, events):
        self.app.frame(events, 0)
        return self

    def open(self, game):
        """Starts playing a SavedGame, a Pattern, or the text of a pattern file."""
        game = read_pattern(game.encode()) if isinstance(game, str) else game
        self.app.attempt(lambda: Begin(SavedGame(game) if isinstance(game, Pattern) else game))
        return self

    def press(self, *keys):
        return self.send(script.TEXT_VERBS["key"](" ".join(keys)))

    def type(self, text):
        return self.send(script.typing_events(text))

    def mouse(self, verb, *numbers):
        """Any mouse line of a replay script, such as `mouse("drag", 10, 50, 90, 50)`."""
        return self.send(script.MOUSE_VERBS[verb][1](*numbers))

    def click(self, words, exactly=False):
        """Clicks where these words are drawn, the last of them if they stand twice."""
        places = [(text.index(words), rect, len(text)) for text, rect in self.texts() if words in text]
        places = [place for place in places if place[2] == len(words) or not exactly]
        assert places, f"{words!r} is not on the screen:\n{self.screen()}"
        start, rect, length = places[-1]
        return self.mouse(
            "click", rect.left + rect.width * (2 * start + len(words)) // (2 * length), rect.centery
        )

    def pad(self, *buttons):
        return self.send([event for name in " ".join(buttons).split() for event in _pad_events(name)])

    def drop(self, path):
        return self.send(script.TEXT_VERBS["drop"](str(path)))

    def frames(self, count):
        for _ in range(count):
            self.app.frame((), FRAME)
        return self

    def resize(self, width, height):
        self.app.window.resize((width, height))
        return self.send([pygame.Event(pygame.WINDOWSIZECHANGED)])

    def pixel_of(self, x, y):
        """The window pixel in the middle of a cell."""
        return self.board.view.rect_of(Box(x, y, 1, 1)).center

    def pixels(self):
        """The window as an [x, y, RGB] array."""
        self.app.draw()
        return pygame.surfarray.array3d(self.app.window.surface)

    def color_at(self, x, y):
        """The color that a cell is drawn in."""
        return tuple(np.array(self.pixels()[self.pixel_of(x, y)]).tolist())

    def texts(self):
        """Each piece of text that the window draws, with its rectangle."""
        drawn, real = [], Canvas.text

        def recording(canvas, text, *arguments, **named):
            drawn.append((text, real(canvas, text, *arguments, **named)))
            return drawn[-1][1]

        Canvas.text = recording
        try:
            self.app.draw()
        finally:
            Canvas.text = real
        return drawn

    def screen(self):
        """All the text in the window. Pieces that touch are joined."""
        words, end = "", None
        for text, rect in self.texts():
            words, end = words + (text if rect.topleft == end else f"\n{text}"), rect.topright
        return words

    def close(self):
        self.app.close()
        self.app.window.close()
