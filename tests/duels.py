"""Duel positions, drawn as pictures."""

from game.modes.duel.rules import Field, Position, Side


def position_of(picture, moves=0):
    """`o` is a round cell and `#` a square one. The round side moves, after that many moves."""
    marks = {(x, y): mark for y, row in enumerate(picture.split()) for x, mark in enumerate(row)}
    sides = (frozenset(cell for cell, mark in marks.items() if mark == own) for own in "o#")
    return Position(Field(*sides), Side.ROUND, ((0, 0),) * moves)
