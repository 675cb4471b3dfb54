"""Catagolue's soups. A soup's cells are the SHA-256 of its name, laid out and repeated by its symmetry."""

from collections.abc import Callable, Mapping
from hashlib import sha256
from typing import NamedTuple

import numpy as np

from game.base.errors import InputError
from game.base.text import safe_line
from game.life.cells import Cells, States
from game.life.pattern import Pattern
from game.life.rules.lifelike import LIFE, LookupRule
from game.life.rules.rule import Rule

BITS = 256
SIDE = 16

# Each takes and gives [soup, y, x].
Move = Callable[[States], States]


def _upside_down(cells: States) -> States:
    return cells[:, ::-1]


def _mirrored(cells: States) -> States:
    return cells[:, :, ::-1]


def _half_turn(cells: States) -> States:
    return cells[:, ::-1, ::-1]


def _quarter_turn(cells: States) -> States:
    return np.rot90(cells, axes=(1, 2))


def _transposed(cells: States) -> States:
    return cells.swapaxes(1, 2)


class Layout(NamedTuple):
    """The hash's bits fill the lower right corner of the soup. Then each move adds its image of all so far.

    The soup's middle is a cell along a side of 31, and lies between cells along one of 32.
    """

    width: int
    height: int
    moves: tuple[Move, ...] = ()
    # Whether a diagonal mirror leaves room only for the bits on and above the diagonal.
    halved: bool = False
    # Whether the other half is then used too, turned into the upper right corner.
    other_half: bool = False

    def cells(self, bits: States) -> States:
        """From [soup, bit] to [soup, y, x]."""
        width = SIDE if self.moves else self.width
        corner = bits.reshape(len(bits), BITS // width, width)
        soups = self._placed(np.triu(corner) if self.halved else corner)
        if self.other_half:
            soups |= _quarter_turn(self._placed(np.tril(corner)))
        for move in self.moves:
            soups = soups | move(soups)
        return soups

    def _placed(self, corner: States) -> States:
        return np.pad(corner, ((0, 0), (self.height - corner.shape[1], 0), (self.width - corner.shape[2], 0)))


LAYOUTS: Mapping[str, Layout] = {
    "C1": Layout(16, 16),
    "C2_1": Layout(31, 31, (_half_turn,)),
    "C2_2": Layout(31, 32, (_half_turn,)),
    "C2_4": Layout(32, 32, (_half_turn,)),
    "C4_1": Layout(31, 31, (_half_turn, _quarter_turn)),
    "C4_4": Layout(32, 32, (_half_turn, _quarter_turn)),
    "D2_+1": Layout(16, 31, (_upside_down,)),
    "D2_+2": Layout(16, 32, (_upside_down,)),
    "D2_x": Layout(16, 16, (_transposed,), halved=True),
    "D4_+1": Layout(31, 31, (_upside_down, _mirrored)),
    "D4_+2": Layout(32, 31, (_upside_down, _mirrored)),
    "D4_+4": Layout(32, 32, (_upside_down, _mirrored)),
    "D4_x1": Layout(31, 31, (_transposed, _half_turn), halved=True, other_half=True),
    "D4_x4": Layout(32, 32, (_transposed, _half_turn), halved=True, other_half=True),
    "D8_1": Layout(31, 31, (_transposed, _upside_down, _mirrored), halved=True),
    "D8_4": Layout(32, 32, (_transposed, _upside_down, _mirrored), halved=True),
    "8x32": Layout(32, 8),
    "4x64": Layout(64, 4),
    "2x128": Layout(128, 2),
    "1x256": Layout(256, 1),
}
SYMMETRIES = tuple(LAYOUTS)
# Catagolue lays out C2_2 in this way for the seeds of one version of apgsearch, which all start with "l_".
OLD_C2_2 = Layout(32, 31, (_half_turn,))


class Soups(NamedTuple):
    """An endless row of soups, numbered from 0."""

    seed: str
    rule: Rule = LIFE
    symmetry: str = "C1"

    def name(self, number: int) -> str:
        return f"{self.seed}{number}"

    def cells(self, numbers: range) -> States:
        """[soup, y, x]"""
        hashes = b"".join([sha256(self.name(number).encode()).digest() for number in numbers])
        old = self.symmetry == "C2_2" and self.seed.startswith("l_")
        layout = OLD_C2_2 if old else LAYOUTS[self.symmetry]
        return layout.cells(np.unpackbits(np.frombuffer(hashes, np.uint8)).reshape(-1, BITS))

    def pattern(self, number: int) -> Pattern:
        (cells,) = self.cells(range(number, number + 1))
        return Pattern(Cells.from_array(cells).centered(), self.rule, name=self.name(number))


def parse_symmetry(typed: str) -> str:
    """As Catagolue spells it."""
    for symmetry in SYMMETRIES:
        if symmetry.lower() == typed.strip().lower():
            return symmetry
    raise InputError(f'"{safe_line(typed, 40)}" is not a symmetry. Choose from {", ".join(SYMMETRIES)}.')


def why_not_searchable(rule: Rule) -> str:
    """A sentence, or nothing for a rule that can be searched."""
    if not isinstance(rule, LookupRule) or rule.dimensions != 2:
        return f"Only two-state B/S and isotropic rules can be searched, and {rule.notation} is not one."
    if rule.outcome(0):
        return f"A rule with B0 cannot be searched: under {rule.notation} empty space comes alive."
    return ""
