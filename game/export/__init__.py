"""PNG, GIF and PDF files of a game, as bytes. No screen is needed."""
