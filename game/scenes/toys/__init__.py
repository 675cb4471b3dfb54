"""The toys of a running game: the hand that holds one, its strip of buttons, and their pictures."""
