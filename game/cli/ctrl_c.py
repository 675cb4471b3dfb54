"""Keeps Ctrl+C from cutting off the tidying up that it asks for."""

import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager

from game.base.jobs import Task

ECHO_SECONDS = 0.3


def ignore_echoes() -> None:
    """A one-file binary hears each Ctrl+C twice, since its launcher passes it on."""
    deaf_until = 0.0

    def interrupt(*_: object) -> None:
        nonlocal deaf_until
        if time.monotonic() >= deaf_until:
            deaf_until = time.monotonic() + ECHO_SECONDS
            raise KeyboardInterrupt

    # A job in the background is meant to stay deaf.
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
        signal.signal(signal.SIGINT, interrupt)


@contextmanager
def postponed() -> Iterator[Task]:
    """Inside, Ctrl+C only stops the task. It has its usual effect on the way out."""
    task = Task()
    usual = signal.signal(signal.SIGINT, lambda *_: task.stop())
    try:
        yield task
    finally:
        signal.signal(signal.SIGINT, usual)
        if task.stopped:
            signal.raise_signal(signal.SIGINT)
