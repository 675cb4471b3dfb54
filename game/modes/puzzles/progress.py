"""What the player has done in each level. docs/user-folder.md describes the files."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial, reduce
from pathlib import Path
from typing import Any, NamedTuple

from game.base.errors import InputError
from game.modes.puzzles.campaign import built_in_levels
from game.modes.puzzles.level import Level
from game.modes.puzzles.level_file import parse_placed
from game.modes.puzzles.pieces import Layout
from game.modes.puzzles.puzzle import Puzzle
from game.storage.documents import Fields, read_document, whole_number, write_document
from game.storage.files import locked

FOLDER = "puzzles"
MOST_SOLUTIONS = 8
MOST_STARS = 3

# A layout in the words of a level file, which still mean something after the level has changed.
Pieces = tuple[str, ...]


class Record(NamedTuple):
    stars: int = 0
    skipped: bool = False
    # Oldest first.
    solutions: tuple[Pieces, ...] = ()
    # What was on the board last. None if the level has not been touched.
    draft: Pieces | None = None

    def joined(self, newer: "Record") -> "Record":
        """Nothing that either has earned is lost."""
        solutions = [*(old for old in self.solutions if old not in newer.solutions), *newer.solutions]
        while len(solutions) > MOST_SOLUTIONS:
            # The newest stays even if it is long, since the level may have changed under the others.
            solutions.remove(max(solutions[:-1], key=len))
        draft = self.draft if newer.draft is None else newer.draft
        return Record(max(self.stars, newer.stars), self.skipped or newer.skipped, tuple(solutions), draft)


class Progress:
    """Each level has a file and a copy of it, so that one damaged file costs nothing."""

    def __init__(self, home: Path, store: Callable[[Callable[[], None]], None]) -> None:
        """`store` is handed each piece of writing to do."""
        self._folder, self._store = home / FOLDER, store
        self._records: dict[Level, Record] = {}
        # For the player, about the files that could not be used.
        self.notices: list[str] = []

    def _path(self, level: Level) -> Path:
        return self._folder / ("built-in" if level in built_in_levels() else "own") / f"{level.id}.json"

    def of(self, level: Level) -> Record:
        if level not in self._records:
            self._records[level], notices = _read(self._path(level))
            self.notices += notices
            if notices and any(self._records[level]):
                self._add(level, Record())
        return self._records[level]

    def stars(self, levels: Iterable[Level]) -> int:
        return sum(self.of(level).stars for level in levels)

    def keep_draft(self, level: Level, layout: Layout) -> None:
        self._add(level, Record(draft=tuple(map(str, layout))))

    def keep_win(self, level: Level, layout: Layout) -> None:
        self._add(level, Record(level.stars(len(layout)), solutions=(tuple(sorted(map(str, layout))),)))

    def keep_skip(self, level: Level) -> None:
        self._add(level, Record(skipped=True))

    def _add(self, level: Level, news: Record) -> None:
        record = self._records[level] = self.of(level).joined(news)
        self._store(partial(_write, self._path(level), record))


def restored(level: Level, pieces: Sequence[str]) -> Layout:
    """Those that the level, as it is now, still allows."""
    found = []
    for text in pieces:
        with suppress(InputError):
            found.append(parse_placed(text, level.tray))
    return Puzzle(level).as_far_as_legal((), found)


def _copies(path: Path) -> tuple[Path, Path]:
    """The older first: the file itself is written before its copy."""
    return path.with_name(f"{path.name}.copy"), path


def _read(path: Path) -> tuple[Record, list[str]]:
    documents = [read_document(copy, _parse) for copy in _copies(path)]
    notices = [document.notice for document in documents if document.notice]
    record = reduce(Record.joined, (document.value for document in documents))
    return record, [f"{notices[0]} Its twin file has your progress."] if notices and any(record) else notices


def _write(path: Path, record: Record) -> None:
    # Read afresh, so that what another window has earned stays.
    with locked(path.parent):
        fields = _read(path)[0].joined(record)._asdict()
        for copy in reversed(_copies(path)):
            write_document(copy, fields)


def _parse(fields: Fields) -> Record:
    stars, draft = whole_number(fields.get("stars", 0), MOST_STARS + 1), fields.get("draft")
    solutions = tuple(map(_pieces, fields.get("solutions", [])))
    return Record(stars, bool(fields.get("skipped")), solutions, None if draft is None else _pieces(draft))


def _pieces(texts: Any) -> Pieces:
    if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
        raise TypeError("not a list of pieces")
    return tuple(texts)
