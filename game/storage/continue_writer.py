"""Writes the game for "continue" in the background, and tracks which edits are not on disk yet."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Protocol

from game.base.errors import GameError
from game.base.jobs import Job, Task
from game.storage.paths import UserFolders

if TYPE_CHECKING:
    from game.life.saved_game import SavedGame
    from game.storage.continue_store import ContinueStore


class GameSnapshot(Protocol):
    """A game at one moment. `saved` is called by the job, since listing a large world's cells takes time."""

    @property
    def identity(self) -> int: ...

    @property
    def edits(self) -> int: ...

    def saved(self) -> SavedGame: ...


class ContinueWriter:
    """Writes games in the order given. The program does not end before the last is written."""

    def __init__(self, folders: UserFolders) -> None:
        self._folders = folders
        self._job: Job[None] | None = None
        self._queue: list[tuple[GameSnapshot, Sequence[GameSnapshot], bool]] = []
        self._writing = threading.Lock()
        # The last game given, until it is on disk. One that never gets there can still be continued.
        self.unwritten: GameSnapshot | None = None
        self._lock = threading.Lock()
        # By identity: how many of a game's edits need no keeping any more.
        self._safe_edits: dict[int, int] = {}
        self._errors: list[str] = []
        # Why the last write failed, or nothing.
        self.failure = ""

    @cached_property
    def _store(self) -> ContinueStore:
        # The title does not wait for the save format.
        from game.storage.continue_store import ContinueStore

        return ContinueStore(self._folders)

    @property
    def busy(self) -> bool:
        return self._job is not None and not self._job.done

    def has_unsaved_edits(self, game: GameSnapshot) -> bool:
        """Whether it has edits that are on no disk, and that the player has not given up."""
        return game.edits > self._safe_edits.get(game.identity, 0)

    def mark_safe(self, game: GameSnapshot | SavedGame) -> None:
        """Its edits so far are safe, or the player has agreed to lose them."""
        with self._lock:
            self._safe_edits[game.identity] = max(game.edits, self._safe_edits.get(game.identity, 0))

    def keep(
        self, game: GameSnapshot, quietly: bool = False, left_behind: Sequence[GameSnapshot] = ()
    ) -> None:
        """`quietly` is for when the player has heard of a failure already, or will be asked about it.

        `left_behind` are versions of the game with edits that it has lost. They go among the unfinished.
        """
        with self._lock:
            self.unwritten = game
        self._queue.append((game, left_behind, quietly))
        try:
            self._job = Job(self._write_queue, finish_before_exit=True)
        except MemoryError:
            # A late frame is better than a lost game.
            self._write_queue(Task())

    def _write_queue(self, task: Task) -> None:
        """It ignores a stop. Whichever job comes first writes all that waits, so the order holds."""
        with self._writing:
            while self._queue:
                self._write(*self._queue.pop(0))

    def _write(self, game: GameSnapshot, left_behind: Sequence[GameSnapshot], quietly: bool) -> None:
        try:
            self._store.keep(game.saved())
            for version in left_behind:
                self._store.keep_left_behind(version.saved())
        except Exception as error:
            self.failure = "There is not enough memory." if isinstance(error, MemoryError) else str(error)
            if not quietly:
                self._errors.append(f"The game could not be kept for next time. {self.failure}")
            if not isinstance(error, GameError | MemoryError):
                # Nobody asks for the job's result, so a bug is reported as any thread's would be.
                threading.excepthook(
                    threading.ExceptHookArgs((type(error), error, error.__traceback__, None))
                )
        else:
            self.failure = ""
            self.mark_safe(game)
            with self._lock:
                self.unwritten = None if self.unwritten is game else self.unwritten

    def wait(self) -> None:
        if self._job:
            self._job.wait()

    def last_game(self) -> SavedGame | None:
        """The game to continue, after any write in progress."""
        self.wait()
        if self.unwritten:
            return self.unwritten.saved()
        if game := self._store.last():
            self.mark_safe(game)
        return game

    def take_error(self) -> str | None:
        return self._errors.pop(0) if self._errors else None
