from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.engines.options import EngineOptions
from game.life.cells import Cells, Edit
from game.life.geometry import Box
from game.life.matrix import LARGE, Matrix
from game.life.pattern import Pattern
from game.life.saved_game import SavedGame
from game.render.inks import WHITE
from game.sim import history, timeline
from game.sim.advance import Advance
from game.sim.simulation import Simulation
from game.sim.soup import soup
from game.storage.games import game_from_bytes, game_to_bytes
from tests import oracle
from tests.games import R_PENTOMINO, edit, inks_of, picture, played, started
from tests.kernels import need_core
from tests.shapes import GLIDER

TORUS = Matrix(24, 20).wrapped(True)


def restored(sim):
    return Simulation(game_from_bytes(game_to_bytes(sim.saved()), "game.VGA"), blocking=True)


def act(sim, action, amount):
    if action == "color":
        sim.next_color()
    elif action == "auto":
        sim.look = sim.look._replace(auto=not sim.look.auto)
    elif action == "edit":
        edit(sim, Edit(write=soup(Box(amount - 10, -3, 5, 5), amount)))
    elif action == "whiten":
        sim.whiten((x, amount - 8) for x in range(-12, 12))
    elif action == "back":
        sim.go_to(sim.generation - amount)


ACTIONS = st.tuples(
    st.sampled_from(["play", "play", "color", "auto", "edit", "whiten", "back"]), st.integers(1, 15)
)


@settings(max_examples=25)
@given(st.lists(ACTIONS, min_size=3, max_size=14), st.sampled_from(["birth", "age", "trails"]), st.randoms())
def test_every_generation_comes_back_as_it_was_seen(actions, coloring, random):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(history, "MOST_CHECKPOINTS", 4)
        sim = started(soup(TORUS.box, 1), TORUS, coloring=coloring)
        seen = {0: picture(sim, TORUS.box).tolist()}
        for action, amount in [*actions, ("play", 1)]:
            act(sim, action, amount)
            for _ in range(amount if action == "play" else 1):
                played(sim, action == "play")
                seen[sim.generation] = picture(sim, TORUS.box).tolist()
        end = sim.generation
        sim.go_to(random.randint(0, end))
        for game in restored(sim), sim:
            for generation in random.sample(range(end + 1), min(end + 1, 8)):
                game.go_to(generation)
                assert (game.generation, picture(game, TORUS.box).tolist()) == (generation, seen[generation])


def test_a_restored_game_goes_on_exactly():
    sim = played(started(), 31)
    sim.next_color()
    sim.next_background()
    copy = restored(sim)
    assert (copy.look, copy.pace, copy.name) == (sim.look, sim.pace, sim.name)
    assert inks_of(played(copy, 40)) == inks_of(played(sim, 40))


def test_backspace_stops_at_the_start_and_brings_back_the_color():
    sim = played(started(), 12)
    assert sim.look.color == 11
    generations = []
    for _ in range(14):
        sim.step_back()
        generations.append(sim.generation)
    assert generations == [*range(11, -1, -1), 0, 0]
    assert (sim.paused, sim.look.color, sim.world.cells()) == (True, 10, R_PENTOMINO)


def test_what_is_drawn_before_playing_is_the_start():
    sim = started(Cells.from_picture("."))
    edit(sim, Edit(write=GLIDER))
    copy = restored(played(sim, 9))
    copy.restart()
    assert (copy.generation, copy.world.cells()) == (0, GLIDER)


def test_scrubbing_replays_an_edit_and_playing_leaves_it_behind():
    sim = played(started(), 10)
    edit(sim, Edit(write=GLIDER.moved(30, 20)))
    edited = inks_of(played(sim, 10))
    sim.restart()
    sim.go_to(20)
    assert inks_of(sim) == edited
    sim.restart()
    assert inks_of(played(sim, 20)) == inks_of(played(started(), 20))
    sim.undo()
    sim.go_to(20)
    assert inks_of(sim) == edited


def test_a_save_holds_the_whole_timeline_and_the_place_in_it():
    sim = started(soup(LARGE.box, 1), LARGE)
    for turn in range(300):
        edit(played(sim, 1), Edit(write=GLIDER.moved(turn % 90, 30)))
    latest = inks_of(played(sim, 3))
    sim.go_to(100)
    copy = restored(sim)
    assert (copy.generation, inks_of(copy)) == (100, inks_of(sim))
    assert [moment.generation for moment in copy.history.timeline.keyframes] == list(range(301))
    copy.go_to(copy.history.timeline.end)
    assert (copy.generation, inks_of(copy)) == (303, latest)


