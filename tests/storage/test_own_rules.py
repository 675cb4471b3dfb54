from pathlib import Path

import pytest

from game.base.errors import InputError, WorkError
from game.storage.own_rules import FILE_NAME, forget_rule, keep_rule, read_own_rules

GOLDEN = Path(__file__).parents[1] / "data" / "rules" / "version-1.json"
KEPT = [("Moss", "B35/S234"), ("Étincelles", "23/2/5:T60,40")]


def kept(home):
    return [(own.name, own.notation) for own in read_own_rules(home).value]


def test_version_1_is_written_and_read_as_it_always_was(home):
    for name, notation in KEPT:
        keep_rule(home, name, notation)
    assert (home / FILE_NAME).read_bytes() == GOLDEN.read_bytes()
    assert kept(home) == KEPT


def test_a_name_holds_one_rule_in_any_case(home):
    keep_rule(home, "Moss", "B3/S2")
    keep_rule(home, " moss ", "B3/S4")
    assert kept(home) == [("moss", "B3/S4")]
    forget_rule(home, "MOSS")
    assert kept(home) == []


@pytest.mark.parametrize(("name", "cause"), [(" ", "1 to 30"), ("x" * 31, "1 to 30"), ("seeds", "built-in")])
def test_a_bad_name_is_refused(home, name, cause):
    with pytest.raises(InputError, match=cause):
        keep_rule(home, name, "B3/S2")


@pytest.mark.parametrize("text", ["{", '{"rules": 3}', '{"rules": [{"name": 1, "rule": "B3"}]}'])
def test_a_damaged_file_is_set_aside(home, text):
    home.mkdir()
    (home / FILE_NAME).write_text(text)
    rules, notice = read_own_rules(home)
    assert rules == []
    assert "damaged" in notice
    assert [path.read_text() for path in home.iterdir()] == [text]


def test_a_newer_file_is_left_alone(home):
    home.mkdir()
    (home / FILE_NAME).write_text('{"version": 2}')
    with pytest.raises(WorkError, match="newer"):
        keep_rule(home, "Moss", "B3/S2")
