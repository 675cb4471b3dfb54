"""What is in hand, and what is under the strip, can be seen on a crowded board."""

import pytest

from game.life.cells import Cells
from game.life.matrix import SMALL
from game.life.pattern import Pattern
from game.render.color import contrast
from tests.player import EMPTY

FULL = Pattern(
    Cells.from_points((x, y) for x in range(-63, 63) for y in range(-42, 43) if y % 2 == 0), matrix=SMALL
)


def strip_button(player, row, right=False):
    """The middle of one of the editor's seven buttons."""
    metrics = player.context.metrics
    side = metrics.line + 2 * metrics.scale
    x = metrics.body.right - side // 2 if right else side // 2
    return x, metrics.body.centery + (2 * row - 5) * side // 2


@pytest.mark.parametrize(
    ("keys", "in_hand", "beside"),
    [("ctrl+v", (6, 2), (4, 2)), ("4 space ctrl+right ctrl+down", (6, 0), (6, 4))],
    ids=["ghost", "shape"],
)
def test_what_is_in_hand_stands_out_from_live_cells(player, keys, in_hand, beside):
    player.open(FULL).press("e").context.system.copy("o4$12bo!")
    player.press(keys)
    assert contrast(player.color_at(*in_hand), player.color_at(*beside)) > 3


def test_cells_show_through_the_strip_until_it_is_pointed_at(player):
    def face(game, pointed):
        x, y = strip_button(player.resize(640, 480).open(game).press("e"), 2)
        player.mouse("move", *((x, y) if pointed else (300, 300)))
        return player.pixels()[2 : x + 6, y - 6 : y + 6].tolist()

    bare = Pattern(Cells.from_points([(0, 0)]), matrix=SMALL)
    assert face(FULL, pointed=False) != face(bare, pointed=False)
    assert face(FULL, pointed=True) == face(bare, pointed=True)


def test_the_strip_is_sent_to_the_other_side_to_draw_where_it_was(player):
    player.resize(640, 480).open(EMPTY).press("e").mouse("click", *strip_button(player, 6))
    player.press("escape", "e").mouse("click", *strip_button(player, 2))
    assert player.points == {player.board.view.cell_at(strip_button(player, 2))}
    assert "LINE" in player.mouse("click", *strip_button(player, 2, right=True)).screen()
