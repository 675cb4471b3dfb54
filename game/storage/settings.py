"""The player's settings."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from game.storage.documents import Document, Fields, read_document, write_document

FILE_NAME = "settings.json"
LARGEST_WINDOW = 16_384
# In generations a second. Viewers slow down a GIF whose frames are shorter than a fiftieth of a second.
FASTEST_GIF = 50
# In pixels.
LARGEST_GIF_CELL = 64


class Settings(NamedTuple):
    """A field that the file lacks has its default, so adding one needs no new version of the file."""

    # 0 until a window has been closed: the desktop's size then decides.
    window_width: int = 0
    window_height: int = 0
    full_screen: bool = False
    text_size: str = "normal"
    palette: str = "EGA"
    coloring: str = "birth"
    calm: bool = False
    glow: bool = True
    scan_lines: bool = True
    # Whether large cells show the icons of a rule that has some.
    icons: bool = True
    # A4 or Letter. Until one is chosen, the locale decides.
    paper: str = ""
    # Generations a second, and pixels a cell. With 0, the pattern decides.
    gif_speed: int = 0
    gif_cell_size: int = 0
    # Whether the editor shows what placing the ghost would lead to.
    forecast: bool = True
    # Where the browser opens, if not in the saves: a folder, or an archive and a folder in that.
    browser_path: str = ""
    browser_member: str = ""
    sound: bool = True
    tutorial_seen: bool = False
    # How many of the Duel's lessons have been shown.
    duel_lessons: int = 0
    # The keys of each command that the player has rebound.
    keys: Mapping[str, list[str]] = {}


def read_settings(home: Path) -> Document[Settings]:
    return read_document(home / FILE_NAME, _parse)


def write_settings(home: Path, changes: Fields) -> None:
    """The file is read afresh, so that two windows do not undo each other's choices."""
    write_document(home / FILE_NAME, read_settings(home).value._asdict() | changes)


def _parse(fields: Fields) -> Settings:
    known = {name: fields[name] for name in Settings._fields if name in fields}
    if any(type(value) is not type(Settings._field_defaults[name]) for name, value in known.items()):
        raise TypeError("a setting is of the wrong kind")
    settings = Settings(**known)
    if max(settings.window_width, settings.window_height) > LARGEST_WINDOW:
        raise ValueError("no screen is so large")
    if not (0 <= settings.gif_speed <= FASTEST_GIF and 0 <= settings.gif_cell_size <= LARGEST_GIF_CELL):
        raise ValueError("no GIF has that speed or cell size")
    if not all(
        isinstance(keys, list) and all(isinstance(key, str) for key in keys)
        for keys in settings.keys.values()
    ):
        raise TypeError("keys are not lists of names")
    return settings
