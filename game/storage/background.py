"""Writes the player's small files on a worker, in order, so that a slow disk never holds up a frame."""

from collections import deque
from collections.abc import Callable
from typing import Any

from game.base.jobs import Job, Task


class BackgroundWriter:
    def __init__(self) -> None:
        self._jobs: deque[Job[Any]] = deque()

    def add(self, write: Callable[[], object]) -> None:
        before = self._jobs[-1] if self._jobs else None

        def in_turn(task: Task) -> None:
            if before:
                before.wait()
            write()

        self._jobs.append(Job(in_turn, finish_before_exit=True))

    def wait(self) -> None:
        """Call it before reading what may still be on its way."""
        if self._jobs:
            self._jobs[-1].wait()

    def check(self) -> None:
        """Raises what a finished write raised, once."""
        while self._jobs and self._jobs[0].done:
            self._jobs.popleft().result()
