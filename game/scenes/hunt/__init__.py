"""The Hunt: a soup search to leave running, which holds up what it finds."""
