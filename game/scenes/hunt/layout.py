"""Where the parts of the Hunt's screen stand."""

from typing import NamedTuple

from pygame import Rect

from game.scenes.hunt.pots import ACROSS, DOWN
from game.ui.metrics import Metrics

# The left column's share of the width, and the least and the most that the card asks for, in lines.
LEFT_SHARE, CARD_LINES, MOST_CARD_LINES = 0.345, 5.6, 10
COUNTER_LINES = 3
# In font pixels.
TILE, GAP = 50, 5
# The card gives up this much of a tile's height, if that makes room for another row.
SQUEEZE = 0.3


class ShelfPlace(NamedTuple):
    heading: Rect
    tiles: Rect
    across: int
    down: int


class Layout(NamedTuple):
    stove: Rect
    counter: Rect
    tally: Rect
    card: Rect
    shelves: tuple[ShelfPlace, ...]

    @classmethod
    def of(cls, metrics: Metrics) -> "Layout":
        line, gap = metrics.line, GAP * metrics.scale
        area = metrics.body.inflate(-2 * gap, -2 * gap)
        left = area.move_to(width=min(round(area.width * LEFT_SHARE), area.height * 3 // 4))
        stove = left.move_to(height=left.width * DOWN // ACROSS)
        counter = left.move_to(top=stove.bottom, height=COUNTER_LINES * line)
        tally = left.move_to(top=counter.bottom + gap, height=left.bottom - counter.bottom - gap)
        right = area.move_to(left=left.right + 2 * gap, width=area.right - left.right - 2 * gap)

        # The card and the finds share what the two lower shelves leave.
        side = TILE * metrics.scale
        shared = right.height - 3 * line - 2 * side
        card_height = min(max(CARD_LINES * line, shared / 2), MOST_CARD_LINES * line)
        rows = max(1, int((shared - card_height) / side + SQUEEZE))
        card = right.move_to(height=shared - rows * side)
        places, top = [], card.bottom
        for down in (rows, 1, 1):
            heading = right.move_to(top=top, height=line)
            tiles = right.move_to(top=heading.bottom, height=down * side)
            places.append(ShelfPlace(heading, tiles, right.width // side, down))
            top = tiles.bottom
        return cls(stove, counter, tally, card, tuple(places))
