"""The cells that were left in the Classroom's grid and in the Challenge's boxes."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from game.life.geometry import Point
from game.storage.documents import Fields, read_document, write_document

FILE_NAME = "sketches.json"
MOST_VERSIONS = 100

Sketch = tuple[Point, ...]


class Sketches:
    """The undo history of each grid, by name and oldest first. The last version is the one to show.

    Each run of the program adds an empty version, for the next pupil and so that a replay repeats.
    """

    def __init__(self, home: Path) -> None:
        self._path = home / FILE_NAME
        stored, self.notice = read_document(self._path, _parse)
        self._versions = {name: _joined(versions, [()]) for name, versions in stored.items()}
        # The versions that are not in the file yet.
        self.unwritten: dict[str, list[Sketch]] = {}

    def versions(self, name: str) -> list[Sketch]:
        return self._versions.get(name, [()])

    def add(self, name: str, new: Sequence[Sketch]) -> None:
        if not _ends_with(self.versions(name), new):
            self._versions[name] = _joined(self.versions(name), new)
            self.unwritten[name] = _joined(self.unwritten.get(name, []), new)

    def write(self) -> None:
        """Raises WorkError."""
        if not self.unwritten:
            return
        # Read afresh, so that what another window left stays among the versions.
        stored = read_document(self._path, _parse).value
        stored |= {name: _joined(stored.get(name, []), new) for name, new in self.unwritten.items()}
        write_document(
            self._path, {"sketches": {name: list(map(_text, each)) for name, each in stored.items()}}
        )
        self.unwritten = {}


def _joined(versions: Sequence[Sketch], new: Sequence[Sketch]) -> list[Sketch]:
    return [cells for cells, _ in groupby([*versions, *new])][-MOST_VERSIONS:]


def _ends_with(versions: list[Sketch], new: Sequence[Sketch]) -> bool:
    distinct = _joined([], new)
    return versions[-len(distinct) :] == distinct


def _parse(fields: Fields) -> dict[str, list[Sketch]]:
    return {name: list(map(_cells, texts)) for name, texts in fields.get("sketches", {}).items()}


def _cells(text: str) -> Sketch:
    return tuple((int(x), int(y)) for x, y in (pair.split(",") for pair in text.split()))


def _text(cells: Sketch) -> str:
    return " ".join(f"{x},{y}" for x, y in cells)
