"""Moved. This path stays until its importers are repointed."""

from game.life.matrix import joined

__all__ = ["joined"]
