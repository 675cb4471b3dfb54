"""Moved. This path stays until its importers are repointed."""

from game.life.environment import CERTAIN, PERCENT, parse_chance, percent, rolls, strikes

__all__ = ["CERTAIN", "PERCENT", "parse_chance", "percent", "rolls", "strikes"]
