import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from pathlib import Path

import pytest

from game.judge.verdict import Fate, Verdict
from game.modes.challenge.contest import Contest
from game.modes.challenge.scores import TABLE_LENGTH, Score, ScoreBook

GOLDEN = Path(__file__).parents[2] / "data" / "scores-1"
FIVE = Contest(5)
DAY = date(1987, 9, 1)
R_PENTOMINO = frozenset({(8, 7), (9, 7), (7, 8), (8, 8), (8, 9)})


def record(home, number, lifespan):
    """Each number makes another organism."""
    organism = frozenset({(1, 1), (2, 1), (3, 1), (1, 2), (4 + number % 12, 5 + number // 12)})
    fate = Fate.GROWS if lifespan is None else Fate.STILL
    return ScoreBook(home).record(FIVE, organism, Verdict(fate, lifespan), DAY)


def lifespans(home):
    return [score.lifespan for score in ScoreBook(home).table(FIVE).scores]


def test_version_1_is_read(home):
    shutil.copytree(GOLDEN, home / "scores")
    assert ScoreBook(home).table(FIVE).scores == [Score(R_PENTOMINO, 1103, "AB", DAY)]


def test_version_1_is_written(home):
    book = ScoreBook(home)
    book.sign(FIVE, book.record(FIVE, R_PENTOMINO, Verdict(Fate.SETTLES, 1103), DAY).score, "a b")
    (written,) = (home / "scores" / "5-cells").iterdir()
    assert written.read_text() == (GOLDEN / "5-cells" / "r-pentomino.json").read_text()
    assert book.initials == "AB"


def test_the_table_keeps_the_best_ten_and_the_earlier_of_equals(home):
    ranks = [record(home, number, 100 + number // 2).rank for number in range(12)]
    assert ranks == [1, 2] * 6
    assert record(home, 20, 101) is None
    assert lifespans(home) == [105, 105, 104, 104, 103, 103, 102, 102, 101, 101]
    assert len(list((home / "scores" / "5-cells").iterdir())) == TABLE_LENGTH


def test_an_organism_stands_once_however_it_is_turned(home):
    book, verdict = ScoreBook(home), Verdict(Fate.SETTLES, 1103)
    assert book.record(FIVE, R_PENTOMINO, verdict, DAY).new
    assert not book.record(FIVE, frozenset((y - 2, x) for x, y in R_PENTOMINO), verdict, DAY).new
    assert lifespans(home) == [1103]


def test_growth_is_a_trophy_beside_the_table(home):
    record(home, 0, None)
    record(home, 1, 7)
    assert (len(ScoreBook(home).table(FIVE).trophies), lifespans(home)) == (1, [7])


@pytest.mark.parametrize(
    "damage",
    [b"", b'{"version": 1, "ser', b"\xff\x00", b"[]", b'{"cells": ["1 1"], "lifespan": 5}'],
    ids=range(5),
)
def test_a_damaged_file_costs_one_score(home, damage):
    for number in range(3):
        record(home, number, 50)
    min((home / "scores" / "5-cells").iterdir()).write_bytes(damage)
    table = ScoreBook(home).table(FIVE)
    assert len(table.scores) == 2
    assert "damaged" in table.notice
    record(home, 5, 60)
    assert lifespans(home) == [60, 50, 50]


def test_a_newer_versions_score_is_left_alone(home):
    record(home, 0, 5)
    newer = home / "scores" / "5-cells" / "later.json"
    newer.write_text('{"version": 2}')
    record(home, 1, 6)
    assert (lifespans(home), newer.read_text()) == ([6, 5], '{"version": 2}')


def test_copies_that_run_at_once_lose_no_score(home):
    with ThreadPoolExecutor(4) as copies:
        list(copies.map(lambda number: record(home, number, number), range(24)))
    assert lifespans(home) == list(range(23, 13, -1))


def test_only_a_day_with_a_score_was_played(home):
    assert ScoreBook(home).days_played() == set()
    for name in ("1987-09-01/a.json", "1987-09-02/a.json.damaged", "1987-13-45/a.json", "1987-09-03"):
        (home / "scores" / name).parent.mkdir(parents=True, exist_ok=True)
        (home / "scores" / name).touch()
    assert ScoreBook(home).days_played() == {DAY}
