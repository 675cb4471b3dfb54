"""The puzzles' screens: the map, a level, and its win."""
