"""A rule as the rule editor's tick boxes see it."""

from __future__ import annotations

from typing import Literal, NamedTuple

from game.base.errors import InputError
from game.life.rules.generations import GenerationsRule
from game.life.rules.isotropic import IsotropicRule, Shape, letters
from game.life.rules.rule import MOST_STATES, Rule
from game.life.rules.table import Neighborhood, TableRule
from game.life.rules.totalistic import TotalisticRule

Side = Literal["birth", "survival"]
Tick = Literal["none", "some", "all"]


class Ticks(NamedTuple):
    """Hensel's letters tick only some shapes of a count. They stay until that count is toggled."""

    birth: frozenset[Shape]
    survival: frozenset[Shape]
    neighborhood: Neighborhood = Neighborhood.MOORE
    states: int = 2

    @classmethod
    def of(cls, rule: Rule) -> Ticks | None:
        """None for a rule that boxes cannot show."""
        base = rule.base if isinstance(rule, GenerationsRule) else rule
        if isinstance(base, IsotropicRule):
            return cls(base.birth, base.survival, states=rule.states)
        if isinstance(base, TotalisticRule):
            return cls(_whole(*base.birth), _whole(*base.survival), base.neighborhood, rule.states)
        return None

    def rule(self) -> Rule:
        """Raises InputError, with the cause alone."""
        counts = [{count for count, _ in shapes} for shapes in (self.birth, self.survival)]
        if (self.birth, self.survival) == (_whole(*counts[0]), _whole(*counts[1])):
            return with_states(TotalisticRule(counts[0], counts[1], self.neighborhood), self.states)
        return with_states(IsotropicRule(self.birth, self.survival), self.states)

    def tick(self, side: Side, count: int) -> Tick:
        chosen = getattr(self, side) & _whole(count)
        return "all" if chosen == _whole(count) else "some" if chosen else "none"

    def toggled(self, side: Side, count: int) -> Ticks:
        if count > self.neighborhood.size:
            raise InputError(f"a cell has at most {self.neighborhood.size} neighbors, not {count}")
        shapes = getattr(self, side)
        shapes = shapes - _whole(count) if self.tick(side, count) == "all" else shapes | _whole(count)
        return self._replace(birth=shapes) if side == "birth" else self._replace(survival=shapes)

    def among(self, neighborhood: Neighborhood) -> Ticks:
        """Without letters, and without the counts that so few neighbors cannot reach."""
        birth, survival = (
            _whole(*(count for count, _ in shapes if count <= neighborhood.size))
            for shapes in (self.birth, self.survival)
        )
        return Ticks(birth, survival, neighborhood, self.states)


def with_states(base: TableRule, states: int) -> Rule:
    """Raises InputError, with the cause alone."""
    if not 2 <= states <= MOST_STATES:
        raise InputError(f"the number of states must be from 2 to {MOST_STATES}")
    if states == 2:
        return base
    if base.outcome(0):
        raise InputError("birth with no neighbors (B0) works only with two states")
    return GenerationsRule(base, states)


def _whole(*counts: int) -> frozenset[Shape]:
    return frozenset((count, letter) for count in counts for letter in letters(count))
