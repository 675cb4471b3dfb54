"""Wolfram's rules for a single row of cells, whose history grows down the matrix."""

import numpy as np

from game.base.errors import InputError
from game.life.cells import States
from game.life.matrix import Matrix, Topology
from game.life.rules.table import CENTER, TableRule

RULE_COUNT = 256


class WolframRule(TableRule):
    """Bit n of the number is the fate of a cell under three cells that spell n in binary.

    An even rule is also a rule of the plane, as in Golly: no cell dies, and the three above decide on birth.
    An odd one would fill every empty row at once, so only `next_row` steps it.
    """

    def __init__(self, number: int) -> None:
        self.number = number

    @property
    def notation(self) -> str:
        return f"W{self.number}"

    @property
    def fills_space(self) -> bool:
        return self.number % 2 == 1

    def check_matrix(self, matrix: Matrix) -> None:
        super().check_matrix(matrix)
        if not self.fills_space:
            return
        if not matrix.width:
            raise InputError(
                f"The rule {self.notation} is odd, so it would bring an endless empty row to life at once: "
                f"give it a matrix of bounded width, as in {self.notation}:T200,0."
            )
        if matrix.topology not in (Topology.PLANE, Topology.TORUS) or matrix.shift_x or matrix.shift_y:
            raise InputError(f"The rule {self.notation} is odd, and runs only on a plane or a plain torus.")

    def outcome(self, case: int) -> bool:
        return bool(case & CENTER or self.number >> (case >> 6) & 1)

    def table(self, generation: int) -> States | None:
        return None if self.fills_space else super().table(generation)

    def masks(self, generation: int) -> tuple[int, int] | None:
        return None if self.fills_space else super().masks(generation)

    def next_row(self, row: States) -> States:
        """The row that follows, without the first and last cell."""
        cases = row[..., :-2] * 4 + row[..., 1:-1] * 2 + row[..., 2:]
        return np.asarray(np.uint8(self.number) >> cases & 1, np.uint8)

    def step(self, blocks: States, generation: int) -> States:
        return blocks[..., 1:-1, 1:-1] | self.next_row(blocks[..., :-2, :])
