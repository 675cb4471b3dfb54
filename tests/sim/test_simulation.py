import threading
from dataclasses import replace

import pytest

from game.base.errors import WorkError
from game.life.cells import Cells, Edit
from game.life.geometry import Box
from game.life.matrix import INFINITE, LARGE, SMALL, Matrix
from game.life.pattern import Pattern
from game.life.saved_game import MAX_DELAY, SavedGame
from game.render import inks
from game.sim import moment
from game.sim.editing import Conversion, converted
from game.sim.simulation import Simulation
from game.sim.snapshot import Pace
from game.sim.soup import soup
from tests import oracle
from tests.games import R_PENTOMINO, Gate, edit, inks_of, picture, played, started
from tests.shapes import BLINKER


def test_the_default_pace_can_be_followed():
    assert played(Simulation(SavedGame(Pattern(BLINKER)), blocking=True), 600).generation == 75


def test_faster_doubles_without_limit_and_slower_retraces_it():
    paces = [Pace(3)]
    for _ in range(103):
        paces.append(paces[-1].faster())
    assert paces[3:6] == [Pace(0, 1), Pace(0, 2), Pace(0, 4)]
    assert paces[-1] == Pace(0, 2**100)
    assert [pace.slower() for pace in paces[1:]] == paces[:-1]
    assert Pace(MAX_DELAY).slower() == Pace(MAX_DELAY)


def test_a_stalled_frame_brings_no_burst_of_generations():
    sim = started(delay=7)
    sim.update(30)
    assert played(sim, 3).generation == 1


