"""Catagolue's soups. A soup's cells are the SHA-256 of its name, laid out and repeated by its symmetry."""

from hashlib import sha256
from typing import NamedTuple

import numpy as np

from game.base.errors import InputError
from game.base.text import safe_line
from game.life.cells import Cells
from game.life.pattern import Pattern
from game.life.rules.lifelike import LIFE
from game.life.rules.rule import Rule

BITS = 256
SYMMETRIES = ("C1",)


class Soups(NamedTuple):
    """An endless row of soups, numbered from 0."""

    seed: str
    rule: Rule = LIFE
    symmetry: str = "C1"

    def name(self, number: int) -> str:
        return f"{self.seed}{number}"

    def pattern(self, number: int) -> Pattern:
        bits = np.unpackbits(np.frombuffer(sha256(self.name(number).encode()).digest(), np.uint8))
        return Pattern(Cells.from_array(bits.reshape(16, 16)).centered(), self.rule, name=self.name(number))


def parse_symmetry(typed: str) -> str:
    """As Catagolue spells it."""
    for symmetry in SYMMETRIES:
        if symmetry.lower() == typed.strip().lower():
            return symmetry
    raise InputError(f'"{safe_line(typed, 40)}" is not a symmetry. Choose from {", ".join(SYMMETRIES)}.')


def why_not_searchable(rule: Rule) -> str:
    """A sentence, or nothing for a rule that can be searched."""
    if rule.states > 2 or (table := rule.table(0)) is None or rule.dimensions != 2 or table[0]:
        return f"Only two-state B/S and isotropic rules without B0 can be searched, and {rule.notation} is not one."
    return ""
