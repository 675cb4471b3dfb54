"""Moved. This path stays until its importers are repointed."""

from game.life.conversion import fits, misfit, placed_in

__all__ = ["fits", "misfit", "placed_in"]