@pytest.mark.parametrize("matrix", [SMALL, Matrix(12, 9).wrapped(True), INFINITE], ids=lambda m: m.name)
def test_a_cell_keeps_the_color_it_was_born_in(matrix):
    sim = started(matrix=matrix, color=14)
    colors = dict.fromkeys(R_PENTOMINO.points(), 14)
    for generation in range(1, 61):
        color = (13 + generation // 12) % 15 + 1
        cells = oracle.step(set(colors), box=matrix.box, wrap=matrix.wraps)
        colors = {cell: colors.get(cell, color) for cell in cells}
        assert inks_of(played(sim, 1)) == colors
        assert sim.look.color == color


def test_without_auto_only_the_player_changes_the_color():
    sim = played(started(BLINKER, auto=False, color=15), 30)
    sim.next_color()
    assert inks_of(played(sim, 30)) == {(0, 0): 1, (1, 0): 15, (2, 0): 1}


def test_age_and_trails():
    sim = played(started(BLINKER), 300)
    sim.coloring = "age"
    assert inks_of(sim) == {(0, 0): inks.AGE[0], (1, 0): inks.AGE[-1], (2, 0): inks.AGE[0]}
    sim = started(Cells.from_picture("*"), coloring="trails")
    fading = [inks_of(played(sim, 1)).get((0, 0)) for _ in range(34)]
    assert fading == [*inks.TRAIL, None, None]


def test_zoomed_out_a_lone_cell_still_shows():
    shown = picture(started(Cells.from_picture("*"), INFINITE), Box(-1, 0, 2, 1), zoom=30)
    assert shown[0, 0] == inks.DEAD
    assert shown[0, 1] in inks.DENSITY


def test_a_huge_world_is_colored_only_in_view_and_drawn_whole(monkeypatch):
    monkeypatch.setattr(moment, "MOST_COLORED_CELLS", 2)
    sim = started(BLINKER.edited(Edit(write=BLINKER.moved(100, 0))), INFINITE, color=1)
    picture(sim, Box(-5, -5, 10, 10))
    shown = inks_of(played(sim, 24))
    assert (shown[1, 0], shown[101, 0]) == (1, 3)


def test_the_pacer_sees_only_what_changed():
    block = Cells.from_picture("** **").moved(8, 8)
    sim = played(started(BLINKER.moved(2, 3).edited(Edit(write=block))), 1)
    activity = sim.activity(Box(0, 0, 12, 12))
    rows, columns, box = activity.rows, activity.columns, activity.box
    assert rows.nonzero()[0].tolist() == columns.nonzero()[0].tolist() == [2, 3, 4]
    assert box == Box.spanning((2, 1), (10, 10))


def test_the_revision_follows_the_picture():
    sim = started()
    seen = [sim.revision]
    for act in (sim.step, sim.next_color, sim.next_background, sim.step_back, lambda: sim.whiten([(0, 0)])):
        act()
        seen.append(sim.revision)
    sim.update(1)
    assert len(set(seen)) == len(seen)
    assert sim.revision == seen[-1]


def test_a_gesture_is_one_undo_step_and_an_idle_edit_is_none():
    sim = started(BLINKER)
    for x in range(5):
        edit(sim, Edit(write=Cells.from_points([(x, 9)])), joined=x > 0)
    edit(sim, Edit(erase=Cells.from_points([(30, 30)])))
    edit(sim, Edit(erase=Cells.from_points([(31, 30)])))
    edit(sim, Edit(erase=BLINKER), joined=True)
    populations = [sim.population for _ in iter(sim.undo, False)]
    assert populations == [8, 3]
    assert [sim.population for _ in iter(sim.redo, False)] == [8, 5]


def test_undo_after_playing_on_returns_to_before_the_edit_and_redo_comes_back():
    sim = played(started(), 20)
    before = inks_of(sim)
    edit(sim, Edit(write=BLINKER.moved(30, 30)))
    after = inks_of(played(sim, 20))
    assert (sim.undo(), sim.generation, inks_of(sim)) == (True, 20, before)
    assert inks_of(played(sim, 20)) == inks_of(played(started(), 40))
    assert (sim.redo(), sim.generation, inks_of(sim)) == (True, 40, after)


def test_whitening_touches_live_cells_only_and_is_no_undo_step():
    sim = started(BLINKER)
    sim.whiten([(0, 0), (0, 1)])
    assert inks_of(sim) == {(0, 0): inks.WHITE, (1, 0): 10, (2, 0): 10}
    assert not sim.undo()


def test_another_matrix_keeps_colors_and_generation_and_can_be_undone():
    sim = played(started(), 50)
    before = inks_of(sim)
    pattern = sim.world.pattern()
    conversion = Conversion(replace(pattern, cells=pattern.cells.moved(3, -5), matrix=LARGE), (3, -5))
    sim.adopt(converted(sim.history.now, conversion, sim.look.color, None, sim.options))
    assert inks_of(sim) == {(x + 3, y - 5): ink for (x, y), ink in before.items()}
    assert (sim.generation, sim.world.matrix) == (50, LARGE)
    sim.undo()
    assert (sim.world.matrix, inks_of(sim)) == (SMALL, before)


@pytest.mark.parametrize("error", [WorkError("The engine ran out of memory."), MemoryError()], ids=repr)
def test_running_out_of_memory_pauses_on_the_last_good_world(monkeypatch, error):
    sim = played(started(), 5)

    def fail(*_):
        raise error

    monkeypatch.setattr(type(sim.world), "advanced", fail)
    sim.update(1)
    assert "out of memory" in sim.take_message()
    assert (sim.paused, sim.generation, sim.take_message()) == (True, 5, None)


def test_a_long_step_never_holds_up_a_frame_and_can_be_cancelled(monkeypatch):
    sim = started(blocking=False)
    Gate(monkeypatch, sim)
    sim.update(1 / 60)
    assert sim.progress is None
    sim.update(1)
    assert sim.progress == 0
    sim.cancel()
    assert (sim.progress, sim.paused, sim.generation) == (None, True, 0)


def test_an_edit_during_a_long_step_is_not_lost(monkeypatch):
    sim = started(blocking=False)
    gate = Gate(monkeypatch, sim)
    sim.update(1 / 60)
    edit(sim, Edit(clear=SMALL.box, write=BLINKER))
    gate.opened.set()
    sim.blocking = True
    assert played(sim, 2).world.cells() == BLINKER


def test_slower_gives_up_a_step_that_is_too_long(monkeypatch):
    sim = started(blocking=False, step=4)
    gate = Gate(monkeypatch, sim)
    sim.update(1 / 60)
    sim.pace = sim.pace.slower()
    gate.opened.set()
    sim.blocking = True
    assert played(sim, 1).generation == 2


def test_a_held_backspace_does_not_start_its_seek_again(monkeypatch):
    sim = played(started(step=256), 1)
    gate = Gate(monkeypatch, sim)
    sim.blocking = False
    for _ in range(10):
        sim.step_back()
    gate.entered.wait()
    assert (gate.calls, sim.goal, sim.generation) == (1, 246, 256)
    gate.opened.set()
    sim.blocking = True
    sim.update(0)
    assert sim.world.cells().points() == oracle.run(R_PENTOMINO.points(), 246, box=SMALL.box)


def test_soup_is_the_same_everywhere():
    box = Box(-3, 2, 100, 100)
    assert soup(box, 1) == soup(box, 1) != soup(box, 2)
    assert soup(box, 1).bounds == box
    assert 3300 < soup(box, 1).population < 3700
    assert (soup(box, 1, 0).population, soup(box, 1, 1).population) == (0, box.area)


def test_a_jump_that_is_stopped_lands_as_far_as_it_got(monkeypatch):
    sim = started(blocking=False)
    advanced, halfway, released = type(sim.world).advanced, threading.Event(), threading.Event()

    def slow_to_stop(world, generations, task):
        halfway.set()
        released.wait()
        return advanced(world, 7)

    monkeypatch.setattr(type(sim.world), "advanced", slow_to_stop)
    sim.go_to(10**6)
    halfway.wait()
    sim.cancel()
    sim.paused = True
    assert (sim.progress, sim.goal) == (None, 0)
    released.set()
    sim.blocking = True
    sim.update(1)
    assert (sim.generation, sim.paused) == (7, True)
