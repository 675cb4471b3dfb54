"""Devices that do not answer until the test lets them. Each is a named pipe that real SDL code opens."""

import os
import subprocess
import sys
from contextlib import contextmanager

import pytest

from game.ui.sound import RATE, samples
from tests.command import ROOT

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pipes in its file system")

# Sounds are asked for at the start, and after each line of input. Time passes only in frames.
GAME = """
import sys, time
import pygame
from game.app.gamepad import look_for_gamepads
from game.ui import sound
from tests.player import R_PENTOMINO, Player
player = Player()
sound.monotonic = lambda: player.context.clock
player.context.system.speaker = sound.Speaker()
look_for_gamepads()
player.press("down", "up").open(R_PENTOMINO)
for _ in range(60):
    time.sleep(0.01)
    player.send(pygame.event.get()).frames(1)
print(player.generation, flush=True)
for line in sys.stdin:
    player.context.sound(line.strip())
player.close()
"""


@pytest.fixture
def pipe(tmp_path):
    os.mkfifo(tmp_path / "device")
    return tmp_path / "device"


@contextmanager
def playing(**environment):
    """Gives the process once its frames have run."""
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-c", GAME]
    with subprocess.Popen(command, cwd=ROOT, env=os.environ | environment, bufsize=0, **streams) as game:
        try:
            assert int(game.stdout.readline()) > 0
            yield game
        finally:
            game.kill()


@pytest.mark.parametrize("device", ["SDL_DISKAUDIOFILE", "SDL_GAMECONTROLLERCONFIG_FILE"])
def test_the_game_plays_and_quits_while_a_device_is_opening(pipe, device):
    with playing(**{"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": os.devnull, device: str(pipe)}) as game:
        assert b"Traceback" not in game.communicate()[1]
        assert game.returncode == 0


def test_a_late_device_plays_only_what_is_asked_for_from_then_on(pipe):
    medal = samples("medal").tobytes().strip(b"\0")
    with playing(SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=str(pipe)) as game, pipe.open("rb") as device:
        assert not any(device.read(RATE))
        game.stdin.write(b"medal\n")
        while (first := device.read(1)) == b"\0":
            pass
        assert first + device.read(len(medal) - 1) == medal


@pytest.mark.parametrize("driver", ["none-such", "alsa"])
def test_with_no_sound_device_nothing_is_said(driver):
    with playing(SDL_AUDIODRIVER=driver, ALSA_CONFIG_PATH=os.devnull) as game:
        assert game.communicate(b"medal\n")[1] == b""
        assert game.returncode == 0
