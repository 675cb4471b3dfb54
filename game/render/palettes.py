"""The palettes that ship with the game, one file each in assets/palettes/."""

import json
from functools import cache

from game.base.assets import asset_path
from game.render.palette import Palette, palette_from_fields

DEFAULT_PALETTE = "EGA"
_FILES = ("ega", "vga", "cga", "amber", "green", "paper", "color-blind")


def builtin_palettes() -> dict[str, Palette]:
    """By name, in the order that the player meets them."""
    return {palette.name: palette for palette in map(_read, _FILES)}


@cache
def _read(stem: str) -> Palette:
    return palette_from_fields(json.loads(asset_path("palettes", f"{stem}.json").read_bytes()))
