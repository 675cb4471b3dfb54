"""The field guide: the kinds of object that have arisen in the player's games and hunts."""
