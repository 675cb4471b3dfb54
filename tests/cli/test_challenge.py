import io
from datetime import date
from types import SimpleNamespace

import pytest

from game.cli.main import main
from game.modes.challenge.contest import Contest
from game.modes.challenge.scores import ScoreBook

THUNDERBIRD = "6\n7 6\n8 6\n9,6\n8 8\n8 9\n8 10\n"


@pytest.fixture
def play(monkeypatch, capsys):
    def piped(text, *words):
        monkeypatch.setattr("sys.stdin", io.StringIO(text))
        monkeypatch.setattr("time.sleep", lambda _: pytest.fail("piped input must not wait"))
        return main(["challenge", "--text", *words]), *capsys.readouterr()

    return piped


def test_it_scrolls_the_generations_and_ends_with_the_verdict(play, home):
    status, out, _ = play(THUNDERBIRD)
    assert status == 0
    assert "Generation 0: 6 cells\n" + "...............\n" * 5 + "......***......\n" in out
    assert "Generation 243: 46 cells" in out
    assert "thunderbird" in out
    assert out.endswith("Verdict: it oscillates with period 2.\nLifespan: 243 generations.\n")
    assert ScoreBook(home).table(Contest(6)).best == 243


def test_a_bad_or_repeated_entry_is_explained_and_asked_again(play):
    status, out, _ = play("15\nfew\n\n3\n1 1\n1 1\n0 4\nhere\n2 1\n3 1\n")
    assert status == 0
    for cause in ("from 1 to 14", "not a whole number", "already a cell at 1 1", "outside", "not a place"):
        assert cause in out
    assert out.count("Cell 2 of 3") == 4
    assert "Lifespan: 0 generations" in out


def test_input_that_ends_early_is_an_error(play):
    status, _, error = play("3\n1 1\n")
    assert (status, error) == (2, "vgalife: The input ended before cell 2 of 3.\n")


def test_the_daily_contest_asks_for_four_cells(play, monkeypatch):
    monkeypatch.setattr("game.cli.challenge.date", SimpleNamespace(today=lambda: date(2030, 1, 2)))
    status, out, _ = play("1 1\n1 15\n15 1\n15 15\n", "--daily")
    assert status == 0
    assert "Add 4 of your own" in out
    assert "Lifespan" in out


def test_a_score_that_cannot_be_kept_still_gets_its_verdict(play, home):
    home.write_text("a file where the folder should be")
    status, out, _ = play(THUNDERBIRD)
    assert (status, "The score was not kept" in out, "Lifespan: 243" in out) == (0, True, True)


def test_ctrl_c_at_the_initials_still_gives_the_verdict(play, home, monkeypatch):
    def interrupted(_question):
        raise KeyboardInterrupt

    monkeypatch.setattr("game.cli.challenge._at_keyboard", lambda: True)
    monkeypatch.setattr("builtins.input", interrupted)
    status, out, _ = play(THUNDERBIRD)
    assert (status, "A score of 243 is number 1" in out, "Lifespan: 243" in out) == (0, True, True)
    assert ScoreBook(home).table(Contest(6)).best == 243


def test_a_star_is_told_after_the_medal(play):
    told = "Silver medal! Gold takes 500 generations.\nEvery cell counts! That earns a star.\nVerdict:"
    assert told in play(THUNDERBIRD)[1]


def test_idle_cells_are_listed_and_the_medal_stays(play):
    out = play("8\n1 1\n15 2\n" + THUNDERBIRD[2:])[1]
    assert "2 cells made no difference.\nNo star because of (1 1), (15 2).\n" in out
    assert "Bronze medal!" in out


def test_a_count_that_can_win_no_medal_says_so_at_once(play):
    out = play("2\n1 1\n2 1\n")[1]
    assert out.index("No medal can be won") < out.index("Cell 1 of 2")
    assert "earns a star" not in out
    assert "No medal this time. It takes three cells to make a new one.\n" in out


def test_the_daily_contest_has_a_par_and_a_streak(play, monkeypatch):
    for day, streak in ((1, "1 day"), (2, "2 days"), (4, "1 day (best 2)")):
        today = date(2030, 1, day)
        monkeypatch.setattr("game.cli.challenge.date", SimpleNamespace(today=lambda today=today: today))
        out = play("1 1\n1 15\n15 1\n15 15\n", "--daily")[1]
        assert f"Streak: {streak}.\n" in out
        assert ("Today's par is 2,332." in out) == (day == 2)


def test_ctrl_c_while_the_cells_are_weighed_still_gives_the_verdict(play, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("game.cli.challenge.weigh", interrupted)
    assert play(THUNDERBIRD)[0] == 130
    monkeypatch.setattr("game.cli.challenge._at_keyboard", lambda: True)
    status, out, _ = play(THUNDERBIRD)
    assert (status, "Lifespan: 243" in out) == (0, True)
