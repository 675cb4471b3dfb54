"""The screens of the Duel."""
