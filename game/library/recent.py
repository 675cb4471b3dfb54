"""The files that were opened or saved last, newest first."""

import os
from contextlib import suppress
from pathlib import Path

from game.base.errors import WorkError
from game.base.jobs import Task
from game.library.listing import Entry, Listing, Place
from game.life.memory import DEFAULT_MEMORY_MB
from game.life.saved_game import SavedGame
from game.storage.documents import Document, Fields, read_document, write_document

FILE_NAME = "recent.json"
MOST_RECENT = 30


def read_recent(home: Path) -> Document[list[Place]]:
    return read_document(home / FILE_NAME, _parse)


def _parse(fields: Fields) -> list[Place]:
    places = [Place(Path(file["path"]), file.get("member", "")) for file in fields.get("files", [])]
    if not all(isinstance(place.member, str) for place in places):
        raise TypeError("a member is no name")
    return places[:MOST_RECENT]


def remember(home: Path, place: Place) -> None:
    """A list that cannot be written is no reason to refuse the file, so that fails quietly."""
    newest = place._replace(path=place.path.absolute())
    before = read_recent(home).value
    places = list(dict.fromkeys([newest, *before]))[:MOST_RECENT]
    files = [{"path": str(path), **({"member": member} if member else {})} for path, member in places]
    if places != before:
        with suppress(WorkError):
            write_document(home / FILE_NAME, {"files": files})


def open_entry(home: Path, entry: Entry, task: Task, memory_mb: int = DEFAULT_MEMORY_MB) -> SavedGame:
    """Loads the file, and makes it the most recent."""
    game = entry.load(task, memory_mb)
    remember(home, entry.place)
    return game


def list_recent(places: list[Place]) -> Listing:
    """Those that are there now. The rest stay in the file, since a memory stick may come back."""
    return Listing(Entry.at(place) for place in places if os.path.isfile(place.path))  # noqa: PTH113
