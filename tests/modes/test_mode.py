"""What every mode promises, tried with no screen."""

import random
from dataclasses import replace

import pytest

from game.base.errors import InputError
from game.base.jobs import Task
from game.judge.verdict import Fate
from game.life.cells import NO_CELLS, Cells
from game.life.environment import WALL
from game.life.geometry import Box
from game.life.rules.notation import parse_rule
from game.modes.challenge.contest import Challenge, Contest, Place, Remove
from game.modes.classroom import Classroom, GoTo, Predict, StartWith
from game.modes.free_play import FreeMove, FreePlay
from game.modes.mode import Session
from game.sim.editing import Change, Conversion
from game.sim.environment_edits import filling
from tests import oracle
from tests.games import started

GRID_MODES = {"challenge": Challenge(Contest(5, frozenset({(8, 8)}))), "classroom": Classroom()}


@pytest.mark.parametrize("name", GRID_MODES)
def test_legal_moves_can_be_played_undone_and_redone(name):
    session, chance = Session(GRID_MODES[name]), random.Random(name)
    seen = [session.cells]
    for _ in range(12):
        session.play(chance.choice(list(session.mode.legal_moves(session.position))))
        assert len(session.cells ^ seen[-1]) == 1
        seen.append(session.cells)
    assert [session.cells for _ in iter(session.undo, False)] == seen[-2::-1]
    assert [session.cells for _ in iter(session.redo, False)] == seen[1:]


@pytest.mark.parametrize(
    ("name", "move", "cause"),
    [
        ("challenge", Place((0, 3)), "outside the box"),
        ("challenge", Remove(((8, 8),)), "fixed"),
        ("classroom", StartWith(frozenset({(15, 0)})), "15 columns"),
        ("classroom", GoTo(2), "one generation at a time"),
    ],
)
def test_an_illegal_move_is_refused_and_changes_nothing(name, move, cause):
    session = Session(GRID_MODES[name])
    with pytest.raises(InputError, match=cause):
        session.play(move)
    assert (session.position, session.undo()) == (session.mode.start(), False)


def test_a_full_box_allows_only_taking_away_and_has_a_verdict():
    mode, cells = Challenge(Contest(5)), ((8, 7), (9, 7), (7, 8), (8, 8), (8, 9))
    assert mode.outcome(cells[:4], Task()) is None
    assert set(mode.legal_moves(cells)) == {Remove((cell,)) for cell in cells}
    assert mode.outcome(cells, Task()).lifespan == 1103


def test_a_solver_finds_the_best_third_cell_through_the_moves():
    mode = Challenge(Contest(3, frozenset({(8, 8), (9, 8)})))
    near = [move for move in mode.legal_moves(()) if Box(6, 6, 6, 5).holds(*move.cell)]
    stays = {move.cell for move in near if mode.outcome(mode.after((), move), Task()).population}
    assert stays == {(7, 8), (10, 8), (8, 7), (9, 7), (8, 9), (9, 9)}


def test_the_classroom_marks_a_prediction_and_steps_by_the_rule():
    session, blinker = Session(Classroom()), frozenset({(6, 7), (7, 7), (8, 7)})
    session.play(StartWith(blinker))
    assert session.mode.outcome(session.position, Task()) is None
    session.play(Predict(frozenset({(7, 7)})))
    session.click((0, 0))
    assert session.mode.outcome(session.position, Task()) == ({(7, 7)}, {(7, 6), (7, 8)}, {(0, 0)})
    session.play(GoTo(1))
    assert session.cells == oracle.step(blinker)
    assert (session.undo(), session.cells) == (True, set())


def test_free_play_takes_cells_ground_and_rules_as_moves():
    sim = started(NO_CELLS)
    mode = FreePlay(sim.history.now, sim.options)
    drawn = mode.after(mode.start(), FreeMove(Change(write=Cells.from_picture("***"))))
    assert mode.outcome(drawn, Task()).period == 2
    walled = mode.after(drawn, FreeMove(filling(Box(0, 0, 1, 1), WALL)))
    assert walled.world.population == 2
    seeds = mode.after(drawn, FreeMove(Conversion(replace(drawn.world.pattern(), rule=parse_rule("B/S")))))
    assert mode.outcome(seeds, Task()).fate is Fate.DIES
    assert mode.start().world.population == 0
