import errno
import os
import threading

from game.app.replay import FRAME
from game.board.board import KEEP_INTERVAL
from game.storage.continue_store import ContinueStore
from tests.games import kept_game
from tests.player import R_PENTOMINO


def wait_a_while(player):
    player.app.frame((), KEEP_INTERVAL + FRAME)
    return player.frames(1)


def test_a_power_cut_takes_no_more_than_the_last_interval(player):
    folders = player.open(R_PENTOMINO).frames(60).context.folders
    assert kept_game() is None
    assert wait_a_while(player).generation == kept_game().pattern.generation > 0
    player.press("e", "up", "space")
    assert wait_a_while(player).points == kept_game().pattern.cells.points()
    assert not folders.unfinished.exists()


def test_a_paused_game_is_written_once_and_off_the_frame_thread(player, monkeypatch):
    writers = []
    monkeypatch.setattr(ContinueStore, "keep", lambda *_: writers.append(threading.current_thread()))
    wait_a_while(wait_a_while(player.open(R_PENTOMINO).press("return")))
    assert len(writers) == 1
    assert writers[0] is not threading.current_thread()


def test_a_full_disk_is_told_once_and_tried_again(player, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "")

    player.open(R_PENTOMINO).press("return")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fail)
        assert "the disk is full" in wait_a_while(player).notice
        assert wait_a_while(player).notice == ""
    wait_a_while(player)
    assert kept_game()
