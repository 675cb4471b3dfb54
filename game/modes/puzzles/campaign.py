"""The levels that come with the game, in their chapters, and those that the player has added."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from game.base.assets import asset_path
from game.base.errors import InputError
from game.modes.puzzles.level import Level
from game.modes.puzzles.level_file import LARGEST_FILE, read_level
from game.storage.files import read_file, write_atomically

SUFFIX = ".puzzle"
OWN_FOLDER = "levels"
TITLES = (
    ("Alive", "How cells live, die and are born"),
    ("Surgery", "Count the neighbors, and look ahead"),
    ("Gliders", "Lanes, timing and collisions"),
    ("Machines", "Guns, reflectors and logic"),
    ("Wires", "WireWorld, from a wire to an adder"),
)


class Chapter(NamedTuple):
    name: str
    about: str
    levels: tuple[Level, ...]
    built_in: bool = True


def level_id(path: Path) -> str:
    """Notepad adds its own ending to a file's."""
    return path.name.lower().removesuffix(".txt").removesuffix(SUFFIX) or "level"


def load_level(path: Path) -> Level:
    """Raises InputError."""
    return read_level(read_file(path, 10 * LARGEST_FILE), level_id(path), str(path))


def _in_order(levels: list[Level]) -> tuple[Level, ...]:
    return tuple(sorted(levels, key=lambda level: (level.chapter, level.number, level.id)))


@cache
def built_in_levels() -> tuple[Level, ...]:
    return _in_order([load_level(path) for path in asset_path("puzzles").glob(f"*/*{SUFFIX}")])


def built_in_chapters() -> list[Chapter]:
    return [
        Chapter(*words, tuple(level for level in built_in_levels() if level.chapter == number))
        for number, words in enumerate(TITLES, 1)
    ]


def own_chapter(home: Path) -> tuple[Chapter, list[str]]:
    """With what is wrong with each file that had to be left out."""
    levels, problems = [], []
    for path in sorted((home / OWN_FOLDER).glob(f"*{SUFFIX}*")):
        try:
            levels.append(load_level(path))
        except InputError as error:
            problems.append(str(error))
    return Chapter("Yours", "Level files that were dropped on the window", _in_order(levels), False), problems


def add_own_level(home: Path, level: Level, data: bytes) -> None:
    """In place of an earlier file of that name. Raises WorkError."""
    write_atomically(home / OWN_FOLDER / f"{level.id}{SUFFIX}", data)
