import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.base.errors import InputError
from game.base.jobs import Task
from game.modes.puzzles.level import cells_of
from game.modes.puzzles.level_file import read_level
from game.modes.puzzles.proof import prove
from game.modes.puzzles.puzzle import Puzzle
from tests.levels import DIODE, FRIENDS, YARD, level_of

MANUAL = Path(__file__).parents[3] / "docs" / "level-format.md"


def essence(level):
    areas = [cells_of(area) for area in (level.given, level.free, level.alive, level.empty, level.keep)]
    tray = {piece.name: count for piece, count in level.tray.items()}
    return level.name, level.goal, areas, tray, list(map(str, level.solution)), level.cases


def test_a_level_is_read():
    name, goal, (given, free, alive, empty, keep), tray, solution, _ = essence(level_of(FRIENDS))
    assert (name, goal, tray) == ("Café friends", "Keep the ringed cell alive.", {"cell": 4})
    assert (given, alive, empty, keep, len(free)) == ([(2, 2)], [(2, 2)], [], [], 8)
    assert solution == ["cell 2 2", "cell 4 4"]


def test_the_manuals_examples_are_proven():
    examples = re.findall(r"```\n(name:.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    assert [prove(level_of(example), Task()).faults for example in examples] == [[], [], []]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_file_from_notepad_reads_the_same(encoding):
    data = FRIENDS.replace("\n", "\r\n").encode(encoding)
    assert essence(read_level(data, "test", "")) == essence(level_of(FRIENDS))


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (FRIENDS, "goal: Keep the ringed", "GOAL :  Keep the\n  ringed"),
        (FRIENDS, "\n", "  \n\n    "),
        (FRIENDS, ".....", "….."),
        (FRIENDS, ".+*+.", ". + O + ."),
        (FRIENDS, ".+*+.", "# the middle\n.+#+."),
        (FRIENDS, "4 cells", "1 Cell and 3 × cell"),
        (FRIENDS, "4 cells", "4 cells   # two are spare"),
        (FRIENDS, "alive: 3 3", "alive: (3, 3)"),
        (FRIENDS, "alive: 3 3", "alive: 3,3 to 3,3"),
        (FRIENDS, "alive: 3 3", "alive:\n.....\n.....\n..#..\n.....\n....."),
        (YARD, "60 x 40", "60×40"),
        (YARD, "A=2 -> X=2", "a = 2 → x = 2"),
        (YARD, "reflector 18 24", "Reflector 18, 24 turn 0"),
    ],
)
def test_a_file_as_people_type_it_reads_the_same(text, old, new):
    assert essence(level_of(text.replace(old, new))) == essence(level_of(text))


def test_a_row_of_number_signs_is_no_comment():
    level = level_of("goal: Hold.\ntray: cell\nperiod: 1\nboard:\n##.\n#..\n")
    assert cells_of(level.given) == [(0, 0), (1, 0), (0, 1)]


@pytest.mark.parametrize(
    ("text", "old", "new", "message"),
    [
        (FRIENDS, "hint:", "hnit:", 'line 4: "hnit" is not a key of a level: the nearest is "hint".'),
        (FRIENDS, "hint:", "hint", 'line 4: this line starts with the key "hint" and has no colon'),
        (YARD, "18 24", "18 24 turn 90", 'line 10: "turn" counts quarter turns'),
        (FRIENDS, "name: ", "", 'line 1: "Café friends" should start with a key'),
        (FRIENDS, "lesson:", "tip:", 'line 5: "tip" is already given in line 3'),
        (FRIENDS, "Two will do.", "x" * 111, "line 4: the hint has 111 characters"),
        (FRIENDS, "4 cells", "4 gates", 'line 6: there is no piece "gates"'),
        (FRIENDS, "4 cells", "0 cells", "line 6: a tray holds 1 to 99"),
        (FRIENDS, "4 cells", "1 cell", 'line 9: the solution\'s "cell 4 4" is not allowed. The tray has no'),
        (FRIENDS, "generations: 1", "generations: 601", "line 7: generations is a number from 1 to 600"),
        (FRIENDS, "generations: 1\n", "", 'the level has no "generations" line'),
        (FRIENDS, "generations: 1", "generations: 1\nperiod: 2", "line 7: a period of 2 needs"),
        (FRIENDS, "alive: 3 3", "alive: 6 3", "line 8: the area reaches off the board"),
        (FRIENDS, "alive: 3 3", "alive: 0 3", "line 8: the area reaches off the board"),
        (FRIENDS, "alive: 3 3", "alive: 3", 'line 8: "3" is not an area'),
        (FRIENDS, "alive: 3 3", "alive:\n.*.", "line 8: the picture must be 5x5"),
        (FRIENDS, "alive: 3 3\n", "", "line 2: nothing checks this goal"),
        (FRIENDS, ".+*+.", ".+*+", "line 12: this row has 4 marks, and the first has 5"),
        (FRIENDS, ".+*+.", ".+x+.", 'line 12: "x" in ".+x+." is not a mark'),
        (YARD, "60 x 40", "600 x 40", 'line 3: give a size up to "96 x 60"'),
        (YARD, "port A: 4 4", "port A: 1 4", "line 4: the port reaches off the board"),
        (YARD, "port A: 4 4", "port A: left", 'line 4: "left" is not a place'),
        (YARD, "X=2", "Y=2", "line 9: the board has no port Y"),
        (YARD, "X=2", "A=2", "line 9: port A cannot both send gliders and catch them"),
        (YARD, "X=2", "X=2 X=1", "line 9: port X is named twice"),
        (YARD, "->", "gives", 'line 9: "A=2 gives X=2" is not a case'),
        (YARD, "18 24", "2 24", "line 10: the reflector reaches off the board"),
        (DIODE, "WireWorld", "B36/S23", "line 2: a level's rule is Life or WireWorld"),
        (DIODE, "***B", "***A", "line 6: port A is drawn twice"),
        (DIODE, "10 wires", "1 glider", 'line 8: there is no piece "glider" here, only wire, cut'),
    ],
)
def test_a_mistake_is_named_with_its_line(text, old, new, message):
    with pytest.raises(InputError, match=f"^test.puzzle(, |: ){re.escape(message)}"):
        level_of(text.replace(old, new))


def test_control_codes_in_a_sentence_stay_text():
    assert level_of(FRIENDS.replace("company", "\x07{0}%s\u202e")).tip == "It needs ?{0}%s?."


@given(st.sampled_from([FRIENDS, YARD, DIODE]), st.data())
def test_a_mangled_file_is_refused_or_can_be_run(text, data):
    start = data.draw(st.integers(0, len(text)))
    end = start + data.draw(st.integers(0, 12))
    mangled = text[:start] + data.draw(st.text("019 :\n.*@AX=-,²", max_size=3)) + text[end:]
    try:
        level = level_of(mangled)
    except InputError as error:
        message = str(error)
    else:
        assert len(Puzzle(level).outcome(level.solution, Task()).runs) == len(level.cases)
        return
    assert message.startswith("test.puzzle")
