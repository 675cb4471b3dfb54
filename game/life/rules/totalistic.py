"""Moved. This path stays until its importers are repointed."""

from game.life.rules.lifelike import LIFE, TotalisticRule

__all__ = ["LIFE", "TotalisticRule"]
