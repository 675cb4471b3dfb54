"""Running a level, against the set-based oracle, and what a failure says."""

import pytest

from game.base.jobs import Task
from game.modes.puzzles.attempt import film
from game.modes.puzzles.campaign import built_in_levels
from game.modes.puzzles.level import cells_of
from tests import oracle
from tests.levels import DIODE, FRIENDS, YARD, level_of, tried

WHOLE_DIODE = [f"wire {place}" for place in ("7 1", "8 1", "5 2", "6 2", "7 2", "9 2", "7 3", "8 3")]
PLAIN = "goal: Do it.\ntray: 9 cells, cut, glider, eater\n"


def failure(text, *pieces):
    return next(run.failure for run in tried(text, *pieces).runs if run.failure)


@pytest.mark.parametrize(
    "level", [level for level in built_in_levels() if not level.wired], ids=lambda level: level.id
)
def test_a_solution_runs_as_on_the_open_plane(level):
    """The oracle knows no edges. It is handed each glider that a port sends, and loses each that one gets."""
    case = level.busiest_case
    frames = film(level, level.solution, case, Task())[0]
    cells = set(cells_of(level.board(level.solution)))
    for generation, frame in enumerate(frames):
        signal, waiting = divmod(generation, level.beat)
        for letter, count in case.sent.items():
            cells |= level.ports[letter].cells if signal < count and not waiting else set()
        for letter in frame.got:
            if frame.got[letter] > frames[max(0, generation - 1)].got[letter]:
                glider = {cell for cell in cells if level.port_box(letter).holds(*cell)}
                assert len(glider) == len(oracle.run(glider, 8) - glider) == 5
                cells -= glider
        assert {cell for cell in cells if level.box.holds(*cell)} == set(cells_of(frame.states))
        cells = oracle.step(cells)


@pytest.mark.parametrize("turn", range(4))
def test_a_guns_gliders_fly_off_every_edge_and_leave_nothing(turn):
    level = level_of(f"{PLAIN}board: 48 x 48\nfixed: gun 24 24 turn {turn}\ngenerations: 600\nalive: 1 1")
    frames = film(level, (), level.cases[0], Task())[0]
    assert (frames[600].states == frames[210].states).all()
    assert frames[600].states.sum() < 60


@pytest.mark.parametrize(
    ("pieces", "words"),
    [
        ([], "This cell had no neighbors. Too few: it died."),
        (["cell 2 2"], "This cell had 1 neighbor. Too few: it died."),
        (["cell 2 2", "cell 3 2", "cell 4 2", "cell 2 3"], "This cell had 4 neighbors. Too many: it died."),
    ],
)
def test_a_death_is_explained_by_its_neighbors(pieces, words):
    assert failure(FRIENDS, *pieces) == (1, [(2, 2)], f"A ring is empty. {words}")


def test_any_layout_that_meets_the_goal_wins():
    assert tried(FRIENDS, "cell 3 2", "cell 4 2", "cell 2 3").won


def test_a_run_stops_where_the_cell_died_and_not_at_its_end():
    text = FRIENDS.replace("generations: 1", "generations: 5")
    (run,) = tried(text, "cell 2 2", "cell 4 4").runs
    assert (run.failure.generation, len(run.frames)) == (2, 3)


@pytest.mark.parametrize(
    ("period", "picture", "words"),
    [
        (1, "***", "It did not hold still. This square had 3 neighbors: a cell was born."),
        (2, "**.\n**.", "It holds still."),
        (4, "***", "It is back after only 2 generations."),
        (1, "...", "Nothing is alive."),
        (2, "*..", "It did not come back. This cell had no neighbors."),
    ],
)
def test_a_period_must_be_exact(period, picture, words):
    found = failure(f"{PLAIN}period: {period}\nboard:\n...\n{picture}\n...").words
    assert found.startswith(words)


def test_a_cut_takes_a_cell_away():
    text = f"{PLAIN}period: 1\nboard:\n**.\n***"
    assert (tried(text).won, tried(text, "cut 3 2").won) == (False, True)


def test_a_guarded_area_fails_at_the_first_touch():
    text = f"{PLAIN}board: 20 x 20\nfixed: glider 2 2\nkeep: 12 12 to 20 20\ngenerations: 60"
    glider = level_of(text).fixed[0].cells
    touch = next(at for at in range(60) if any(min(cell) >= 11 for cell in oracle.run(glider, at)))
    assert failure(text)[::2] == (touch, "Something broke into the green.")
    assert tried(text, "eater 9 9").won


def test_a_wrecked_machine_is_named_before_what_follows_from_it():
    assert tried(YARD, "reflector 18 24").won
    assert failure(YARD).words == "X got no glider, and needs 2."
    wreck = failure(YARD, "reflector 18 22")
    assert wreck.words == "The reflector is wrecked."
    assert 50 < wreck.generation < 70


def test_only_a_whole_glider_counts_at_a_port():
    text = f"{PLAIN}board: 9 x 9\nport X: 5 5\ngenerations: 9\ncase: X=1"
    assert tried(text, "glider 2 2").won
    assert not tried(text.replace("tray:", "piece boat:\n**.\n*.*\n.*.\nfixed: boat 5 5\ntray:")).won


def test_every_case_must_pass():
    assert tried(DIODE, *WHOLE_DIODE).won
    straight = tried(DIODE, *(f"wire {column} 2" for column in range(5, 10)))
    assert [run.failure for run in straight.runs] == [
        None,
        (12, [(0, 1)], "A got 1 pulse, and should get none."),
    ]


def test_a_lost_pulse_is_shown_where_it_ends():
    assert failure(DIODE, "wire 5 2") == (
        4,
        [(4, 1)],
        "The last pulse ends here. B got no pulse, and needs 1.",
    )


def test_a_port_may_want_at_least_so_many():
    clock = (
        "goal: Tick.\nrule: WireWorld\ntray: wire\ngenerations: 30\nboard:\n.21...\n*..**X\n.**...\ncase: X="
    )
    assert [tried(clock + wanted).won for wanted in ("4", "5", "6", "4+", "6+")] == [0, 1, 0, 1, 0]
