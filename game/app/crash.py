"""What happens after an error that nobody expected."""

import contextlib
import platform
import traceback
from datetime import datetime

import pygame

from game import VERSION
from game.app.app import App
from game.app.window import has_screen
from game.base.errors import WorkError
from game.storage.files import write_atomically
from game.storage.paths import user_folders


def report_crash(app: App | None, error: Exception) -> str:
    """Keeps the game, writes a log and tells the player. Gives the words that were shown."""
    words = [f"VGALIFE has to stop, because of an error of its own ({type(error).__name__})."]
    if app:
        words.append(_keep_game(app))
    log, now = user_folders().home / "crash.log", datetime.now().astimezone()
    heading = f"VGALIFE {VERSION} on {platform.platform()}, {now:%Y-%m-%d %H:%M:%S %z}\n"
    try:
        write_atomically(log, "".join([heading, *traceback.format_exception(error)]).encode(errors="replace"))
        words.append(f"The details are in {log}")
    except WorkError as failure:
        words.append(f"No log could be written: {failure}")
    if has_screen():
        with contextlib.suppress(pygame.error):
            pygame.display.message_box("VGALIFE", "\n".join(words), "error")
    return " ".join(words)


def _keep_game(app: App) -> str:
    # The first error is the one to report, and the game is kept whatever else fails.
    with contextlib.suppress(Exception):
        app.stack.cut(0)
    continue_writer = app.context.continue_writer
    continue_writer.wait()
    if continue_writer.failure:
        return continue_writer.take_error() or "The game in progress could not be kept."
    return 'Any game in progress is kept: choose "Continue" next time.'
