"""How the computer chooses a move. Its `Manner` fixes the amount of work, and no clock has a say."""

import random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.base.jobs import Task
from game.life.geometry import Point
from game.modes.duel.boards import BOX, Boards, Numbers, every_move, packed, populations, stepped, swapped
from game.modes.duel.rules import Position

# Ratings are whole numbers, so that every machine makes the same choice. A lead is worth less than WIN.
LEAD = 1_000
WIN = 1_000_000
NOT_CONSIDERED = -10 * WIN
# A lead counts as a share of all cells, and this many more: two cells against none is not yet a win.
DOUBT = 4


class Manner(NamedTuple):
    # How many of the legal moves it notices.
    glance: int = BOX.area
    # For how many generations it follows a move, as if nobody moved again.
    foresight: int = 1
    # What a cell of its own is worth to it, and the death of one of the other side's.
    love: int = 1
    spite: int = 1
    # For each further move that it thinks through: how many of the best before it get that thought.
    widths: tuple[int, ...] = ()


def choose_move(position: Position, manner: Manner, seed: int, task: Task) -> Point:
    """The same for the same seed. Raises StoppedError if the task is stopped."""
    board = packed(position.field[position.mover], position.field[position.mover.other])
    (ratings,) = _rate_moves(board, manner, position.moves_left, task)
    legal = np.flatnonzero(ratings > NOT_CONSIDERED)
    # Of equally good moves the first is taken, so the shuffle also breaks ties.
    chance = random.Random(f"{seed} {position.moves_left}")
    noticed = np.array(sorted(legal, key=lambda _: chance.random())[: manner.glance])
    y, x = divmod(int(noticed[ratings[noticed].argmax()]), BOX.width)
    return x, y


def _rate_moves(boards: Boards, manner: Manner, moves_left: int, task: Task) -> Numbers:
    """[board, cell]: what a move there is worth to the own side. It is minimax, a whole level at a time."""
    task.check()
    origins, cells, moved = every_move(boards)
    following = stepped(moved)
    worth, ended = _rate_boards(following, manner, moves_left - 1)
    ratings = np.full((boards.shape[2], BOX.area), NOT_CONSIDERED, np.int64)
    if manner.widths:
        # Moves come board by board, so a move's rank is its distance from the first of its board.
        by_worth = np.lexsort((-worth, origins))
        best = by_worth[np.arange(len(origins)) - np.searchsorted(origins, origins) < manner.widths[0]]
        going_on = best[~ended[best]]
        if going_on.size:
            replying = manner._replace(widths=manner.widths[1:])
            replies = _rate_moves(swapped(following.take(going_on, axis=2)), replying, moves_left - 1, task)
            worth[going_on] = -replies.max(axis=1)
        origins, cells, worth = origins[best], cells[best], worth[best]
    ratings[origins, cells] = worth
    return ratings


def _rate_boards(boards: Boards, manner: Manner, moves_left: int) -> tuple[Numbers, NDArray[np.bool_]]:
    """What each is worth to the own side, and whether the duel has ended there."""
    own, other = populations(boards)
    ended = (own == 0) | (other == 0) | (moves_left == 0)
    # An earlier win is better, and so is a later loss.
    final = np.sign(own - other) * (WIN + moves_left)
    worth = _lead(own, other, manner)
    for _ in range(min(manner.foresight - 1, moves_left)):
        boards = stepped(boards)
        worth += _lead(*populations(boards), manner)
    return np.where(ended, final, worth), ended


def _lead(own: Numbers, other: Numbers, manner: Manner) -> Numbers:
    return LEAD * (manner.love * own - manner.spite * other) // (own + other + DOUBT)
