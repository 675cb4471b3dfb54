"""Moved. This path stays until its importers are repointed."""

from game.life.rules.birth_survival import Side, Ticks

__all__ = ["Side", "Ticks"]
