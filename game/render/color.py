"""Arithmetic on single colors."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import product

from game.base.errors import InputError

RGB = tuple[int, int, int]
BLACK: RGB = (0, 0, 0)
WHITE: RGB = (255, 255, 255)


def parse_color(text: object) -> RGB:
    """Reads `#rrggbb` or `#rgb`, with or without the `#`."""
    match = re.fullmatch(r"\s*#?([0-9a-fA-F]{6}|[0-9a-fA-F]{3})\s*", text) if isinstance(text, str) else None
    if not match:
        raise InputError(f"{text!r} is not a color: write it like #ff8800.")
    digits = match[1] if len(match[1]) == 6 else "".join(2 * digit for digit in match[1])
    red, green, blue = bytes.fromhex(digits)
    return red, green, blue


def color_text(color: RGB) -> str:
    return "#" + bytes(color).hex()


def mix(start: RGB, end: RGB, share: float) -> RGB:
    """The color that lies `share` of the way from `start` to `end`."""
    return (
        round(start[0] + (end[0] - start[0]) * share),
        round(start[1] + (end[1] - start[1]) * share),
        round(start[2] + (end[2] - start[2]) * share),
    )


def ramp(stops: Sequence[RGB], length: int) -> list[RGB]:
    """`length` colors that run evenly through two or more stops."""
    places = (step * (len(stops) - 1) / (length - 1) for step in range(length))
    legs = ((min(int(place), len(stops) - 2), place) for place in places)
    return [mix(stops[leg], stops[leg + 1], place - leg) for leg, place in legs]


def all_different(colors: Iterable[RGB]) -> Iterator[RGB]:
    """A long ramp rounds some neighbors to one color. Those move by a level, so a PNG tells them apart."""
    taken: set[RGB] = set()
    for red, green, blue in colors:
        near = product((red, red ^ 1), (green, green ^ 1), (blue, blue ^ 1))
        color = next((other for other in near if other not in taken), (red, green, blue))
        taken.add(color)
        yield color


@cache
def linear(channel: int) -> float:
    """The share of full light that an sRGB channel value stands for."""
    share = channel / 255
    return share / 12.92 if share <= 0.04045 else math.pow((share + 0.055) / 1.055, 2.4)


def luminance(color: RGB) -> float:
    return 0.2126 * linear(color[0]) + 0.7152 * linear(color[1]) + 0.0722 * linear(color[2])


def contrast(one: RGB, other: RGB) -> float:
    """WCAG's contrast ratio, from 1 to 21. It ignores hue, so it holds for color-blind eyes too."""
    first, second = luminance(one) + 0.05, luminance(other) + 0.05
    return max(first, second) / min(first, second)


def opposite(ground: RGB) -> RGB:
    """Black or white, whichever shows better on `ground`."""
    return BLACK if contrast(BLACK, ground) > contrast(WHITE, ground) else WHITE


def standing_out(color: RGB, ground: RGB, ratio: float) -> RGB:
    """`color`, made just light or dark enough to have the contrast `ratio` with `ground`."""
    return shifted_until(color, opposite(ground), [ground], ratio)


def shifted_until(color: RGB, toward: RGB, others: Sequence[RGB], ratio: float) -> RGB:
    """`color`, mixed with as little of `toward` as gives it the contrast `ratio` with all of `others`."""
    shades = (mix(color, toward, step / 16) for step in range(16))
    fitting = (shade for shade in shades if all(contrast(shade, other) >= ratio for other in others))
    return next(fitting, toward)
