"""Keeps games for "continue" without making the window wait."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Protocol

from game.base.errors import GameError
from game.storage.folders import UserFolders

if TYPE_CHECKING:
    from game.life.saved_game import SavedGame
    from game.storage.kept import KeptGames


class Keepable(Protocol):
    """`saved` is called on the keeper's thread, since spelling out a large world takes time."""

    @property
    def identity(self) -> int: ...

    @property
    def edits(self) -> int: ...

    def saved(self) -> SavedGame: ...


class Keeper:
    """Writes on a thread, one game after another in the order given."""

    def __init__(self, folders: UserFolders) -> None:
        self.folders = folders
        self._writer: threading.Thread | None = None
        # The last game given, until it is on disk. One that never gets there can still be continued.
        self.unwritten: Keepable | None = None
        self._guard = threading.Lock()
        # By identity: how many of a game's edits need no keeping any more.
        self._settled: dict[int, int] = {}
        self._errors: list[str] = []
        # Why the last write failed, or nothing.
        self.failure = ""

    @cached_property
    def _games(self) -> KeptGames:
        # The title does not wait for the save format.
        from game.storage.kept import KeptGames

        return KeptGames(self.folders)

    @property
    def busy(self) -> bool:
        return self._writer is not None and self._writer.is_alive()

    def at_stake(self, game: Keepable) -> bool:
        """Whether it has edits that are on no disk, and that the player has not given up."""
        return game.edits > self._settled.get(game.identity, 0)

    def settle(self, game: Keepable | SavedGame) -> None:
        """Its edits so far are safe, or the player has agreed to lose them."""
        with self._guard:
            self._settled[game.identity] = max(game.edits, self._settled.get(game.identity, 0))

    def keep(self, game: Keepable, quietly: bool = False, left_behind: Sequence[Keepable] = ()) -> None:
        """`quietly` is for when the player has heard of a failure already, or will be asked about it.

        `left_behind` are versions of the game with edits that it has lost. They go among the unfinished.
        """
        with self._guard:
            self.unwritten = game
        write = partial(self._write, game, left_behind, self._writer, quietly)
        self._writer = threading.Thread(target=write, name="keeper")
        self._writer.start()

    def _write(
        self, game: Keepable, left_behind: Sequence[Keepable], earlier: threading.Thread | None, quietly: bool
    ) -> None:
        if earlier:
            earlier.join()
        try:
            self._games.keep(game.saved())
            for version in left_behind:
                self._games.keep_left_behind(version.saved())
        except Exception as error:
            self.failure = "There is not enough memory." if isinstance(error, MemoryError) else str(error)
            if not quietly:
                self._errors.append(f"The game could not be kept for next time. {self.failure}")
            if not isinstance(error, GameError | MemoryError):
                raise
        else:
            self.failure = ""
            self.settle(game)
            with self._guard:
                self.unwritten = None if self.unwritten is game else self.unwritten

    def wait(self) -> None:
        if self._writer:
            self._writer.join()

    def kept(self) -> SavedGame | None:
        self.wait()
        if self.unwritten:
            return self.unwritten.saved()
        if game := self._games.last():
            self.settle(game)
        return game

    def take_error(self) -> str | None:
        return self._errors.pop(0) if self._errors else None
