"""Moved. This path stays until its importers are repointed."""

from game.life.rules.family import NamedRule, Soup
from game.life.rules.notation import NAMED_RULES

__all__ = ["NAMED_RULES", "NamedRule", "Soup"]
