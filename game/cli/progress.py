"""Runs long work as a job, so that Ctrl+C is answered at once and a terminal shows a progress bar."""

import shutil
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TypeVar

from game.base.jobs import Job, Task
from game.base.text import safe_line
from game.cli import ctrl_c

T = TypeVar("T")

# Windows delivers Ctrl+C only between waits, so they are short.
POLL_SECONDS = 0.02
SECONDS_BEFORE_BAR = 0.5
BAR_FORMAT = "{desc} [{bar:20}] {n:3}% {elapsed_s:.0f} s"
# The columns that the format needs after the label.
BAR_COLUMNS = 36
# Ctrl+C, `kill` and a closed terminal. Windows lacks the last.
STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP")


def with_progress(label: str, work: Callable[[Task], T]) -> T:
    """The result of the work, or its exception. On Ctrl+C the work is told to stop, and not waited for."""
    job = Job(work)
    bar_due = time.monotonic() + SECONDS_BEFORE_BAR
    try:
        while not job.wait(POLL_SECONDS):
            if time.monotonic() > bar_due and sys.stderr.isatty():
                with ctrl_c.postponed() as showing:
                    _show_bar(lambda: label, job, showing)
    except KeyboardInterrupt:
        job.stop()
        raise
    return job.result()


@contextmanager
def with_partial_result(label: Callable[[], str], work: Callable[[Task], T]) -> Iterator[T]:
    """For work that gives what it has when it is stopped. The block can print that, whatever signals come.

    If one came, StoppedError follows the block.
    """
    asked = Task()
    with ExitStack() as handlers:
        for number in (getattr(signal, name) for name in STOP_SIGNALS if hasattr(signal, name)):
            # A job in the background, or under nohup, is meant to stay deaf.
            if signal.getsignal(number) != signal.SIG_IGN:
                handlers.callback(signal.signal, number, signal.signal(number, lambda *_: asked.stop()))
        job = Job(work)
        bar_due = time.monotonic() + SECONDS_BEFORE_BAR
        while not asked.stopped and not job.wait(POLL_SECONDS):
            if time.monotonic() > bar_due and sys.stderr.isatty():
                _show_bar(label, job, asked)
        job.stop()
        yield job.result()
    asked.check()


def _show_bar(label: Callable[[], str], job: Job[T], task: Task) -> None:
    """Follows the job until it ends or the task is stopped, then erases the bar."""
    from tqdm import tqdm

    # Its default lock loads multiprocessing, and leaks a semaphore when Ctrl+C ends the process.
    tqdm.set_lock(threading.RLock())
    columns, rows = shutil.get_terminal_size()
    room = max(columns - BAR_COLUMNS, 3)
    with tqdm(
        desc=safe_line(label(), room),
        total=100,
        bar_format=BAR_FORMAT,
        ascii=".#",
        ncols=columns - 1,
        nrows=rows,
        miniters=0,
        leave=False,
    ) as bar:
        while not task.stopped and not job.wait(POLL_SECONDS):
            bar.set_description_str(safe_line(label(), room), refresh=False)
            bar.update(min(max(int(100 * job.progress), 0), 100) - bar.n)
