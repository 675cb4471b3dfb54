"""Makes up a seed, checks one that was typed, and finds a soup by its name."""

import string
from random import Random

from game.base.errors import InputError
from game.base.text import safe_line

# With no vowels a seed spells no word, and with no digits it is plain where the soup's number starts.
LETTERS = "bcdfghjkmnpqrstvwxz"
FRESH_LENGTH = 8
LONGEST_SEED = 1000


def fresh_seed(chance: Random) -> str:
    return "".join(chance.choices(LETTERS, k=FRESH_LENGTH)) + "_"


def checked_seed(typed: str) -> str:
    """Nothing is trimmed, since every character changes the soups."""
    if len(typed) > LONGEST_SEED:
        raise InputError(f"The seed is too long: the limit is {LONGEST_SEED:,} characters.")
    if safe_line(typed) != typed:
        raise InputError(
            f'The seed "{safe_line(typed, 40)}" holds a line end, a control code or a byte that is not text.'
        )
    return typed


def seed_and_number(name: str) -> tuple[str, int]:
    """One of the ways to part a soup's name. All of them give the same cells."""
    name = name.rstrip()
    if not name.endswith(tuple(string.digits)):
        raise InputError(
            f'"{safe_line(name, 40)}" is not the name of a soup, which is a seed followed by a number.'
        )
    return checked_seed(name[:-1]), int(name[-1])
