"""Chances as people write them, and the dice that settle them.

A roll is a hash of the seed, the generation and the place. It keeps no state and uses no floats, so a game
has the same future however it is stepped, and on any machine.
"""

import re
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from game.base.errors import InputError
from game.base.text import safe_line
from game.life.cells import Coordinates

# A chance is a whole number of millionths.
CERTAIN = 1_000_000
PERCENT = CERTAIN // 100

Words = NDArray[np.uint64]

_WORD = (1 << 64) - 1
_HALF = 32
_ACROSS, _DOWN = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xC2B2AE3D27D4EB4F)
_DECIMAL = r"(?:[0-9]{1,20}(?:[.,][0-9]{0,20})?|[.,][0-9]{1,20})(?:e-?[0-9]{1,2})?"


def parse_chance(text: str, subject: str, bare: str = "") -> int:
    """Takes `0.5%`, `0.005`, `1/200` and `1 in 200`. A `bare` of `%` reads a lone number as a percentage."""
    typed, shown = " ".join(text.lower().split()), safe_line(text, 40)
    share = None
    if typed in ("off", "none", "never"):
        share = Fraction(0)
    elif decimal := re.fullmatch(rf"({_DECIMAL}) ?(%?)", typed):
        share = Fraction(decimal[1].replace(",", ".")) / (100 if decimal[2] or bare else 1)
    elif odds := re.fullmatch(r"([0-9]{1,20}) ?(?:/|in) ?([1-9][0-9,]{0,20})", typed):
        share = Fraction(int(odds[1]), int(odds[2].replace(",", "")))
    if share is None or share > 1:
        raise InputError(f'{subject} must be from 0% to 100%, such as 0.5% or 1/200, not "{shown}".')
    if 0 < share * CERTAIN < 1:
        raise InputError(f'{subject} must be 0, or at least one in a million (0.0001%), not "{shown}".')
    return round(share * CERTAIN)


def percent(chance: int) -> str:
    whole, rest = divmod(chance, PERCENT)
    return f"{whole}.{rest:04}".rstrip("0").removesuffix(".") + "%"


def rolls(seed: int, generation: int, xs: Coordinates, ys: Coordinates) -> tuple[Words, Words]:
    """Two rolls of 32 bits for each place. `xs` and `ys` are broadcast together."""
    key = _mixed(np.array([seed], np.uint64) + _ACROSS)
    for shift in range(0, max(generation.bit_length(), 1), 64):
        key = _mixed(key + np.uint64(generation >> shift & _WORD))
    both = _mixed((xs.astype(np.uint64) * _ACROSS + key) + ys.astype(np.uint64) * _DOWN)
    return both >> np.uint64(_HALF), both & np.uint64((1 << _HALF) - 1)


def strikes(chance: int, rolled: Words) -> NDArray[np.bool_]:
    return rolled < np.uint64((chance << _HALF) // CERTAIN)


def _mixed(words: Words) -> Words:
    """SplitMix64's finalizer, in place."""
    words ^= words >> np.uint64(30)
    words *= np.uint64(0xBF58476D1CE4E5B9)
    words ^= words >> np.uint64(27)
    words *= np.uint64(0x94D049BB133111EB)
    words ^= words >> np.uint64(31)
    return words
