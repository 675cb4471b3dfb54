"""Rules in which a cell that fails to survive fades through older states before its place is free."""

import re

import numpy as np

from game.life.cells import States
from game.life.rules.rule import Legend, Rule, fading_legend
from game.life.rules.table import TableRule


class GenerationsRule(Rule):
    """`base` is a rule without B0 that decides on birth and survival. It sees state 1 alone."""

    def __init__(self, base: TableRule, states: int) -> None:
        self.base = base
        self._states = states

    @property
    def notation(self) -> str:
        parts = re.fullmatch(r"B(.*)/S(.*?)([HV]?)", self.base.notation)
        if parts is None:
            return f"{self.base.notation}/{self.states}"
        birth, survival, neighborhood = parts.groups()
        return f"{survival}/{birth}/{self.states}{neighborhood}"

    @property
    def legend(self) -> Legend:
        return fading_legend(self._states)

    def step(self, blocks: States, generation: int) -> States:
        lives = self.base.step((blocks == 1).view(np.uint8), generation)
        return aged(blocks[..., 1:-1, 1:-1], lives, self.states)


def aged(cells: States, lives: States, states: int) -> States:
    """The next states, given 1 in `lives` wherever a two-state rule would put a live cell."""
    fresh = lives & (cells <= 1)
    fading = (cells != 0) & (cells < states - 1) & (fresh == 0)
    stepped: States = (cells + np.uint8(1)) * fading + fresh
    return stepped
