import shutil
import threading
from pathlib import Path

import pytest

from game.base.errors import InputError, WorkError
from game.life.cells import NO_CELLS, Edit
from game.sim.simulation import Simulation
from game.storage import continue_store
from game.storage.continue_store import ContinueStore
from game.storage.files import locked
from game.storage.paths import user_folders
from tests.games import edit, kept_game, played, started, unfinished
from tests.shapes import GLIDER

UNCOUNTED = Path(__file__).parents[1] / "data" / "saves" / "kept_uncounted.VGA"


def window():
    return ContinueStore(user_folders())


def drawn_on(sim, x=30):
    edit(sim, Edit(write=GLIDER.moved(x, 30)))
    return sim


def continued(games):
    return Simulation(games.last(), blocking=True)


def populations():
    """Of the game to continue, and of the unfinished ones."""
    others = sorted(game.pattern.cells.population for game in unfinished().values())
    return kept_game().pattern.cells.population, others


def test_going_on_with_the_kept_game_pushes_nothing_out():
    assert kept_game() is None
    window().keep(played(started(), 3).saved())
    later = window()
    later.keep(played(continued(later), 3).saved())
    assert (kept_game().pattern.generation, unfinished()) == (6, {})


def test_a_game_pushed_out_of_continue_is_kept_unless_it_was_blank():
    for sim in played(started(), 3), played(started(), 3), started(NO_CELLS), started():
        window().keep(sim.saved())
    generations = {name: game.pattern.generation for name, game in unfinished().items()}
    assert generations == {"R-pentomino at generation 3": 3, "R-pentomino at generation 3 (2)": 3}


def test_a_game_rewound_to_before_its_first_cell_is_not_blank():
    sim = drawn_on(played(started(NO_CELLS), 3))
    sim.restart()
    for game in sim, started():
        window().keep(game.saved())
    assert [game.frames[-1].pattern.cells.population for game in unfinished().values()] == [5]


def test_only_so_many_untouched_games_are_kept(monkeypatch):
    monkeypatch.setattr(continue_store, "MOST_UNTOUCHED", 2)
    for frames in range(6):
        window().keep(played(started(), frames).saved())
    assert list(unfinished()) == [f"R-pentomino at generation {generation}" for generation in (3, 4)]


def test_no_number_of_later_games_evicts_a_drawing(monkeypatch):
    monkeypatch.setattr(continue_store, "MOST_UNTOUCHED", 2)
    for _ in range(4):
        window().keep(drawn_on(started()).saved())
        watcher = window()
        watcher.keep(continued(watcher).saved())
    for _ in range(5):
        window().keep(started().saved())
    assert populations() == (5, [5, 5, 10, 10, 10, 10])


def test_a_kept_game_that_does_not_count_its_edits_is_taken_for_a_drawing(home, monkeypatch):
    monkeypatch.setattr(continue_store, "MOST_UNTOUCHED", 1)
    home.mkdir()
    shutil.copy(UNCOUNTED, home / "continue.VGA")
    games = window()
    games.keep((drawing := continued(games)).saved())
    for _ in range(3):
        window().keep(started().saved())
    assert populations() == (5, [5, drawing.population])


def test_a_damaged_kept_game_says_so_and_is_not_thrown_away(home, monkeypatch):
    monkeypatch.setattr(continue_store, "MOST_UNTOUCHED", 1)
    window().keep(started().saved())
    path = home / "continue.VGA"
    path.write_bytes(damaged := path.read_bytes()[:-5])
    with pytest.raises(InputError, match=r"continue\.VGA: the saved game is cut short"):
        kept_game()
    for _ in range(3):
        window().keep(started().saved())
    assert (user_folders().unfinished / "unreadable game.VGA").read_bytes() == damaged


@pytest.mark.parametrize("order", [(0, 1), (1, 0)], ids=["drawer first", "watcher first"])
def test_a_window_that_only_watched_leaves_the_others_drawing_to_continue(order):
    window().keep(started().saved())
    windows = window(), window()
    sims = drawn_on(continued(windows[0])), played(continued(windows[1]), 1)
    for index in order:
        windows[index].keep(sims[index].saved())
    assert populations() == (10, [6])


def test_two_windows_that_draw_on_one_game_keep_one_copy_each():
    window().keep(started().saved())
    windows = window(), window()
    sims = continued(windows[0]), drawn_on(continued(windows[1]), -30)
    for turn in range(4):
        for games, sim in zip(windows, sims, strict=True):
            games.keep(drawn_on(sim, 9 * turn).saved())
    assert populations() == (30, [25])


def test_a_write_that_fails_again_and_again_leaves_no_copies(home):
    window().keep(drawn_on(started()).saved())
    (home / "continue.VGA").chmod(0o444)
    for _ in range(3):
        with pytest.raises(WorkError, match="read-only"):
            window().keep(started().saved())
    assert populations() == (10, [])


def test_a_window_waits_while_another_is_keeping_its_game(home):
    second = threading.Thread(target=window().keep, args=[started().saved()])
    with locked(home):
        second.start()
        second.join(0.2)
        assert kept_game() is None
    second.join()
    assert populations() == (5, [])
