"""What acts on cells besides their rule: walls, springs, zones, old age and chance."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.base.errors import InputError
from game.base.numbers import brief, parse_count
from game.base.text import safe_line
from game.life.cells import NO_CELLS, Cells, Coordinates
from game.life.geometry import Box
from game.life.matrix import Matrix
from game.life.rules.lifelike import LookupRule, TotalisticRule
from game.life.rules.rule import Rule, fading_legend, state_table

# The kinds of ground. Everywhere else it is open.
OPEN, WALL, SPRING = 0, 1, 2
ZONES = range(3, 11)
OLDEST = 255
SEEDS = range(1 << 64)
# Each field that holds a chance, and what it is a chance of.
CHANCES = {"birth_chance": "birth", "death_chance": "death", "mutation_chance": "mutation"}
# A chance is a whole number of millionths.
CERTAIN = 1_000_000
PERCENT = CERTAIN // 100

Words = NDArray[np.uint64]

_WORD = (1 << 64) - 1
_HALF = 32
_ACROSS, _DOWN = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xC2B2AE3D27D4EB4F)
_DECIMAL = r"(?:[0-9]{1,20}(?:[.,][0-9]{0,20})?|[.,][0-9]{1,20})(?:e-?[0-9]{1,2})?"


class ZonePreset(NamedTuple):
    name: str
    rule: Rule
    help: str


# The rules that the zones have at first.
ZONE_PRESETS = (
    ZonePreset("Fertile", TotalisticRule({3, 4}, {2, 3}), "Four neighbors give birth too, so life boils"),
    ZonePreset("Harsh", TotalisticRule({3}, {2}), "Only cells with two neighbors survive"),
    ZonePreset("Frozen", TotalisticRule((), range(9)), "Nothing is born, and nothing dies"),
    ZonePreset("Maze", TotalisticRule({3}, range(1, 6)), "Life hardens into corridors"),
    ZonePreset("Coral", TotalisticRule({3}, range(4, 9)), "Life grows slowly into a reef"),
    ZonePreset("Seeds", TotalisticRule({2}, ()), "Every cell dies at once, and sparks fly"),
    ZonePreset("HighLife", TotalisticRule({3, 6}, {2, 3}), "Six neighbors give birth too"),
    ZonePreset("Day & Night", TotalisticRule({3, 6, 7, 8}, {3, 4, 6, 7, 8}), "Crowds hold together as blobs"),
)


@dataclass(frozen=True)
class Environment:
    """The environmental factors of a game. Raises InputError for a setting that is out of range."""

    # Each painted place's kind of ground, as its state.
    ground: Cells = NO_CELLS
    # A rule for each zone. It decides on birth and survival alone. Cells fade as the world's rule says.
    zone_rules: tuple[Rule, ...] = tuple(preset.rule for preset in ZONE_PRESETS)
    # The most generations that a cell lives, or 0 for no limit.
    old_age: int = 0
    birth_chance: int = 0
    death_chance: int = 0
    mutation_chance: int = 0
    seed: int = 0
    # How many steps each live cell has survived, as its state. Kept only while there is old age.
    ages: Cells = NO_CELLS

    def __post_init__(self) -> None:
        if not 0 <= self.old_age <= OLDEST:
            raise InputError(
                f"Old age must be from 1 to {OLDEST} generations, or 0 for none, not {brief(self.old_age)}."
            )
        if self.seed not in SEEDS:
            raise InputError(f"The seed must be from 0 to 2^64 - 1, not {brief(self.seed)}.")
        for field, event in CHANCES.items():
            if not 0 <= getattr(self, field) <= CERTAIN:
                raise InputError(f"The chance of {event} must be from 0% to 100%.")
        if len(self.zone_rules) != len(ZONES):
            raise InputError(f"An environment has {len(ZONES)} zones, not {len(self.zone_rules)}.")
        for rule in self.zone_rules:
            cause = _why_unsupported(rule) or (rule.states > 2 and f"has {rule.states} states, and not two")
            if cause:
                raise InputError(f"A zone cannot follow the rule {rule.notation}, which {cause}.")
        if not self.old_age:
            object.__setattr__(self, "ages", NO_CELLS)

    @property
    def has_chance(self) -> bool:
        return bool(self.birth_chance or self.death_chance or self.mutation_chance)

    @property
    def in_force(self) -> bool:
        """Whether it can change any future. A seed, or the rule of a zone that is not painted, cannot."""
        return bool(len(self.ground.keys) or self.old_age or self.has_chance)

    @cached_property
    def layers(self) -> Mapping[int, Cells]:
        """The places of each kind of ground that is painted."""
        kinds = np.flatnonzero(np.bincount(self.ground.blocks.ravel(), minlength=1)[1:]) + 1
        return {kind: self.ground.mapped(state_table([0] * kind + [1])) for kind in kinds.tolist()}

    @property
    def painted_zones(self) -> dict[int, Rule]:
        return {kind: rule for kind, rule in zip(ZONES, self.zone_rules, strict=True) if kind in self.layers}

    @property
    def factors(self) -> list[str]:
        """The names of the factors in force."""
        present = {
            "walls": WALL in self.layers,
            "springs": SPRING in self.layers,
            "zones": self.painted_zones,
            "old age": self.old_age,
            "chance": self.has_chance,
        }
        return [name for name, there in present.items() if there]

    @property
    def summary(self) -> str:
        """The factors in force, with their settings."""
        parts = [name for name in self.factors if name in ("walls", "springs")]
        parts += [f"zone {rule.notation}" for rule in self.painted_zones.values()]
        parts += [f"old age {self.old_age}"] if self.old_age else []
        chances = ((event, getattr(self, field)) for field, event in CHANCES.items())
        parts += [f"{event} {percent(chance)}" for event, chance in chances if chance]
        return ", ".join([*parts, f"seed {self.seed}"] if self.has_chance else parts)

    def around(self, box: Box | None) -> Box | None:
        """The box, grown to hold all the painted ground."""
        painted = self.ground.bounds
        return box.union(painted) if box and painted else box or painted

    def moved(self, dx: int, dy: int) -> Environment:
        return replace(self, ground=self.ground.moved(dx, dy), ages=self.ages.moved(dx, dy))

    def within(self, box: Box) -> Environment:
        return replace(self, ground=self.ground.within(box), ages=self.ages.within(box))

    def with_zone_rule(self, kind: int, rule: Rule) -> Environment:
        rules = (rule if zone == kind else old for zone, old in zip(ZONES, self.zone_rules, strict=True))
        return replace(self, zone_rules=tuple(rules))

    def check(self, rule: Rule, matrix: Matrix) -> None:
        """Raises InputError if its factors cannot act under that rule or in that matrix."""
        if not self.in_force:
            return
        check_takes_factors(rule)
        for zone_rule in self.painted_zones.values():
            zone_rule.check_matrix(matrix)
        if self.ground.bounds and matrix.clip(self.ground.bounds) != self.ground.bounds:
            raise InputError("Some walls, springs or zones lie outside the matrix.")


def check_takes_factors(rule: Rule) -> None:
    """Raises InputError if no factor can act under this rule."""
    if cause := _why_unsupported(rule):
        raise InputError(
            f"Environmental factors cannot be used with the rule {rule.notation}, which {cause}."
        )


def parse_old_age(text: str) -> int:
    if text.strip().lower() in ("off", "none", "never"):
        return 0
    return parse_count(text, "Old age")


def _why_unsupported(rule: Rule) -> str:
    """Why factors cannot act under the rule, or "". They overrule birth and survival, and nothing else."""
    if rule.dimensions == 1:
        return "has one dimension"
    if rule.dimensions == 3 or rule.legend != fading_legend(rule.states):
        return "is no plain rule of birth and survival"
    if rule.fills_space or (isinstance(rule, LookupRule) and rule.outcome(0)):
        return "gives birth with no neighbors"
    return ""


NO_ENVIRONMENT = Environment()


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
    """Two random numbers of 32 bits for each place. `xs` and `ys` are broadcast together.

    They are a hash of the arguments, with no state and no floats, so a game has the same future however it
    is stepped, and on any machine.
    """
    key = _mixed(np.array([seed], np.uint64) + _ACROSS)
    for shift in range(0, max(generation.bit_length(), 1), 64):
        key = _mixed(key + np.uint64(generation >> shift & _WORD))
    both = _mixed((xs.astype(np.uint64) * _ACROSS + key) + ys.astype(np.uint64) * _DOWN)
    return both >> np.uint64(_HALF), both & np.uint64((1 << _HALF) - 1)


def happens(chance: int, rolled: Words) -> NDArray[np.bool_]:
    """For each of the `rolls`, whether an event with this chance happens."""
    return rolled < np.uint64((chance << _HALF) // CERTAIN)


def _mixed(words: Words) -> Words:
    """SplitMix64's finalizer, in place."""
    words ^= words >> np.uint64(30)
    words *= np.uint64(0xBF58476D1CE4E5B9)
    words ^= words >> np.uint64(27)
    words *= np.uint64(0x94D049BB133111EB)
    words ^= words >> np.uint64(31)
    return words
