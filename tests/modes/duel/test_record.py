import json
import shutil
from pathlib import Path

import pytest

from game.base.errors import InputError, WorkError
from game.base.jobs import Job
from game.modes.duel.opponents import BLIP, CHOMP, HOOT, MOSS
from game.modes.duel.record import Record, Tally
from game.modes.duel.rules import Side

GOLDEN = Path(__file__).parents[2] / "data" / "duel-1.json"


@pytest.fixture
def file(home):
    (home / "duel").mkdir(parents=True)
    return home / "duel" / "record.json"


def lose(record, rival):
    record.give_up(record.new_match(rival, 1))()


def test_the_released_format_is_read_and_written_back_the_same(home, file):
    shutil.copy(GOLDEN, file)
    record = Record(home)
    assert (record.notice, record.tally(BLIP), record.tally(None)) == (
        None,
        Tally(3, 1, 0, 2),
        Tally(1, 2, 1),
    )
    match = record.tally(CHOMP).unfinished.resumed(CHOMP)
    assert (match.position.field.counts, match.position.mover, match.helped) == ((37, 20), Side.ROUND, True)
    assert record.next_rival is CHOMP
    record.note(match)()
    assert file.read_bytes() == GOLDEN.read_bytes()


def test_a_win_is_counted_once_and_ends_the_unfinished_duel(home):
    record = Record(home)
    match = record.new_match(BLIP, 1)
    while not match.position.result:
        match.click(min(match.cells) if match.computer else match.tip())
        record.note(match)()
    assert record.tally(BLIP) == Record(home).tally(BLIP) == Tally(wins=1, unaided_wins=1)
    assert record.next_rival is CHOMP
    assert record.new_match(BLIP, 2).position.mover is Side.SQUARE


@pytest.mark.parametrize(
    "damage",
    [
        "",
        '{"rivals": {"bl',
        '{"rivals": []}',
        '{"rivals": {"blip": {"wins": -1}}}',
        '{"rivals": {"blip": {"wins": "3"}}}',
        '{"rivals": {"blip": {"unfinished": {"seed": 1.5, "first": "round", "moves": "", "helped": false}}}}',
    ],
)
def test_a_damaged_record_is_set_aside_and_its_copy_stands_in(home, file, damage):
    lose(Record(home), MOSS)
    file.write_text(damage)
    record = Record(home)
    assert "damaged" in record.notice
    assert "from its copy" in record.notice
    lose(record, MOSS)
    assert Record(home).tally(MOSS).losses == 2
    assert file.with_name("record.json.damaged").read_text() == damage


def test_two_copies_of_the_game_lose_none_of_each_others_results(home):
    def lose_often(record, rival):
        return Job(lambda _: [lose(record, other) for other in (rival, BLIP) * 4])

    for job in [lose_often(Record(home), rival) for rival in (MOSS, HOOT)]:
        job.result()
    assert [Record(home).tally(rival).losses for rival in (BLIP, MOSS, HOOT)] == [8, 4, 4]


def test_a_newer_record_is_left_alone_and_the_player_is_told_once(home, file):
    file.write_text(newer := json.dumps({"version": 2, "rivals": 7}))
    record = Record(home)
    assert "newer" in record.notice
    with pytest.raises(WorkError, match="newer"):
        lose(record, BLIP)
    lose(record, BLIP)
    assert (file.read_text(), record.tally(BLIP).losses) == (newer, 2)


def test_what_could_not_be_written_goes_with_the_next_change(home):
    home.mkdir()
    (home / "duel").write_text("in the way")
    record = Record(home)
    with pytest.raises(WorkError):
        lose(record, BLIP)
    (home / "duel").unlink()
    lose(record, MOSS)
    assert [Record(home).tally(rival).losses for rival in (BLIP, MOSS)] == [1, 1]


def test_stored_moves_that_are_not_legal_are_refused(home, file):
    file.write_text(GOLDEN.read_text().replace('"moves": "', '"moves": "99,0 '))
    with pytest.raises(InputError):
        Record(home).tally(CHOMP).unfinished.resumed(CHOMP)
