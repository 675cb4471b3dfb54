"""The field guide's screen, and what other screens show of it."""
