"""The files of games that the player has left: the last for "continue", the rest in the unfinished folder."""

import contextlib
import os
import zlib
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

from game.base.errors import GameError
from game.base.numbers import brief
from game.formats.errors import FormatError, errors_in
from game.formats.vga.saves import Label, read_game, read_label, write_game
from game.life.saved_game import SavedGame
from game.storage.files import delete_file, locked, read_file, write_atomically
from game.storage.paths import EXTENSION, UserFolders, file_stem

# Of the unfinished games that nobody has edited. One that was edited stays until the player deletes it.
MOST_UNTOUCHED = 20


class StoredFile(NamedTuple):
    """What tells one file of a game from another, without its cells."""

    checksum: int
    # None if the file cannot be used.
    label: Label | None

    @classmethod
    def of(cls, data: bytes) -> "StoredFile":
        try:
            return cls(zlib.crc32(data), read_label(data))
        except FormatError:
            return cls(zlib.crc32(data), None)

    @property
    def untouched(self) -> bool:
        return self.label is not None and self.label.edits == 0


class ContinueStore:
    """Two windows may share the files, so each only writes over one that it has itself read or written."""

    def __init__(self, folders: UserFolders) -> None:
        self._folders = folders
        self._path = folders.home / f"continue{EXTENSION}"
        # By identity: the file that each of this window's games was last read from or written to.
        self._own: dict[int, StoredFile] = {}

    def last(self) -> SavedGame | None:
        """Raises InputError if the file is there but cannot be used."""
        if (data := self._last_bytes()) is None:
            return None
        with errors_in(str(self._path)):
            game, label = read_game(data), read_label(data)
        self._own[label.identity] = StoredFile(zlib.crc32(data), label)
        return replace(game, identity=label.identity, edits=label.edits)

    def keep(self, game: SavedGame) -> None:
        """Keeps it for "continue". Whatever else was there moves among the unfinished."""
        data, own = write_game(game), self._own.get(game.identity)
        new = StoredFile.of(data)
        with locked(self._folders.home):
            last = self._last_bytes()
            if last is None or (found := StoredFile.of(last)) == own:
                write_atomically(self._path, data)
            elif own and _edited_elsewhere(own, new, found):
                self._prune_unfinished(own, self._add_unfinished(data, new.label))
            else:
                self._prune_unfinished(own, self._replace_last(last, found.label, data))
        self._own[game.identity] = new

    def keep_left_behind(self, game: SavedGame) -> None:
        # Marked as edited, so that it is never pruned, even if its edits came with a file.
        data = write_game(replace(game, edits=max(game.edits, 1)))
        with locked(self._folders.home):
            self._add_unfinished(data, read_label(data), ", left behind")

    def _last_bytes(self) -> bytes | None:
        return read_file(self._path) if os.path.isfile(self._path) else None  # noqa: PTH113  It never raises.

    def _replace_last(self, last: bytes, label: Label | None, data: bytes) -> Path | None:
        """Writes `data` in place of `last`, and gives the file that `last` has moved to."""
        moved = None if last == data else self._add_unfinished(last, label)
        try:
            write_atomically(self._path, data)
        except GameError:
            # Or each new try would leave one more copy.
            _discard([moved] if moved else [])
            raise
        return moved

    def _prune_unfinished(self, own: StoredFile | None, added: Path | None) -> None:
        """Drops this window's earlier copy of the game, and the untouched games that are too many."""
        files = self._unfinished()
        outdated = [path for path, stored in files if stored == own and path != added]
        untouched = [path for path, stored in files if stored.untouched and path not in outdated]
        _discard(outdated + untouched[:-MOST_UNTOUCHED])

    def _unfinished(self) -> list[tuple[Path, StoredFile]]:
        """Oldest first."""
        found = []
        for path in self._folders.unfinished.glob(f"*{EXTENSION}"):
            with contextlib.suppress(OSError, GameError):
                found.append((path.stat().st_mtime_ns, path, StoredFile.of(read_file(path))))
        return [(path, stored) for _, path, stored in sorted(found)]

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


def _edited_elsewhere(before: StoredFile, now: StoredFile, last: StoredFile) -> bool:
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
