"""Bytes to patterns and back: one file for each format, and `registry.py` lists them."""
