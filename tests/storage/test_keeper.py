import subprocess
import sys
import threading
from dataclasses import replace

import pytest

from game.base.jobs import Job
from game.storage.folders import user_folders
from game.storage.keeper import Keeper
from tests.command import ROOT
from tests.games import kept_game, played, started

# The write cannot begin before the main thread has ended, and nothing waits for it.
ENDS_WHILE_WRITING = """
import signal, threading
from game.storage.folders import user_folders
from game.storage.keeper import Keeper
from tests.storage.test_keeper import Snapshot
signal.signal(signal.SIGINT, signal.default_int_handler)
keeper = Keeper(user_folders())
keeper.keep(Snapshot(1, threading.main_thread().join))
keeper.keep(Snapshot(2))
"""


class Snapshot:
    """An edited game at a generation, which calls `before` when it is about to be written."""

    identity = edits = 1

    def __init__(self, generation, before=lambda: None):
        self.game = replace(played(started(), generation).saved(), identity=1, edits=1)
        self.before = before

    def saved(self):
        self.before()
        return self.game


@pytest.fixture
def keeper():
    return Keeper(user_folders())


def test_a_later_game_waits_for_an_earlier_one_and_stopping_drops_neither(keeper):
    released, overtaken, order = threading.Event(), threading.Event(), []
    keeper.keep(Snapshot(1, lambda: (released.wait(), order.append(1))))
    keeper.keep(second := Snapshot(2, lambda: (order.append(2), overtaken.set())))
    keeper._job.stop()
    overtaken.wait(0.1)
    meanwhile = keeper.busy, keeper.at_stake(second)
    released.set()
    keeper.wait()
    assert (meanwhile, keeper.busy, keeper.at_stake(second)) == ((True, True), False, False)
    assert (order, kept_game().pattern.generation) == ([1, 2], 2)


@pytest.mark.parametrize("ending", ["", "1 / 0", "signal.raise_signal(signal.SIGINT)"])
def test_the_last_game_reaches_the_disk_however_the_program_ends(ending):
    ended = subprocess.run([sys.executable, "-c", ENDS_WHILE_WRITING + ending], cwd=ROOT, capture_output=True)
    assert (bool(ended.returncode), kept_game().pattern.generation) == (bool(ending), 2)


def test_a_game_is_written_even_if_no_thread_can_start(keeper, monkeypatch):
    def refuse(*_, **named):
        raise MemoryError

    game = Snapshot(3)
    monkeypatch.setattr(Job, "__init__", refuse)
    keeper.keep(game)
    assert (kept_game().pattern.generation, keeper.unwritten) == (3, None)


def test_an_unexpected_error_is_reported_and_the_next_game_is_still_written(keeper, monkeypatch):
    reported = []
    monkeypatch.setattr(threading, "excepthook", reported.append)
    keeper.keep(broken := Snapshot(1, lambda: 1 / 0))
    keeper.wait()
    assert [report.exc_type for report in reported] == [ZeroDivisionError]
    assert (keeper.unwritten, keeper.at_stake(broken)) == (broken, True)
    assert "could not be kept" in keeper.take_error()
    keeper.keep(Snapshot(2))
    assert (keeper.kept().pattern.generation, keeper.failure) == (2, "")
