"""The 15x15 classroom Life: its grid, its reasons and its lessons."""
