"""The Challenge: the longest life from fewer than 15 cells."""
