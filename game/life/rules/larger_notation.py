"""Reads Larger than Life rules. Errors give the cause alone; `notation.py` adds the rule."""

import re

from game.base.errors import InputError
from game.life.rules.larger import LARGEST_RADIUS, LargerRule, Outline, Span
from game.life.rules.rule import MOST_STATES

NUMBER = r"([0-9]{1,9})"
# Kellie Evans' form: the range, the limits of birth, the limits of survival.
FIVE_NUMBERS = ",".join([NUMBER] * 5)
EXAMPLE = "R5,C0,M1,S34..58,B34..45,NM"


def is_larger(text: str) -> bool:
    return bool(re.match(r"[Rr][0-9]+(,|$)|[0-9]+,[0-9]+,", text))


def parse_larger(text: str) -> LargerRule:
    if five := re.fullmatch(FIVE_NUMBERS, text):
        text = "R{},M1,B{}..{},S{}..{}".format(*five.groups())
    fields = _fields(text.upper())
    radius = _number(fields["R"], "the range R", 1, LARGEST_RADIUS)
    states = max(_number(fields.get("C", "0"), "the number of states C", 0, MOST_STATES), 2)
    middle = _number(fields.get("M", "0"), "M", 0, 1)
    try:
        outline = Outline(fields.get("N", "M"))
    except ValueError:
        raise InputError(
            f"the neighborhood N{fields['N']} is not NM (square), NN (diamond) or NC (circle)"
        ) from None
    birth, survival = (_spans(fields[letter], letter, outline.area(radius)) for letter in "BS")
    return LargerRule(radius, birth, survival, states, outline, bool(middle))


def _fields(text: str) -> dict[str, str]:
    parts = re.split(r",(?=[A-Z])", text)
    fields = {part[0]: part[1:] for part in parts}
    if len(fields) < len(parts) or not set("RSB") <= set(fields) <= set("RCMSBN"):
        raise InputError(f"a Larger than Life rule looks like {EXAMPLE} or 5,34,45,34,58")
    return fields


def _number(text: str, what: str, least: int, most: int) -> int:
    if not re.fullmatch(NUMBER, text) or not least <= int(text) <= most:
        raise InputError(f"{what} must be from {least} to {most}")
    return int(text)


def _spans(text: str, letter: str, area: int) -> list[Span]:
    spans = []
    for item in filter(None, text.split(",")):
        limits = re.fullmatch(rf"{NUMBER}(?:(?:\.\.|-){NUMBER})?", item)
        if limits is None:
            raise InputError(f"{letter} takes counts such as 34..58")
        low, high = int(limits[1]), int(limits[2] or limits[1])
        if low > high:
            raise InputError(f"the limits of {letter} are the wrong way round, {low} before {high}")
        if high > area:
            raise InputError(f"{letter} goes up to {high}, but the neighborhood has only {area} cells")
        spans.append((low, high))
    return spans
