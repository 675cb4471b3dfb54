"""Long work on a worker, so that Ctrl+C is answered at once and a terminal sees how far it is."""

import shutil
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from game.base.jobs import Task
from game.base.text import safe_line

T = TypeVar("T")

# In seconds. Windows delivers Ctrl+C only between waits, so they are short.
POLL = 0.02
QUIET = 0.5
REDRAW = 0.1
BAR_WIDTH = 20


def watched(label: str, work: Callable[[Task], T]) -> T:
    """The result of the work, or its exception. On Ctrl+C the task is stopped, and not waited for."""
    task, finished = Task(), threading.Event()
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work(task))
        except BaseException as error:
            outcome.set_exception(error)
        finished.set()

    line = _Line(label)
    try:
        _start(run)
        while not finished.wait(POLL):
            line.show(task.progress)
    except KeyboardInterrupt:
        task.stop()
        raise
    finally:
        line.erase()
    return outcome.result()


def _start(work: Callable[[], None]) -> None:
    try:
        threading.Thread(target=work, daemon=True).start()
    except RuntimeError:
        # There is no room for the thread's stack.
        raise MemoryError from None


class _Line:
    """Redrawn with only CR and spaces, which every console understands."""

    def __init__(self, label: str) -> None:
        self._label = label
        self._started = time.monotonic()
        self._due = self._started + QUIET
        self._length = 0

    def show(self, progress: float) -> None:
        now = time.monotonic()
        if now < self._due or not sys.stderr.isatty():
            return
        self._due = now + REDRAW
        share = min(max(progress, 0.0), 1.0)
        bar = ("#" * int(share * BAR_WIDTH)).ljust(BAR_WIDTH, ".")
        figures = f" [{bar}] {int(share * 100):3}% {now - self._started:.0f} s"
        room = max(shutil.get_terminal_size().columns - 1 - len(figures), 3)
        self._write(safe_line(self._label, room) + figures)

    def erase(self) -> None:
        if self._length:
            self._write("")

    def _write(self, text: str) -> None:
        # Counted first, since Ctrl+C may come as soon as the line is seen.
        self._length = max(self._length, len(text))
        print(f"\r{text:<{self._length}}", end="" if text else "\r", file=sys.stderr, flush=True)
