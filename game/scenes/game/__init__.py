"""Free play: the game, what its screens share, and its dialogs."""
