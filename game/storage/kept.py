"""The games that the player has left: the last one for "continue", and the rest among the unfinished."""

import contextlib
import os
import zlib
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

from game.base.errors import GameError
from game.base.numbers import brief
from game.formats.errors import FormatError
from game.formats.vga.saves import Label, read_game, read_label, write_game
from game.life.saved_game import SavedGame
from game.storage.files import delete_file, read_file, write_atomically
from game.storage.folders import UserFolders
from game.storage.lock import locked
from game.storage.names import EXTENSION, file_stem

# Of the unfinished games that nobody has edited. One that was edited stays until the player deletes it.
MOST_UNTOUCHED = 20


class Copy(NamedTuple):
    """A kept game's file, without its cells."""

    checksum: int
    # None if the file cannot be used.
    label: Label | None

    @classmethod
    def of(cls, data: bytes) -> "Copy":
        try:
            return cls(zlib.crc32(data), read_label(data))
        except FormatError:
            return cls(zlib.crc32(data), None)

    @property
    def untouched(self) -> bool:
        return self.label is not None and self.label.edits == 0


class KeptGames:
    """One window's view of them. It only ever writes over a file that it has itself read or written."""

    def __init__(self, folders: UserFolders) -> None:
        self._folders = folders
        self._path = folders.home / f"continue{EXTENSION}"
        # By identity: the file that each of this window's games was last read from or written to.
        self._own: dict[int, Copy] = {}

    def last(self) -> SavedGame | None:
        """Raises InputError if the file is there but cannot be used."""
        if (data := self._last_bytes()) is None:
            return None
        try:
            game, label = read_game(data), read_label(data)
        except FormatError as error:
            raise error.named(str(self._path)) from None
        self._own[label.identity] = Copy(zlib.crc32(data), label)
        return replace(game, identity=label.identity, edits=label.edits)

    def keep(self, game: SavedGame) -> None:
        """Keeps it for "continue". Whatever else was there moves among the unfinished."""
        data, own = write_game(game), self._own.get(game.identity)
        new = Copy.of(data)
        with locked(self._folders.home):
            last = self._last_bytes()
            if last is None or (found := Copy.of(last)) == own:
                write_atomically(self._path, data)
            elif own and _drawn_on_elsewhere(own, new, found):
                self._tidy(own, self._add_unfinished(data, new.label))
            else:
                self._tidy(own, self._push_out(last, found.label, data))
        self._own[game.identity] = new

    def keep_left_behind(self, game: SavedGame) -> None:
        # Its later edits make it a drawing, even if they came with a file.
        data = write_game(replace(game, edits=max(game.edits, 1)))
        with locked(self._folders.home):
            self._add_unfinished(data, read_label(data), ", left behind")

    def _last_bytes(self) -> bytes | None:
        return read_file(self._path) if os.path.isfile(self._path) else None  # noqa: PTH113  It never raises.

    def _push_out(self, last: bytes, label: Label | None, data: bytes) -> Path | None:
        """Writes `data` in place of `last`, and gives the file that `last` has moved to."""
        moved = None if last == data else self._add_unfinished(last, label)
        try:
            write_atomically(self._path, data)
        except GameError:
            # Or each new try would leave one more copy.
            _discard([moved] if moved else [])
            raise
        return moved

    def _tidy(self, own: Copy | None, added: Path | None) -> None:
        """Drops this window's earlier copy of the game, and the untouched games that are too many."""
        files = self._unfinished()
        outdated = [path for path, copy in files if copy == own and path != added]
        untouched = [path for path, copy in files if copy.untouched and path not in outdated]
        _discard(outdated + untouched[:-MOST_UNTOUCHED])

    def _unfinished(self) -> list[tuple[Path, Copy]]:
        """Oldest first."""
        found = []
        for path in self._folders.unfinished.glob(f"*{EXTENSION}"):
            with contextlib.suppress(OSError, GameError):
                found.append((path.stat().st_mtime_ns, path, Copy.of(read_file(path))))
        return [(path, copy) for _, path, copy in sorted(found)]

    def _add_unfinished(self, data: bytes, label: Label | None, remark: str = "") -> Path | None:
        folder = self._folders.unfinished
        if label and label.blank:
            return None
        stem = "unreadable game"
        if label:
            stem = f"{file_stem(label.name)} at generation {brief(label.generation)}{remark}"
        taken = {path.stem.casefold() for path in folder.glob("*")}
        stems = (stem if number == 1 else f"{stem} ({number})" for number in count(1))
        path = folder / f"{next(name for name in stems if name.casefold() not in taken)}{EXTENSION}"
        write_atomically(path, data)
        return path


def _drawn_on_elsewhere(before: Copy, now: Copy, last: Copy) -> bool:
    """Whether another window has edited the game while this one only watched it."""
    if not (before.label and now.label and last.label):
        return False
    return (
        last.label.identity == now.label.identity and before.label.edits == now.label.edits < last.label.edits
    )


def _discard(paths: list[Path]) -> None:
    for path in paths:
        with contextlib.suppress(GameError):
            delete_file(path)
