"""A rule like WireWorld: its extra states do not fade, and its population never changes."""

import numpy as np

from game.life.cells import Cells
from game.life.rules.rule import DEAD, Rule, State, Tint

HEAD, TAIL, WIRE = 1, 2, 3


class CircuitRule(Rule):
    notation = "Circuit"
    legend = DEAD, State("head", Tint.WHITE), State("tail", Tint.GRAY), State("wire", Tint.YELLOW)

    def step(self, blocks, generation):
        heads = np.lib.stride_tricks.sliding_window_view(blocks == HEAD, (3, 3), (-2, -1)).sum((-2, -1))
        middle = blocks[..., 1:-1, 1:-1]
        fires = (middle == WIRE) & np.isin(heads, (1, 2))
        return np.where(fires, np.uint8(HEAD), np.array([0, TAIL, WIRE, WIRE], np.uint8)[middle])


CIRCUIT = CircuitRule()


def wire_loop(width, top=0):
    """One electron on a ring of `2 * width + 2` cells."""
    ring = [[0, TAIL, HEAD, *[WIRE] * (width - 2), 0], [WIRE, *[0] * width, WIRE], [0, *[WIRE] * width, 0]]
    return Cells.from_array(ring, 0, top)
