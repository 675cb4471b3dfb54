"""The puzzles without a screen: levels, pieces, running them, proving them, and progress."""
