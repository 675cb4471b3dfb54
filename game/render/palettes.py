"""The palettes to choose from: those in assets/palettes/, and those that the player has made."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path

from game.base.assets import asset_path
from game.render.palette import Palette, palette_from_fields
from game.storage.documents import Document, Fields, read_document, write_document

DEFAULT_PALETTE = "EGA"
_FILES = ("ega", "vga", "cga", "amber", "green", "paper", "color-blind")
FILE_NAME = "palettes.json"


def builtin_palettes() -> dict[str, Palette]:
    """By name, in the order that the player meets them."""
    return {palette.name: palette for palette in map(_read, _FILES)}


@cache
def _read(stem: str) -> Palette:
    return palette_from_fields(json.loads(asset_path("palettes", f"{stem}.json").read_bytes()))


def read_palettes(home: Path) -> Document[dict[str, Palette]]:
    """By name."""
    return read_document(home / FILE_NAME, _parse)


def store_palette(home: Path, name: str, palette: Palette | None) -> dict[str, Palette]:
    """Adds or replaces one palette, or with None deletes it, and gives all that there are then.

    The file is read afresh, so that two windows do not undo each other's work.
    """
    palettes = read_palettes(home).value
    if palette is None:
        palettes.pop(name, None)
    else:
        palettes[name] = replace(palette, name=name).readable()
    write_document(home / FILE_NAME, {"palettes": [kept.fields() for kept in palettes.values()]})
    return palettes


def _parse(fields: Fields) -> dict[str, Palette]:
    palettes = map(palette_from_fields, fields.get("palettes", []))
    return {palette.name: palette.readable() for palette in palettes}
