"""Moved. This path stays until its importers are repointed."""

from game.life.rules.lifelike import Neighborhood, as_masks

__all__ = ["Neighborhood", "as_masks"]
