"""Moved. This path stays until its importers are repointed."""

from game.life.rules.birth_survival import GenerationsRule
from game.life.rules.rule import faded as aged

__all__ = ["GenerationsRule", "aged"]
