"""Two-sided Life on many boards at once, a bit for each cell.

`Boards` is [plane, y, board]. A row is 16 bits, so what is shifted past an edge is gone, as dead edges ask.
The plane `ALIVE` has every live cell, and `OWN` those of one side.
"""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from game.life.geometry import Box, Point

Boards = NDArray[np.uint16]
Numbers = NDArray[np.int64]

BOX = Box(0, 0, 16, 12)
ALIVE, OWN = 0, 1


def packed(own: Collection[Point], other: Collection[Point]) -> Boards:
    """One board."""
    alive_rows, own_rows = [0] * BOX.height, [0] * BOX.height
    for x, y in own:
        own_rows[y] |= 1 << x
    for x, y in (*own, *other):
        alive_rows[y] |= 1 << x
    return np.array([alive_rows, own_rows], np.uint16)[..., None]


def unpacked(board: Boards) -> tuple[frozenset[Point], frozenset[Point]]:
    """The own cells and the other side's, of one board."""

    def points(plane: Boards) -> frozenset[Point]:
        _, ys, xs = _set_bits(plane)
        return frozenset(zip(xs.tolist(), ys.tolist(), strict=True))

    return points(board[OWN]), points(board[ALIVE] ^ board[OWN])


def swapped(boards: Boards) -> Boards:
    """As the other side sees them."""
    return np.stack([boards[ALIVE], boards[ALIVE] ^ boards[OWN]])


def populations(boards: Boards) -> tuple[Numbers, Numbers]:
    """Of the own side, and of the other."""
    alive, own = np.bitwise_count(boards).sum(axis=1, dtype=np.uint8).astype(np.int64)
    return own, alive - own


def stepped(boards: Boards) -> Boards:
    """The next generation under B3/S23. A newborn joins the side of most of its three parents."""
    rows = _padded(boards)
    row_ones, row_twos = _add(np.left_shift(rows, 1), rows, np.right_shift(rows, 1))
    # The cells of each 3x3 block number ones + 2 * (carries + twos) + 4 * fours.
    ones, carries = _add(row_ones[:, :-2], row_ones[:, 1:-1], row_ones[:, 2:])
    twos, fours = _add(row_twos[:, :-2], row_twos[:, 1:-1], row_twos[:, 2:])
    one_pair = carries ^ twos
    three = ones[ALIVE] & one_pair[ALIVE] & ~fours[ALIVE]
    four = ~(ones[ALIVE] | one_pair[ALIVE]) & (carries[ALIVE] ^ fours[ALIVE])
    born = three & ~boards[ALIVE]
    following: Boards = boards & (three | four)
    following[ALIVE] |= born
    following[OWN] |= born & one_pair[OWN]
    return following


def every_move(boards: Boards) -> tuple[Numbers, Numbers, Boards]:
    """For each legal move of the own side: its board's index, its cell's index, and the board just after."""
    rows = _padded(boards)[ALIVE]
    wide = rows << 1 | rows | rows >> 1
    origins, ys, xs = _set_bits(wide[:-2] | wide[1:-1] | wide[2:])
    moved, each = boards.take(origins, axis=2), np.arange(len(origins))
    bits = (1 << xs).astype(np.uint16)
    alive = moved[ALIVE, ys, each] ^ bits
    moved[ALIVE, ys, each] = alive
    moved[OWN, ys, each] = (moved[OWN, ys, each] | bits) & alive
    return origins, ys * BOX.width + xs, moved


def _padded(boards: Boards) -> Boards:
    """With a dead row above and below. `np.pad` would take longer than the whole step."""
    rows = np.zeros((2, BOX.height + 2, boards.shape[2]), np.uint16)
    rows[:, 1:-1] = boards
    return rows


def _add(a: Boards, b: Boards, c: Boards) -> tuple[Boards, Boards]:
    """A full adder for every bit: the ones and the twos of the sum."""
    either = a ^ b
    return either ^ c, a & b | either & c


def _set_bits(plane: Boards) -> tuple[Numbers, Numbers, Numbers]:
    """The board, y and x of each."""
    row_bytes = np.ascontiguousarray(plane.T, "<u2").view(np.uint8)
    places = np.flatnonzero(np.unpackbits(row_bytes, bitorder="little").view(bool))
    rows = places // BOX.width
    boards = rows // BOX.height
    return boards, rows - boards * BOX.height, places - rows * BOX.width
