"""The rules: one file for each family, and their table in `notation.py`."""
