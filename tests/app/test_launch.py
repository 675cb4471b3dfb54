"""The game on the real clock: how it starts, and what is kept however it ends."""

import signal
import subprocess
import sys

import pygame
import pytest

from game.app.app import App
from game.scenes.play import PlayScene
from game.ui.keyboard import key_events
from tests.command import ROOT, vgalife, vgalife_process
from tests.games import kept_game

# Runs the game, and does something once its first frame is shown.
AFTER_THE_FIRST_FRAME = """
import os, signal, sys
from game.cli.main import main
import game.app.launch
# Tests that run in the background inherit these as ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP"):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
game.app.launch.look_for_gamepads = lambda: ({})
sys.exit(main())
"""
NOT_FOR_THE_TITLE = (
    *(
        "PIL",
        "chardet",
        "tqdm",
        "argparse",
        "subprocess",
        "numpy.random",
        "game.native",
        "game.sim",
        "game.judge",
    ),
    *("game.engines", "game.formats", "game.library", "game.export", "game.modes", "game.board.board"),
    *("game.scenes", "game.life.saved_game", "game.life.pattern"),
)
# Modules that hold only names, numbers and the title's own commands.
FOR_THE_TITLE = {"game.engines.options", "game.formats.limits", "game.formats.errors", "game.scenes.opening"}
# The core lays the title's cells, as it does those of every screen.
FOR_ITS_CELLS = {"game.native", "game.native.library", "game.native.mosaic"}


@pytest.fixture
def pattern(tmp_path):
    path = tmp_path / "blocks.rle"
    path.write_text("2o2b2o$2o2b2o!")
    return path


def launched(then, *words):
    command = [sys.executable, "-c", AFTER_THE_FIRST_FRAME.format(then), *map(str, words)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)


def kept_population():
    return kept_game().pattern.cells.population


def pressing(monkeypatch, keys):
    """The player presses one key a frame, and then closes the window."""
    frames = [key_events(key) for key in keys.split()]
    monkeypatch.setattr(pygame.event, "get", lambda: frames.pop(0) if frames else [pygame.Event(pygame.QUIT)])


def broken(*_):
    raise ZeroDivisionError("planted")


def test_the_first_frame_loads_only_what_the_title_shows():
    loaded = launched("print(*sys.modules, flush=True), os._exit(0)").stdout.split()
    assert "game.scenes.title.title" in loaded
    spare = {name for name in loaded if name.startswith(NOT_FOR_THE_TITLE) and ".title" not in name}
    assert spare - FOR_THE_TITLE - FOR_ITS_CELLS == {"game.engines", "game.formats", "game.scenes"}


def test_closing_the_window_keeps_the_game(home, pattern, monkeypatch):
    pressing(monkeypatch, "e")
    assert vgalife(pattern) == (0, "", "")
    assert kept_population() == 8


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signals to send")
@pytest.mark.parametrize(("name", "status"), [("SIGTERM", 0), ("SIGHUP", 0), ("SIGINT", 130)])
def test_a_signal_keeps_the_game(home, pattern, name, status):
    ended = launched(f"os.kill(os.getpid(), {getattr(signal, name):d})", pattern)
    assert (ended.returncode, "Traceback" in ended.stderr) == (status, False)
    assert kept_population() == 8


@pytest.mark.parametrize("method", ["update", "draw", "bindings"])
def test_an_unexpected_error_keeps_the_game_and_says_where_the_log_is(home, pattern, monkeypatch, method):
    boxes = []
    pressing(monkeypatch, "l return")
    monkeypatch.setattr(PlayScene, method, broken)
    monkeypatch.setattr("game.app.crash.has_screen", lambda: True)
    monkeypatch.setattr(pygame.display, "message_box", lambda title, words, *_: boxes.append(words))
    message = vgalife(pattern).refusal(status=1)
    assert str(home / "crash.log") in message
    assert message.strip().endswith(boxes[0].replace("\n", " "))
    assert "ZeroDivisionError: planted" in (home / "crash.log").read_text()
    assert kept_population() == 8


def test_a_scene_that_cannot_be_closed_does_not_cost_the_game_beneath(home, pattern, monkeypatch):
    pressing(monkeypatch, "h")
    monkeypatch.setattr("game.scenes.help.HelpScene.removed", broken)
    assert "crash.log" in vgalife(pattern).refusal(status=1)
    assert kept_population() == 8


def test_an_overlay_that_cannot_be_closed_does_not_cost_the_game(home, pattern, monkeypatch):
    pressing(monkeypatch, "")
    monkeypatch.setattr("game.board.judge.LiveJudge.close", broken)
    assert "crash.log" in vgalife(pattern).refusal(status=1)
    assert kept_population() == 8


def test_an_error_before_the_first_frame_is_logged_too(home, monkeypatch):
    monkeypatch.setattr(App, "__init__", broken)
    assert str(home / "crash.log") in vgalife().refusal(status=1)
    assert "planted" in (home / "crash.log").read_text()


def test_a_crash_does_not_claim_to_have_kept_what_it_could_not(home, pattern, monkeypatch):
    home.write_text("A file where the folder should be")
    pressing(monkeypatch, "l")
    monkeypatch.setattr(PlayScene, "update", broken)
    message = vgalife(pattern).refusal(status=1)
    assert "could not be kept" in message
    assert "is kept" not in message
    assert "No log could be written" in message


def test_with_no_user_folder_the_game_plays_and_says_what_it_cannot_keep(home, pattern, monkeypatch):
    home.write_text("A file where the folder should be")
    pressing(monkeypatch, "f5 m")
    status, _, message = vgalife(pattern)
    assert status == 0
    assert "could not be kept" in message
    assert str(home) in message


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems always have a display")
@pytest.mark.parametrize("words", [[], ["replay", "-"]], ids=["play", "replay"])
def test_with_no_display_it_points_to_run(monkeypatch, tmp_path, words):
    for name in "SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY":
        monkeypatch.delenv(name, raising=False)
    # Wayland would look for its usual socket there.
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    message = vgalife_process(*words).refusal(status=1)
    assert "no display" in message
    assert "vgalife run" in message
