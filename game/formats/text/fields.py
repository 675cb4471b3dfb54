"""What one field of a table means, however a program spells it."""

import re
from collections.abc import Sequence

ACROSS, DOWN = ("x", "col", "column"), ("y", "row")
STATES = ("state", "alive", "live", "value")
_WORDS = {
    **dict.fromkeys(("false", "f", "dead", "no", ".", "-", "_"), 0),
    **dict.fromkeys(("true", "t", "alive", "live", "yes", "*", "o", "x", "@"), 1),
}
_MISSING = r"(?i)[-+]?(?:nan|inf)|<?n/?a>?|null|none|nil|missing|undefined|#[a-z/0]++[!?]?"
_NUMBER = r"[-+]?[0-9]{1,40}+(?:[.,][0-9]{0,40}+)?+(?:[eE][-+]?[0-9]{1,2}+)?+"


def number_of(field: str) -> float | None:
    """With a decimal point or a decimal comma."""
    return float(field.replace(",", ".")) if re.fullmatch(_NUMBER, field) else None


def state_of(field: str) -> int | None:
    """0 for a dead cell and 1 for a live one."""
    number = None if re.match(r"0\d", field) else number_of(field)
    return int(number) if number in (0, 1) else _WORDS.get(field.lower())


def is_missing(field: str) -> bool:
    """Whether it is a program's word for a value that it does not have."""
    return bool(re.fullmatch(_MISSING, field))


def is_value(field: str) -> bool:
    """Whether it is data and not a title. A single letter may be either, and counts as a title."""
    return number_of(field) is not None or is_missing(field) or (len(field) > 1 and field.lower() in _WORDS)


def column_of(names: Sequence[str], titles: Sequence[str]) -> int | None:
    """The column that bears the first of these names."""
    lowered = [title.lower().strip("()[]") for title in titles]
    return next((lowered.index(name) for name in names if name in lowered), None)


def names_axes(titles: Sequence[str]) -> bool:
    """Whether these are the titles of a flat list of cells. A lettered grid has an x and a y too."""
    lettered = "".join(titles).lower().count("uvwxy") > 0
    found = [column_of(names, titles) is not None for names in (ACROSS, DOWN, ["z"])]
    return found == [True, True, False] and not lettered
