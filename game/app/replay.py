"""The game on a fixed clock, played by a script."""

import io
import json
from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path

import pygame

from game.app.app import App
from game.app.launch import prepare_for_workers
from game.app.script import Line, parse_script
from game.app.window import has_screen, replay_window
from game.base.errors import GameError
from game.base.numbers import to_digits
from game.engines.options import EngineOptions
from game.life.saved_game import SavedGame
from game.storage.files import write_atomically
from game.storage.paths import expanded, user_folders
from game.ui.context import Context
from game.ui.system import FencedSystem
from game.ui.transitions import Begin

FRAME = 1 / 60
SEED = 1988
# The daily challenge must be the same in every run of a script.
TODAY = date(1988, 11, 15)


def replay_app(options: EngineOptions, rule_folders: Sequence[Path] = ()) -> App:
    """The real game, with the clock, the seed and the date fixed."""
    folders = user_folders()
    context = Context(
        folders, options, FencedSystem(folders.home), SEED, TODAY, blocking=True, rule_folders=rule_folders
    )
    # Released scripts count on a browser that always opens in the saved games.
    context.remembers_folder = False
    return App(context, replay_window())


def replay(
    script: str,
    source: str,
    game: SavedGame | None,
    options: EngineOptions,
    report: Callable[[str], None],
    rule_folders: Sequence[Path] = (),
) -> None:
    """`report` is given each `state` line."""
    lines = parse_script(script, source)
    prepare_for_workers()
    app = replay_app(options, rule_folders)
    try:
        if game:
            app.attempt(lambda: Begin(game))
        for line in lines:
            try:
                _perform(app, line, report)
            except GameError as error:
                raise type(error)(f"{source}, line {line.number}: {error}") from error
    finally:
        app.close()
        app.window.close()


def _perform(app: App, line: Line, report: Callable[[str], None]) -> None:
    if line.verb == "state":
        report(_json_line(app.state()))
    elif line.verb == "shot":
        _shoot(app, expanded(line.text))
    elif line.verb == "frames":
        _pass_frames(app, *line.numbers)
    elif line.verb == "remember":
        app.context.remembers_folder = True
    elif line.verb == "resize":
        app.window.resize((line.numbers[0], line.numbers[1]))
        app.frame([pygame.Event(pygame.WINDOWSIZECHANGED)], 0)
    else:
        app.frame(line.events, 0)


def _pass_frames(app: App, count: int) -> None:
    for _ in range(count):
        if not app.running:
            return
        # The real mouse and keyboard have no part in a replay.
        pygame.event.clear()
        app.frame((), FRAME)
        if app.running and has_screen():
            app.show()


def _shoot(app: App, path: Path) -> None:
    if app.running:
        app.draw()
        app.font.fallback.wait()
        app.draw()
    if path.suffix.lower() != ".png":
        app.context.system.check_replace(path)
    picture = io.BytesIO()
    pygame.image.save(app.window.surface, picture, "png")
    write_atomically(path, picture.getvalue())


def _json_line(fields: dict[str, object]) -> str:
    """As json.dumps, which refuses the longest generations."""

    def written(value: object) -> str:
        return to_digits(value) if type(value) is int else json.dumps(value)

    return "{" + ", ".join(f'"{name}": {written(value)}' for name, value in fields.items()) + "}"
