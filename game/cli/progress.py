"""Runs long work as a job, so that Ctrl+C is answered at once and a terminal shows a progress bar."""

import shutil
import sys
import threading
import time
from collections.abc import Callable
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


def with_progress(label: str, work: Callable[[Task], T]) -> T:
    """The result of the work, or its exception. On Ctrl+C the work is told to stop, and not waited for."""
    job = Job(work)
    bar_due = time.monotonic() + SECONDS_BEFORE_BAR
    try:
        while not job.wait(POLL_SECONDS):
            if time.monotonic() > bar_due and sys.stderr.isatty():
                with ctrl_c.postponed() as showing:
                    _show_bar(label, job, showing)
    except KeyboardInterrupt:
        job.stop()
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
