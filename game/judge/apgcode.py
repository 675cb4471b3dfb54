"""Names objects: the apgcode, which is the same in every place, phase and orientation."""

import re
from functools import cache

import numpy as np

from game.formats.apgcode import layer_bits
from game.judge.clusters import Points, from_corner
from game.judge.objects import PeriodicObject
from game.life.rules.birth_survival import GenerationsRule
from game.life.rules.larger import LargerRule
from game.life.rules.rule import Rule

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
STRIP = 5
# An object whose phases cover more cells than this is only called oversized, as `ov_p120`.
LARGEST_AREA = 2_000_000

# Whether x and y change places, and then the sign of each.
Symmetry = tuple[bool, int, int]
SYMMETRIES = tuple((swap, x, y) for swap in (False, True) for x in (1, -1) for y in (1, -1))
# A census is keyed by these names in any rule, and by apgcode for all else. Scripts rely on those keys, so
# further names go in assets/library/names.toml.
NAMES = {
    "xs4_33": "block",
    "xs4_252": "tub",
    "xs5_253": "boat",
    "xs6_696": "beehive",
    "xs6_356": "ship",
    "xs6_25a4": "barge",
    "xs6_39c": "aircraft carrier",
    "xs6_bd": "snake",
    "xs7_2596": "loaf",
    "xs7_25ac": "long boat",
    "xs7_178c": "eater 1",
    "xs7_3lo": "long snake",
    "xs8_6996": "pond",
    "xs8_69ic": "mango",
    "xs8_25ak8": "long barge",
    "xs8_35ac": "long ship",
    "xs8_3pm": "shillelagh",
    "xs8_178k8": "tub with tail",
    "xs8_312ko": "canoe",
    "xs8_32qk": "hook with tail",
    "xs9_31ego": "integral sign",
    "xs9_4aar": "hat",
    "xs9_25ako": "very long boat",
    "xs9_178ko": "trans-boat with tail",
    "xs9_178kc": "cis-boat with tail",
    "xs10_g8o652z01": "boat-tie",
    "xs10_35ako": "very long ship",
    "xs10_69ar": "loop",
    "xs10_32qr": "block on table",
    "xs10_178kk8": "beehive with tail",
    "xs11_g8o652z11": "boat tie ship",
    "xs11_g0s453z11": "elevener",
    "xs12_g8o653z11": "ship-tie",
    "xs12_raar": "table on table",
    "xs14_g88m952z121": "half-bakery",
    "xs14_69bqic": "paperclip",
    "xs14_g88b96z123": "big s",
    "xs15_354cgc453": "moose antlers",
    "xs16_g88m996z1221": "bi-pond",
    "xs18_rhe0ehr": "dead spark coil",
    "xp2_7": "blinker",
    "xp2_7e": "toad",
    "xp2_318c": "beacon",
    "xp2_2a54": "clock",
    "xp2_31ago": "bipole",
    "xp2_rhewehr": "spark coil",
    "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401": "pulsar",
    "xp4_37bkic": "mold",
    "xp5_idiidiz01w1": "octagon 2",
    "xp8_gk2gb3z11": "figure eight",
    "xp14_j9d0d9j": "tumbler",
    "xp15_4r4z4r4": "pentadecathlon",
    "xp30_w33z8kqrqk8zzzx33": "trans-queen bee shuttle",
    "xp30_w33z8kqrqk8zzzw33": "cis-queen bee shuttle",
    "xq4_153": "glider",
    "xq4_6frc": "lightweight spaceship",
    "xq4_27dee6": "middleweight spaceship",
    "xq4_27deee6": "heavyweight spaceship",
}


def oriented(points: Points, symmetry: Symmetry) -> Points:
    swap, x, y = symmetry
    turned = points.copy()
    turned[:, :2] = (points[:, 1::-1] if swap else points[:, :2]) * (x, y)
    return turned


@cache
def symmetries(rule: Rule) -> tuple[Symmetry, ...]:
    """The turns and flips that leave the rule as it is. A hexagonal rule has only some."""
    return tuple(symmetry for symmetry in SYMMETRIES if _keeps(rule, symmetry))


def _keeps(rule: Rule, symmetry: Symmetry) -> bool:
    swap, x, y = symmetry

    def turned(squares: np.ndarray) -> np.ndarray:
        return (squares.swapaxes(-2, -1) if swap else squares)[..., ::y, ::x]

    if isinstance(rule, LargerRule):
        return np.array_equal(turned(rule.outline.weights), rule.outline.weights)
    if (table := (rule.base if isinstance(rule, GenerationsRule) else rule).table(0)) is None:
        return True
    bits = 1 << np.arange(8, -1, -1).reshape(3, 3)
    squares = (np.arange(512)[:, None, None] & bits) != 0
    return np.array_equal(table[(turned(squares) * bits).sum(axis=(1, 2))], table)


def apgcode(obj: PeriodicObject, phases: tuple[Points, ...], rule: Rule) -> str:
    """The shortest spelling of any of the phases in any orientation; of equals, the first in ASCII order."""
    prefix = f"q{obj.period}" if obj.moves else f"p{obj.period}"
    if prefix == "p1":
        prefix = f"s{len(phases[0])}"
    width, height = (obj.bounds[1] - obj.bounds[0] + 1).tolist()
    if width * height * len(phases) > LARGEST_AREA:
        return f"ov_{prefix}"
    turned = (oriented(phase, symmetry) for phase in phases for symmetry in symmetries(rule))
    spellings = (_in_layers(points, rule) if rule.fades else wechsler(points) for points in turned)
    return f"x{prefix}_{min(spellings, key=lambda text: (len(text), text))}"


def period_in(code: str) -> int:
    """That of a code such as `xp15_4r4z4r4`."""
    prefix = code.partition("_")[0]
    return 1 if prefix[1] == "s" else int(prefix[2:])


def _in_layers(points: Points, rule: Rule) -> str:
    places, bits = from_corner(points)[:, :2], layer_bits(points[:, 2], rule)
    layers = (places[bits >> layer & 1 == 1] for layer in range(int(bits.max()).bit_length()))
    return "_".join(_strips(layer) if len(layer) else "0" for layer in layers)


def wechsler(points: Points) -> str:
    """Strips of five rows, a digit for each column, with runs of empty columns shortened."""
    return _strips(points - points.min(axis=0))


def _strips(points: Points) -> str:
    xs, ys = points.T
    columns = np.zeros((ys.max() // STRIP + 1, xs.max() + 1), np.int64)
    np.add.at(columns, (ys // STRIP, xs), 1 << ys % STRIP)
    letters = np.frombuffer(DIGITS.encode(), np.uint8)[columns]
    return re.sub("0{2,39}", _gap, "z".join(strip.tobytes().decode().rstrip("0") for strip in letters))


def _gap(zeros: re.Match[str]) -> str:
    length = len(zeros[0])
    return "wx"[length - 2] if length < 4 else "y" + DIGITS[length - 4]
