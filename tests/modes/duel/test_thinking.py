from itertools import pairwise

import pytest

from game.base.errors import StoppedError
from game.base.jobs import Task
from game.modes.duel import thinking
from game.modes.duel.match import Match
from game.modes.duel.opponents import BLIP, DEEP_CELL, HOOT, LADDER
from game.modes.duel.rules import MOST_MOVES, Duel, Side
from game.modes.duel.thinking import Manner, choose_move
from tests.duels import position_of


def played_out(seed, players):
    match = Match(Duel(seed, Side(seed % 2)), players)
    while not match.position.result:
        match.click(choose_move(match.position, match.computer.manner, seed, Task()))
    return match.position


@pytest.mark.parametrize(("lower", "higher"), list(pairwise(LADDER)), ids=lambda opponent: opponent.key)
def test_each_opponent_mostly_beats_the_one_below(lower, higher):
    assert sum(played_out(seed, (higher, lower)).result.winner is Side.ROUND for seed in range(10)) >= 7


def test_a_seed_always_gives_the_same_duel():
    assert played_out(1, (BLIP, DEEP_CELL)) == played_out(1, (BLIP, DEEP_CELL))
    start = Duel(1).start()
    assert len({choose_move(start, BLIP.manner, seed, Task()) for seed in range(10)}) > 5


@pytest.mark.parametrize("opponent", [HOOT, DEEP_CELL], ids=lambda opponent: opponent.key)
def test_the_strong_take_a_win_at_once(opponent):
    position = position_of("......... oo....### oo.......")
    move = choose_move(position, opponent.manner, 0, Task())
    assert Duel(0).after(position, move).result.winner is Side.ROUND


@pytest.mark.parametrize("seed", range(2))
def test_two_moves_from_the_end_the_search_agrees_with_trying_everything(seed):
    duel = Duel(seed)
    position = position_of("oo...##.. oo...##.. ......... ...oo.... ...oo....", MOST_MOVES - 2)

    def worst_outcome(move):
        after = duel.after(position, move)
        ends = [duel.after(after, reply) for reply in duel.legal_moves(after)] or [after]
        return min({Side.ROUND: 1, None: 0, Side.SQUARE: -1}[end.result.winner] for end in ends)

    outcomes = {move: worst_outcome(move) for move in duel.legal_moves(position)}
    assert len(set(outcomes.values())) > 1
    assert outcomes[choose_move(position, Manner(widths=(192,)), seed, Task())] == max(outcomes.values())


def test_the_work_for_a_move_is_within_its_budget(monkeypatch):
    boards, step = [], thinking.stepped
    monkeypatch.setattr(thinking, "stepped", lambda batch: boards.append(batch.shape[2]) or step(batch))
    choose_move(Duel(0).start(), DEEP_CELL.manner, 0, Task())
    assert 10_000 < sum(boards) <= 192 * (1 + 12 + 12 * 4) * 6


def test_thinking_can_be_stopped():
    task = Task()
    task.stop()
    with pytest.raises(StoppedError):
        choose_move(Duel(0).start(), DEEP_CELL.manner, 0, task)
