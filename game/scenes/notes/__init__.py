"""A pattern's name and comments, to read and to edit."""
