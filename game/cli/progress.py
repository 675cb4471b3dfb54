"""Runs long work as a job, so that Ctrl+C is answered at once and a terminal shows a progress bar."""

import shutil
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from game.base.jobs import Job, Task
from game.base.text import safe_line

T = TypeVar("T")

# Windows delivers Ctrl+C only between waits, so they are short.
POLL_SECONDS = 0.02
SECONDS_BEFORE_BAR = 0.5
BAR_FORMAT = "{desc} [{bar:20}] {n:3}% {elapsed_s:.0f} s"
# The columns that the format needs after the label.
BAR_COLUMNS = 36


def with_progress(label: str, work: Callable[[Task], T]) -> T:
    """The result of the work, or its exception. On Ctrl+C the work is told to stop, and not waited for."""
    job, bar = Job(work), None
    bar_due = time.monotonic() + SECONDS_BEFORE_BAR
    try:
        while not job.wait(POLL_SECONDS):
            if bar is None and time.monotonic() > bar_due and sys.stderr.isatty():
                # On a thread of its own, where Ctrl+C cannot cut it off with the bar half drawn.
                bar = Job(lambda task: _show_bar(label, job, task))
        if bar:
            bar.result()
    except KeyboardInterrupt:
        job.stop()
        if bar:
            bar.stop()
        # A one-file binary hears Ctrl+C twice, since its launcher passes it on.
        while bar and not bar.done:
            with suppress(KeyboardInterrupt):
                bar.wait(POLL_SECONDS)
        raise
    return job.result()


def _show_bar(label: str, job: Job[T], task: Task) -> None:
    """Follows the job until it ends or the task is stopped, then erases the bar."""
    from tqdm import tqdm

    # Its default lock loads multiprocessing, and leaks a semaphore when Ctrl+C ends the process.
    tqdm.set_lock(threading.RLock())
    columns, rows = shutil.get_terminal_size()
    with tqdm(
        desc=safe_line(label, max(columns - BAR_COLUMNS, 3)),
        total=100,
        bar_format=BAR_FORMAT,
        ascii=".#",
        ncols=columns - 1,
        nrows=rows,
        miniters=0,
        leave=False,
    ) as bar:
        while not task.stopped and not job.wait(POLL_SECONDS):
            bar.update(min(max(int(100 * job.progress), 0), 100) - bar.n)
