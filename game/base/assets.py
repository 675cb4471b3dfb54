"""Finds the files that ship with the game."""

from pathlib import Path


def asset_path(*parts: str) -> Path:
    """A file under assets/, which is inside the package once installed and beside it in a checkout."""
    package = Path(__file__).parents[1]
    installed = package / "assets"
    return (installed if installed.is_dir() else package.parent / "assets").joinpath(*parts)
