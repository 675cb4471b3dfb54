"""Moved. This path stays until its importers are repointed."""

from game.life.rules.birth_survival import letters

__all__ = ["letters"]