def test_a_rewound_game_with_no_later_edits_knows_its_end_and_plays_past_it():
    sim = played(started(), 9)
    sim.go_to(4)
    copy = restored(sim)
    assert (copy.generation, copy.history.timeline.end) == (4, 9)
    assert played(copy, 9).generation == 13


def test_white_cells_never_take_the_room_of_an_edit(monkeypatch):
    monkeypatch.setattr(timeline, "MOST_KEYFRAMES", 3)
    sim = started()
    for turn in range(2):
        edit(played(sim, 4), Edit(write=GLIDER.moved(turn * 9, 30)))
    played(sim, 1).whiten(sim.world.cells().points())
    assert [moment.generation for moment in sim.history.timeline.keyframes] == [0, 4, 8]
    assert set(inks_of(sim).values()) == {WHITE}


@pytest.mark.parametrize("goal", [2**30, 2**1000])
def test_a_jump_round_a_torus_looks_for_the_cycle_once(monkeypatch, goal):
    need_core()
    sim, legs = started(GLIDER, TORUS), []
    engine, advanced = type(sim.world), type(sim.world).advanced
    monkeypatch.setattr(engine, "advanced", lambda *call: legs.append(call[1]) or advanced(*call))
    sim.go_to(goal)
    assert sim.world.cells() == advanced(started(GLIDER, TORUS).world, goal % 480).cells()
    assert sum(leg > 1 for leg in legs) == 1


def test_fast_play_rewinds_one_generation_at_a_time():
    sim = played(started(step=64), 3)
    sim.step_back()
    assert sim.generation == 191
    assert sim.world.cells().points() == oracle.run(R_PENTOMINO.points(), 191, box=sim.world.matrix.box)


def test_going_back_through_a_long_game_takes_little_work(monkeypatch):
    monkeypatch.setattr(history, "MOST_CHECKPOINTS", 64)
    sim = played(started(GLIDER, TORUS), 2000)
    lengths, run = [], Advance.run

    def counted(advance, task):
        lengths.append(advance._length)
        return run(advance, task)

    monkeypatch.setattr(Advance, "run", counted)
    sim.go_to(300)
    assert sum(lengths) < 150
    lengths.clear()
    for _ in range(200):
        sim.step_back()
    assert sim.generation == 100
    assert sum(lengths) < 4 * 200


def test_history_keeps_to_its_share_of_the_memory():
    matrix = Matrix(128, 128).wrapped(True)
    game = SavedGame(Pattern(soup(matrix.box, 3), matrix=matrix), delay=0)
    sim = Simulation(game, EngineOptions(memory_mb=4), blocking=True)
    for turn in range(60):
        edit(played(sim, 2), Edit(write=GLIDER.moved(turn, 0), clear=Box(0, 0, 64, 9)))
        kept = sim.history._checkpoints, sim.history._undo, *sim.history.timeline.keyframes
        assert sum(part.nbytes for part in kept) < 2 << 20
    assert 3 < len(list(iter(sim.undo, False))) < 60


def test_generations_whose_edits_were_forgotten_are_skipped_and_never_made_up(monkeypatch):
    monkeypatch.setattr(timeline, "MOST_KEYFRAMES", 3)
    sim = started()
    for turn in range(5):
        edit(played(sim, 2), Edit(write=GLIDER.moved(turn * 9, 30)))
    for game in restored(sim), sim:
        visited = []
        for _ in range(4):
            game.step_back()
            visited.append(game.generation)
        assert visited == [9, 8, 0, 0]
        assert inks_of(played(game, 9)) == inks_of(played(started(), 9))


def test_a_game_put_in_another_matrix_from_outside_keeps_it():
    game = played(started(), 5).saved()
    sim = played(Simulation(replace(game, pattern=replace(game.pattern, matrix=TORUS)), blocking=True), 3)
    sim = restored(sim)
    sim.go_to(6)
    assert sim.world.matrix == TORUS


def test_the_graph_is_bounded_and_ends_at_the_playhead():
    sim = played(started(GLIDER, TORUS), 1100)
    assert len(sim.populations) == 1024
    sim.go_to(1000)
    assert sim.populations[-2:] == [(999, 5), (1000, 5)]
    sim.go_to(1100)
    assert [sample.generation for sample in sim.populations] == list(range(77, 1101))


def test_a_trillion_cells_are_reached_edited_saved_and_rewound():
    need_core()
    gun = (
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"
    )
    sim = Simulation(game_from_bytes(gun.encode(), "gun.rle"), blocking=True)
    sim.go_to(30 * 2**40)
    assert sim.population == 36 + 5 * 2**40
    edit(sim, Edit(write=GLIDER.moved(-500, 500)))
    sim = restored(sim)
    assert sim.population == 41 + 5 * 2**40
    sim.go_to(sim.generation - 30)
    assert sim.population == 31 + 5 * 2**40
