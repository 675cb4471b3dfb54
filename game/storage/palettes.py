"""The palettes that the player has made."""

from dataclasses import replace
from pathlib import Path

from game.render.palette import Palette, palette_from_fields
from game.storage.documents import Document, Fields, read_document, write_document

FILE_NAME = "palettes.json"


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
