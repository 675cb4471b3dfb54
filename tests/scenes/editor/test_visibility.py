"""What is in hand can be seen on a crowded board."""

import pytest

from game.life.cells import Cells
from game.life.matrix import SMALL
from game.life.pattern import Pattern
from game.render.color import contrast

FULL = Pattern(
    Cells.from_points((x, y) for x in range(-63, 63) for y in range(-42, 43) if y % 2 == 0), matrix=SMALL
)


@pytest.mark.parametrize(
    ("keys", "in_hand", "beside"),
    [("ctrl+v", (6, 2), (4, 2)), ("4 space ctrl+right ctrl+down", (6, 0), (6, 4))],
    ids=["ghost", "shape"],
)
def test_what_is_in_hand_stands_out_from_live_cells(player, keys, in_hand, beside):
    player.open(FULL).press("e").context.system.copy("o4$12bo!")
    player.press(keys)
    assert contrast(player.color_at(*in_hand), player.color_at(*beside)) > 3
