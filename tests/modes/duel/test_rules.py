import random

import numpy as np
import pytest

from game.base.errors import InputError
from game.base.jobs import Task
from game.modes.duel.boards import BOX, every_move, packed, populations, stepped, unpacked
from game.modes.duel.changes import Turn
from game.modes.duel.rules import MOST_MOVES, Duel, Field, Position, Result, Side
from tests import oracle
from tests.duels import position_of

CELLS = [(x, y) for y in range(BOX.height) for x in range(BOX.width)]


def around(cell):
    return {(cell[0] + dx, cell[1] + dy) for dx, dy in oracle.AROUND}


def oracle_step(rounds, squares):
    alive = oracle.step(rounds | squares, box=BOX)
    born = alive - rounds - squares
    return tuple(
        alive & own | {cell for cell in born if len(around(cell) & own) >= 2} for own in (rounds, squares)
    )


def oracle_move(position, cell):
    sides = [set(cells) - {cell} for cells in position.field]
    if cell not in position.field.alive:
        sides[position.mover].add(cell)
    return oracle_step(*sides)


def oracle_moves(field):
    return [cell for cell in CELLS if cell in field.alive or around(cell) & field.alive]


@pytest.mark.parametrize("seed", range(8))
def test_a_random_duel_goes_as_the_oracle_says(seed):
    duel, chance = Duel(seed, Side(seed % 2)), random.Random(seed)
    position = duel.start()
    while not duel.outcome(position, Task()):
        cell = chance.choice(oracle_moves(position.field))
        before, position = position, duel.after(position, cell)
        assert position == (oracle_move(before, cell), before.mover.other, (*before.moves, cell))
    assert len(position.moves) == MOST_MOVES or not all(position.field)


@pytest.mark.parametrize("density", [0.05, 0.3, 0.6, 0.9, 1])
def test_every_move_on_a_batch_of_boards_is_the_oracles(density):
    chance, fields = random.Random(1), []
    for _ in range(2):
        alive = chance.sample(CELLS, int(density * len(CELLS)))
        fields.append(Field(frozenset(alive[::2]), frozenset(alive[1::2])))
    origins, cells, moved = every_move(np.concatenate([packed(*field) for field in fields], axis=2))
    expected = [(index, cell) for index, field in enumerate(fields) for cell in oracle_moves(field)]
    assert [(origin, CELLS[cell]) for origin, cell in zip(origins, cells, strict=True)] == expected
    following = stepped(moved)
    counts = np.transpose(populations(following)).tolist()
    for index, (origin, cell) in enumerate(expected):
        sides = oracle_move(Position(fields[origin], Side.ROUND), cell)
        assert unpacked(following[..., index : index + 1]) == sides
        assert counts[index] == [len(side) for side in sides]


def test_the_legal_moves_are_live_cells_and_those_beside_them():
    duel = Duel(3)
    assert list(duel.legal_moves(duel.start())) == oracle_moves(duel.start().field)


@pytest.mark.parametrize(("cell", "why"), [((9, 9), "must touch"), ((-1, 0), "not on the board")])
def test_an_illegal_move_says_why(cell, why):
    with pytest.raises(InputError, match=why):
        Duel(0).after(position_of("oo.## oo.##"), cell)


def test_the_start_is_the_same_for_both_sides_and_differs_by_seed():
    rounds, squares = Duel(5).start().field
    assert len(rounds) == 29
    assert max(x for x, _ in rounds) < 8
    assert {(15 - x, 11 - y) for x, y in rounds} == squares
    assert Duel(5).start() == Duel(5).start() != Duel(6).start()


@pytest.mark.parametrize(
    ("picture", "moves", "result"),
    [
        ("oo.#", 0, None),
        ("oo..", 3, Result(Side.ROUND, True)),
        ("....", 3, Result(None, True)),
        ("o.##", MOST_MOVES - 1, None),
        ("o.##", MOST_MOVES, Result(Side.SQUARE, False)),
        ("o.#.", MOST_MOVES, Result(None, False)),
    ],
)
def test_how_a_duel_ends(picture, moves, result):
    assert position_of(picture, moves).result == result


def test_no_move_follows_the_end():
    assert list(Duel(0).legal_moves(position_of("oo oo"))) == []


def test_a_turn_tells_its_own_doing_from_what_would_happen_anyway():
    turn = Turn.of(position_of("......... ooo...### ........."), (6, 1))
    assert not turn.adds
    assert turn.lost(Side.SQUARE) == {(7, 0), (7, 1), (7, 2)}
    assert turn.gained(Side.ROUND) == turn.lost(Side.ROUND) == set()
    assert (turn.change(Side.SQUARE), turn.profit) == (-3, 3)


def test_a_capture_is_a_birth_won_by_two_parents_to_one():
    turn = Turn.of(position_of("... .o# ..."), (0, 1))
    assert turn.captures == {(1, 0): (2, 1), (1, 2): (2, 1)}
    assert turn.after == ({(1, 0), (1, 1), (1, 2)}, set())
    assert Turn.of(position_of("....# .oo.. ....."), (0, 1)).captures == {}
