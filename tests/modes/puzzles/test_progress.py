import json
import shutil
from pathlib import Path
from threading import Thread

import pytest

from game.base.errors import WorkError
from game.modes.puzzles.progress import MOST_SOLUTIONS, Progress, Record, restored
from tests.levels import FRIENDS, layout_of, level_of

GOLDEN = Path(__file__).parents[2] / "data" / "puzzle-progress-1.json"
LEVEL = level_of(FRIENDS)
PAR = layout_of(LEVEL, "cell 2 2", "cell 4 4")
THREE = layout_of(LEVEL, "cell 2 2", "cell 3 2", "cell 4 2")


def opened(home):
    return Progress(home, lambda write: write())


@pytest.fixture
def file(home):
    return home / "puzzles" / "own" / "test.json"


def test_version_1_opens_whole(home, file):
    file.parent.mkdir(parents=True)
    shutil.copy(GOLDEN, file)
    solutions = ("cell 2 2", "cell 3 2", "cell 4 2"), ("cell 2 2", "cell 4 4")
    assert opened(home).of(LEVEL) == Record(3, True, solutions, ("glider 12 5 turn 1 flip phase 2",))


def test_a_worse_win_takes_nothing_away(home):
    opened(home).keep_win(LEVEL, PAR)
    opened(home).keep_win(LEVEL, THREE)
    record = opened(home).of(LEVEL)
    assert (record.stars, [restored(LEVEL, each) for each in record.solutions]) == (3, [PAR, THREE])


def test_two_copies_of_the_game_keep_each_others_wins(home):
    copies = opened(home), opened(home)
    for progress in copies:
        progress.of(LEVEL)
    threads = [
        Thread(target=copy.keep_win, args=(LEVEL, won))
        for copy, won in zip(copies, (PAR, THREE), strict=True)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    copies[1].keep_draft(LEVEL, ())
    record = opened(home).of(LEVEL)
    assert (record.stars, len(record.solutions)) == (3, 2)


@pytest.mark.parametrize(
    "damage", [b"", b'{"stars": 3, "solu', b"\0" * 99, b'{"stars": 9}', b'{"draft": [1]}']
)
@pytest.mark.parametrize("name", ["test.json", "test.json.copy"])
def test_a_damaged_file_costs_nothing_however_often(home, file, name, damage):
    opened(home).keep_win(LEVEL, PAR)
    for victim in (name, "test.json", "test.json.copy"):
        file.with_name(victim).write_bytes(damage)
        progress = opened(home)
        assert progress.of(LEVEL)[:3] == (3, False, (("cell 2 2", "cell 4 4"),))
        assert "is damaged" in progress.notices[0]
    assert file.with_name(f"{name}.damaged").read_bytes() == damage


def test_a_newer_versions_file_is_left_alone(home, file):
    file.parent.mkdir(parents=True)
    file.write_text(newer := json.dumps({"version": 2, "stars": "many"}))
    with pytest.raises(WorkError, match="newer VGALIFE"):
        opened(home).keep_win(LEVEL, PAR)
    assert file.read_text() == newer


def test_a_changed_level_keeps_its_stars_and_the_pieces_that_still_fit(home):
    opened(home).keep_win(LEVEL, THREE)
    changed = level_of(FRIENDS.replace(".@++.", ".@+.."))
    record = opened(home).of(changed)
    assert (record.stars, len(record.solutions[0])) == (2, 3)
    assert restored(changed, [*record.solutions[0], "eater 2 2", "cell 99 9", "?"]) == THREE[:2]


def test_of_many_solutions_the_shortest_and_the_newest_stay():
    record = Record()
    for size in (1, *range(20, 40)):
        record = record.joined(Record(solutions=(("cell",) * size,)))
    sizes = list(map(len, record.solutions))
    assert (len(sizes), sizes[0], sizes[-1]) == (MOST_SOLUTIONS, 1, 39)
