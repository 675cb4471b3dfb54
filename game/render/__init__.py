"""Colors and glyphs as plain arrays, shared by the window and the exported pictures."""
