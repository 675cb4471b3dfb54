import subprocess
import sys
import threading
from dataclasses import replace

import pytest

from game.base.jobs import Job
from game.storage.continue_writer import ContinueWriter
from game.storage.paths import user_folders
from tests.command import ROOT
from tests.games import kept_game, played, started

# The write cannot begin before the main thread has ended, and nothing waits for it.
ENDS_WHILE_WRITING = """
import signal, threading
from game.storage.paths import user_folders
from game.storage.continue_writer import ContinueWriter
from tests.storage.test_continue_writer import Snapshot
signal.signal(signal.SIGINT, signal.default_int_handler)
continue_writer = ContinueWriter(user_folders())
continue_writer.keep(Snapshot(1, threading.main_thread().join))
continue_writer.keep(Snapshot(2))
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
def continue_writer():
    return ContinueWriter(user_folders())


def test_a_later_game_waits_for_an_earlier_one_and_stopping_drops_neither(continue_writer):
    released, overtaken, order = threading.Event(), threading.Event(), []
    continue_writer.keep(Snapshot(1, lambda: (released.wait(), order.append(1))))
    continue_writer.keep(second := Snapshot(2, lambda: (order.append(2), overtaken.set())))
    continue_writer._job.stop()
    overtaken.wait(0.1)
    meanwhile = continue_writer.busy, continue_writer.has_unsaved_edits(second)
    released.set()
    continue_writer.wait()
    assert (meanwhile, continue_writer.busy, continue_writer.has_unsaved_edits(second)) == (
        (True, True),
        False,
        False,
    )
    assert (order, kept_game().pattern.generation) == ([1, 2], 2)


@pytest.mark.parametrize("ending", ["", "1 / 0", "signal.raise_signal(signal.SIGINT)"])
def test_the_last_game_reaches_the_disk_however_the_program_ends(ending):
    ended = subprocess.run([sys.executable, "-c", ENDS_WHILE_WRITING + ending], cwd=ROOT, capture_output=True)
    assert (bool(ended.returncode), kept_game().pattern.generation) == (bool(ending), 2)


def test_a_game_is_written_even_if_no_thread_can_start(continue_writer, monkeypatch):
    def refuse(*_, **named):
        raise MemoryError

    game = Snapshot(3)
    monkeypatch.setattr(Job, "__init__", refuse)
    continue_writer.keep(game)
    assert (kept_game().pattern.generation, continue_writer.unwritten) == (3, None)


def test_an_unexpected_error_is_reported_and_the_next_game_is_still_written(continue_writer, monkeypatch):
    reported = []
    monkeypatch.setattr(threading, "excepthook", reported.append)
    continue_writer.keep(broken := Snapshot(1, lambda: 1 / 0))
    continue_writer.wait()
    assert [report.exc_type for report in reported] == [ZeroDivisionError]
    assert (continue_writer.unwritten, continue_writer.has_unsaved_edits(broken)) == (broken, True)
    assert "could not be kept" in continue_writer.take_error()
    continue_writer.keep(Snapshot(2))
    assert (continue_writer.last_game().pattern.generation, continue_writer.failure) == (2, "")
