"""Stars, the daily's par and streak, and how the verdict and the tables look."""

import shutil
import threading
from datetime import timedelta

import pytest

from game.base.jobs import Task
from game.judge.judge import judge
from game.modes.challenge.daily import daily_contest, daily_par, par_tries
from game.modes.challenge.organism import FAMOUS, pattern_of
from game.modes.challenge.scores import ScoreBook
from game.modes.challenge.weighing import weigh
from game.render import inks
from game.scenes.challenge.panel import halves
from tests.modes.challenge.test_scores import GOLDEN, R_PENTOMINO
from tests.scenes.challenge.moves import begin, enter, place, points, to_verdict

NINE = {(x, y) for x in (1, 4, 12, 15) for y in (1, 15)} | {(1, 8)}


def test_lone_cells_keep_the_medal_and_lose_the_star(player):
    to_verdict(enter(begin(player, 14), R_PENTOMINO | NINE))
    assert (player.medal, player.star, points(player.idle)) == ("gold", False, NINE)
    assert "9 cells made no difference." in player.screen()
    assert player.press("s").stars == [False]


def test_a_star_when_every_cell_counts(player):
    to_verdict(place(player, FAMOUS["pi"]))
    assert (player.star, player.idle, "Every cell counts!" in player.screen()) == (True, [], True)


def test_a_stored_score_keeps_its_medal_and_its_file_and_gains_its_star(start, home):
    shutil.copytree(GOLDEN, home / "scores")
    player = start().press("c return 5 s")
    assert (player.scores, player.stars) == ([["AB", 1103]], [True])
    assert (player.press("return space").medal, player.star) == ("diamond", True)
    stored = "5-cells/r-pentomino.json"
    assert (home / "scores" / stored).read_bytes() == (GOLDEN / stored).read_bytes()


def test_the_verdict_does_not_wait_for_the_weighing(player, monkeypatch):
    may_end, ended = threading.Event(), threading.Event()

    def slow(*arguments, **named):
        assert threading.current_thread() is not threading.main_thread()
        may_end.wait(60)
        ended.set()
        return weigh(*arguments, **named)

    monkeypatch.setattr("game.scenes.challenge.visit.weigh", slow)
    place(player, "3o!").press("g").frames(1)
    player.context.blocking = False
    while player.press("space").frames(1).scene == "challenge_watching":
        pass
    assert ("Trying it without" in player.screen(), ended.is_set()) == (True, False)
    may_end.set()
    player.context.blocking = True
    assert "Every cell counts!" in player.screen()


def test_the_best_of_the_blind_tries_makes_the_daily_par(player):
    today = player.context.today
    best = max(par_tries(today), key=lambda organism: judge(pattern_of(organism)).lifespan or 0)
    assert f"Par {daily_par(today, Task()):,}" in begin(player, "d").screen()
    to_verdict(enter(player, best - daily_contest(today).fixed))
    assert (player.lifespan, "You made today's par" in player.screen()) == (player.par, True)


def test_playing_the_daily_adds_to_the_streak(player, home):
    corners = [(1, 1), (1, 15), (15, 1), (15, 15)]
    for ago in (1, 2, 4):
        contest = daily_contest(player.context.today - timedelta(ago))
        organism = contest.fixed.union(corners)
        ScoreBook(home).record(contest, organism, judge(pattern_of(organism)), contest.day)
    assert begin(player, "d").streak == 2
    assert to_verdict(enter(player, corners)).streak == 3
    assert "Daily streak: 3 days" in player.press("n").screen()


def test_counts_that_can_win_no_medal_say_so(player):
    assert player.press("c return").screen().count("No medals") == 2
    assert "No medal can be won" in player.press("1 return").screen()
    to_verdict(player.press("return"))
    assert (player.star, "Too few cells for a medal." in player.screen()) == (False, True)


@pytest.mark.parametrize("size", [(640, 480), (1280, 720), (1920, 1080)], ids=str)
def test_the_initials_leave_the_final_pattern_in_sight(player, size):
    place(player.resize(*size), FAMOUS["pi"]).press("g space")
    assert player.scene == "challenge_initials"
    asking, after = player.pixels(), player.press("return").pixels()
    board = halves(player.context.metrics)[0]
    shown = slice(board.left, board.right), slice(board.top, board.bottom)
    assert (asking[shown] == after[shown]).all()


def test_an_empty_table_shows_what_can_be_won(player):
    screen = player.press("c return s").screen()
    assert ("Be the first!" in screen, "5,206" in screen, "--" in screen) == (True, True, False)


@pytest.mark.parametrize(("size", "text"), [((1280, 720), "normal"), ((1920, 1080), "large")], ids=str)
def test_the_verdicts_menu_has_room_above_and_below(player, size, text):
    player.context.change_settings(text_size=text)
    to_verdict(enter(begin(player.resize(*size), 7), R_PENTOMINO | {(1, 1), (15, 1)}))
    metrics = player.context.metrics
    lines = {words: rect for words, rect in player.texts() if metrics.body.contains(rect)}
    assert lines["Retry"].top - lines["generations."].bottom >= metrics.line // 3
    assert metrics.hint_bar.top - lines["New challenge"].bottom >= metrics.line // 3


def test_the_ash_is_bright_at_the_verdict(player):
    player.context.change_settings(glow=False, scan_lines=False)
    to_verdict(place(player, FAMOUS["blinker"])).frames(1)
    window, view, colors = player.pixels(), player.top.run.view, player.context.palette.colors()
    cells = sorted(player.top.run.sim.world.cells().points())
    assert {tuple(window[view.face_of(cell).center]) for cell in cells} <= {
        colors[inks.GREEN],
        colors[inks.YELLOW],
    }
