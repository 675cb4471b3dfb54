"""Whole numbers of any size, as people type and read them.

Python's own `int` and `str` refuse more than 4300 digits, so generations and populations go through here.
"""

import re

from game.base.errors import InputError
from game.base.text import safe_line

MOST_DIGITS = 100_000
_MOST_BITS = MOST_DIGITS * 10 // 3
# Below 640, the lowest value that Python's limit on digits can be set to.
_SAFE_DIGITS = 600
_SAFE = 10**_SAFE_DIGITS

_WHOLE = r"[0-9]+|[0-9]+(?:_[0-9]+)+|[0-9]{1,3}(?:[,' ][0-9]{3})+|[0-9]{1,3}(?:\.[0-9]{3}){2,}"


def parse_count(text: str, subject: str = "The number of generations") -> int:
    """Takes `1000`, `1,000`, `1_000`, `1 000`, `2^30`, `2**30`, `1e6` and `2.5e6`. Raises InputError."""
    count = _count(text, subject)
    if count is None or too_long(count):
        raise InputError(f"{subject} is too large: the limit is {MOST_DIGITS:,} digits.")
    return count


def too_long(number: int) -> bool:
    """Whether it has more than MOST_DIGITS digits. Counting bits first avoids computing a huge power."""
    return number.bit_length() > 3 * MOST_DIGITS and number >= 10**MOST_DIGITS


def _count(text: str, subject: str) -> int | None:
    """None if it is too large to compute."""
    typed = " ".join(text.split()).removeprefix("+")
    if len(typed) > MOST_DIGITS:
        return None
    if re.fullmatch(_WHOLE, typed):
        return from_digits(re.sub("[^0-9]", "", typed))
    if power := re.fullmatch(r"([0-9]+) ?(?:\^|\*\*) ?([0-9]+)", typed):
        base, exponent = map(from_digits, power.groups())
        if (base.bit_length() - 1) * exponent > _MOST_BITS:
            return None
        return int(base**exponent)
    if scaled := re.fullmatch(r"([0-9]+)(?:\.([0-9]+))?[eE]\+?([0-9]+)", typed):
        fraction = (scaled[2] or "").rstrip("0")
        zeros = from_digits(scaled[3]) - len(fraction)
        if zeros > MOST_DIGITS:
            return None
        if zeros >= 0:
            return int(from_digits(scaled[1] + fraction) * 10**zeros)
    raise InputError(
        f"{subject} must be a whole number, 0 or more, such as 100, 1,000,000 or 2^30, "
        f'not "{safe_line(text, 40)}".'
    )


def from_digits(digits: str) -> int:
    """`int(digits)`, for any number of digits."""
    if len(digits) <= _SAFE_DIGITS:
        return int(digits)
    half = len(digits) // 2
    return int(from_digits(digits[:-half]) * 10**half + from_digits(digits[-half:]))


def to_digits(number: int) -> str:
    """`str(number)`, for any number of digits."""
    if number < 0:
        return "-" + to_digits(-number)
    if number < _SAFE:
        return str(number)
    half = number.bit_length() * 3 // 20
    high, low = divmod(number, 10**half)
    return to_digits(high) + to_digits(low).zfill(half)


def grouped(number: int) -> str:
    """Every digit, in threes: `1,073,741,824`."""
    if abs(number) < _SAFE:
        return f"{number:,}"
    digits = to_digits(abs(number))
    first = len(digits) % 3 or 3
    groups = [digits[:first], *(digits[start : start + 3] for start in range(first, len(digits), 3))]
    return "-" * (number < 0) + ",".join(groups)


def brief(number: int, longest: int = 15) -> str:
    """`grouped` if that fits in so many characters, else the first digits and a power of ten: `1.26e30`."""
    if abs(number) < 10**longest and len(exact := grouped(number)) <= max(longest, 5):
        return exact
    dropped = max(abs(number).bit_length() * 30102 // 100000 - 5, 0)
    digits = str(abs(number) // 10**dropped)
    return f"{'-' * (number < 0)}{digits[0]}.{digits[1:3]}e{dropped + len(digits) - 1}"


def counted(number: int, noun: str, longest: int = 15) -> str:
    """`1 cell` or `1,103 cells`, with the number as `brief` gives it."""
    return f"{brief(number, longest)} {noun}{'' if number == 1 else 's'}"
