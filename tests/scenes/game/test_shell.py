import os
import sys

import pytest

from game.ui.system import System
from tests.games import kept_game
from tests.player import R_PENTOMINO

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="stands in for a Linux terminal")


@pytest.fixture
def playing(player, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("TERMINAL", raising=False)
    return player.open(R_PENTOMINO).frames(60)


@pytest.mark.parametrize("original", ["/usr/lib/mine", ""])
def test_the_terminal_opens_in_the_saves_folder_without_the_bundles_libraries(
    playing, home, tmp_path, monkeypatch, original
):
    os.mkfifo(tmp_path / "report")
    (tmp_path / "xterm").write_text(
        f'#!/bin/sh\necho "$(pwd -P)|$LD_LIBRARY_PATH|$_PYI_LEVEL" > "{tmp_path}/report"\n'
    )
    (tmp_path / "xterm").chmod(0o755)
    monkeypatch.setattr(sys, "_MEIPASS", "/bundle", raising=False)
    monkeypatch.setenv("LD_LIBRARY_PATH", f"/bundle:{original}".rstrip(":"))
    monkeypatch.setenv("LD_LIBRARY_PATH_ORIG", original)
    monkeypatch.setenv("_PYI_LEVEL", "1")
    playing.context.system = System()
    playing.press("ctrl+d").context.continue_writer.wait()
    assert "terminal is opening" in playing.notice
    assert (tmp_path / "report").read_text() == f"{(home / 'saves').resolve()}|{original}|\n"
    assert playing.paused
    assert kept_game().pattern.generation == playing.generation


def test_with_no_terminal_it_says_so(playing):
    playing.context.system = System()
    assert "No terminal" in playing.press("ctrl+d").notice


def test_a_replay_starts_no_terminal(playing, monkeypatch):
    monkeypatch.setenv("TERMINAL", "/bin/true")
    assert "A replay does not start" in playing.press("ctrl+d").notice
