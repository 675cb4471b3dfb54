"""Everyday names for colors. They are worked out from the color itself, so they hold in any palette."""

from collections.abc import Sequence
from colorsys import rgb_to_hsv
from typing import NamedTuple

from game.render.color import RGB, contrast, luminance


class Hue(NamedTuple):
    # In degrees round the color wheel. It starts where the one before ends.
    end: int
    pale: str
    light: str
    bright: str
    deep: str
    dark: str


HUES = (
    RED := Hue(14, "pale pink", "coral red", "red", "deep red", "dark red"),
    Hue(36, "peach", "light orange", "orange", "dark orange", "brown"),
    Hue(50, "cream", "light amber", "amber", "dark amber", "brown"),
    Hue(66, "pale yellow", "yellow", "yellow", "dark yellow", "olive"),
    Hue(82, "pale lime", "light lime", "lime", "olive green", "olive"),
    Hue(105, "pale green", "light green", "lime green", "leaf green", "moss green"),
    Hue(142, "pale green", "light green", "green", "deep green", "dark green"),
    Hue(165, "pale mint", "mint green", "spring green", "sea green", "pine green"),
    Hue(190, "pale cyan", "light cyan", "cyan", "dark cyan", "teal"),
    Hue(215, "pale blue", "sky blue", "sky blue", "steel blue", "dark blue"),
    Hue(246, "pale blue", "light blue", "blue", "deep blue", "navy blue"),
    Hue(264, "lavender", "violet", "indigo", "indigo", "dark indigo"),
    Hue(286, "lilac", "light purple", "purple", "deep purple", "dark purple"),
    Hue(316, "pale magenta", "light magenta", "magenta", "purple", "plum"),
    Hue(344, "pink", "hot pink", "deep pink", "raspberry", "wine red"),
    RED._replace(end=361),
)
# Each with the brightness at which it ends.
GRAYS = (("black", 0.1), ("dark gray", 0.42), ("gray", 0.76), ("light gray", 0.93), ("white", 1.01))
# The least distance between a color's strongest light and its weakest at which it has a hue.
LEAST_CHROMA = 0.075
# Two colors with less contrast than this are equally light.
LEAST_CONTRAST = 1.02


def color_name(color: RGB) -> str:
    turn, saturation, brightness = rgb_to_hsv(*(level / 255 for level in color))
    if saturation * brightness < LEAST_CHROMA:
        return next(name for name, end in GRAYS if brightness < end)
    hue = next(hue for hue in HUES if 360 * turn < hue.end)
    if brightness < 0.25:
        return f"very dark {hue.dark.removeprefix('dark ')}"
    if brightness < 0.75 and saturation < 0.35:
        return f"grayish {hue.bright.split()[-1]}"
    if brightness < 0.75:
        return hue.dark if brightness < 0.56 else hue.deep
    return hue.pale if saturation < 0.4 else hue.light if saturation < 0.7 else hue.bright


def name_in_turn(colors: Sequence[RGB], place: int) -> str:
    """Of colors that take turns. One that has the name of the one before says how it differs."""
    earlier, before, color = (colors[(place - back) % len(colors)] for back in (2, 1, 0))
    name = color_name(color)
    if name != color_name(before):
        return name
    if color == before:
        return f"{name} again"
    difference = _difference(color, before)
    words = f"{name}, but {difference}"
    repeated = difference == _difference(before, earlier) and words == name_in_turn(colors, place - 1)
    return f"{words} still" if repeated else words


def _difference(color: RGB, other: RGB) -> str:
    gains = [level - was for level, was in zip(color, other, strict=True)]
    if contrast(color, other) >= LEAST_CONTRAST or min(gains) == max(gains):
        return "lighter" if luminance(color) > luminance(other) else "darker"
    return ("redder", "greener", "bluer")[gains.index(max(gains))]
