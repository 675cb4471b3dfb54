"""The editors of free play: for cells, for the environment's ground, and for a cube."""
