"""The Duel: two sides on one small board, with no screen."""
