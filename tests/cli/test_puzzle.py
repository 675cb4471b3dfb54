import json
from collections import Counter
from itertools import combinations

import pytest

from game.base.assets import asset_path
from game.base.jobs import Task
from game.cli.main import main
from game.modes.puzzles.campaign import built_in_levels
from game.modes.puzzles.proof import Solver
from game.modes.puzzles.puzzle import Change, Puzzle
from tests.levels import DIODE, FRIENDS, YARD, level_of

# The usual count does not get through these, and the last two have billions of layouts.
UNCOUNTED = ["save-the-town", "it-takes-two", "double-negative", "stop-the-stopper", "one-plus-one"]


@pytest.fixture
def checked(tmp_path, capsys):
    def check(text):
        (tmp_path / "Pond.puzzle").write_text(text, encoding="utf-8")
        status = main(["puzzle", "--check", str(tmp_path / "Pond.puzzle"), "--json"])
        out, error = capsys.readouterr()
        return status, json.loads(out)["levels"][0] if out else None, error

    return check


def test_every_built_in_level_is_proven(capsys):
    assert main(["puzzle", "--check", "--json"]) == 0
    levels = json.loads(capsys.readouterr().out)["levels"]
    assert len({level["id"] for level in levels}) == len(levels) >= 40
    assert list(Counter(level["chapter"] for level in levels)) == [1, 2, 3, 4, 5]
    assert [level["id"] for level in levels if not level["solution_wins"] or level["idle_wins"]] == []
    assert [level["id"] for level in levels if level["chapter"] > 1 and level["luck"] >= 0.05] == []
    assert [level["id"] for level in levels if not level["par_is_best"]] == UNCOUNTED


@pytest.mark.parametrize("name", UNCOUNTED[:3])
def test_a_thorough_count_proves_the_par_of_the_large_life_levels(name, capsys):
    (file,) = asset_path("puzzles").glob(f"*/{name}.puzzle")
    assert main(["puzzle", "--check", str(file), "--thorough", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["levels"][0]["par_is_best"] is True


def test_every_built_in_level_has_all_its_words_and_a_place_of_its_own():
    levels = built_in_levels()
    assert [level.id for level in levels if not (level.tip and level.hint and level.lesson)] == []
    assert len({(level.chapter, level.number) for level in levels}) == len(levels)


def test_a_file_is_proven(checked):
    status, level, _ = checked(DIODE)
    assert (status, level["id"], level["chapter"], level["par"], level["par_is_best"]) == (
        0,
        "pond",
        1,
        8,
        True,
    )
    assert checked(DIODE)[1]["luck"] == level["luck"]


def test_luck_is_the_share_of_random_layouts_that_win(checked):
    """Of 2, 3 or 4 neighbors, only 4 lose."""
    assert checked(FRIENDS)[1]["luck"] == pytest.approx(2 / 3, abs=0.05)


@pytest.mark.parametrize(
    ("old", "new", "field", "value", "cause"),
    [
        (
            ".++@.",
            ".+++.",
            "solution_wins",
            False,
            "its solution loses in generation 1 (A ring is empty. This cell had 1",
        ),
        ("alive:", "empty:", "idle_wins", True, "doing nothing wins"),
        (".@++.", ".@@+.", "par_is_best", False, "it can be won with: cell 2 2, cell 3 2"),
        ("tray:", "chapter: 2\ntray:", "chapter", 2, "luck wins 6"),
        ("@", "+", "solution_wins", False, "it has no solution line; it can be won with: cell 2 2, cell 3 2"),
    ],
)
def test_a_level_that_falls_short_exits_with_1(checked, old, new, field, value, cause):
    status, level, error = checked(FRIENDS.replace(old, new))
    assert (status, level[field]) == (1, value)
    assert cause in error


def test_par_is_not_claimed_where_the_layouts_are_too_many(checked):
    text = (
        YARD.replace("200", "9")
        .replace("60 x 40", "50 x 30")
        .replace("reflector 18 24", "eater 9 9, eater 20 9, glider 9 20")
    )
    assert checked(text)[1]["par_is_best"] is None


def test_a_bad_file_exits_with_2_and_names_its_line(checked, tmp_path, capsys):
    status, level, error = checked(FRIENDS.replace("4 cells", "many"))
    assert (status, level) == (2, None)
    assert "Pond.puzzle, line 6: " in error
    assert main([str(tmp_path / "Pond.puzzle")]) == 2
    assert capsys.readouterr().err == error


def test_without_json_there_is_a_line_for_the_level(tmp_path, capsys):
    (tmp_path / "diode.puzzle").write_text(DIODE)
    assert main(["puzzle", "--check", str(tmp_path / "diode.puzzle")]) == 0
    assert capsys.readouterr().out.splitlines()[1].split()[:4] == ["diode", "1", "8", "yes"]


def test_the_solver_finds_just_the_wins_that_legal_moves_lead_to():
    text = "goal: Hold.\ntray: 2 cells, cut, blinker\nperiod: 1\nboard:\n.....\n.**..\n.*.*.\n....*"
    puzzle = Puzzle(level_of(text))
    puts = [move.put[0] for move in puzzle.legal_moves(())]
    legal = (pair for pair in combinations(puts, 2) if puzzle.allows((), Change(put=pair)))
    wins = {frozenset(pair) for pair in legal if puzzle.outcome(pair, Task()).won}
    assert set(map(frozenset, Solver(puzzle, Task()).wins(2))) == wins != set()
