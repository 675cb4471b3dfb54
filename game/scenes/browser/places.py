"""Where the browser looks: its tabs, and the folder that it opens in."""

from contextlib import suppress
from pathlib import Path

import platformdirs

from game.library.listing import Place
from game.ui.context import Context


def tab_places(context: Context) -> dict[str, Place | None]:
    """The tabs. None stands for the recent files."""
    places: dict[str, Place | None] = {"Saved games": Place(context.folders.saves), "Recent": None}
    for name, find in (
        ("Downloads", platformdirs.user_downloads_path),
        ("Home", Path.home),
        ("This folder", Path.cwd),
    ):
        with suppress(OSError, RuntimeError):
            if (path := find()).is_dir() and Place(path) not in places.values():
                places[name] = Place(path)
    return places


def remembered_place(context: Context) -> Place | None:
    path, member = context.settings.browser_path, context.settings.browser_member
    return Place(Path(path), member) if path and context.remembers_folder else None


def remember_place(context: Context, place: Place) -> None:
    """The saves are not stored by their path, since the user folder may move."""
    path = "" if place == Place(context.folders.saves) else str(place.path)
    if context.remembers_folder:
        context.change_settings(browser_path=path, browser_member=place.member)
