from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.base.errors import InputError
from game.engines.choose import make_world
from game.formats.reading import read_pattern
from game.formats.writing import write_pattern
from game.life.cells import NO_CELLS, Cells
from game.life.matrix import INFINITE
from game.life.pattern import Pattern
from game.life.rules.notation import parse_rule, parse_rule_and_matrix
from tests import golly
from tests.shapes import GLIDER

EXTENSIONS = [".rle", ".cells", ".lif", ".txt", ".mc"]
HOSTILE = (
    "one\n5o$5o!",
    "two\rOOOO\r#P 9 9\r7 7",
    "\x1b[2J\x07\x9b",
    "#R 23/36",
    "x = 1, y = 1",
    "o" * 30_000,
)


def points(reach):
    return st.lists(st.tuples(st.integers(-reach, reach), st.integers(-reach, reach)), max_size=60)


words = st.text(st.characters(categories=("L", "N", "P", "Sm")), min_size=1, max_size=20)


@pytest.mark.parametrize("extension", EXTENSIONS)
@given(points(12), words, st.lists(words, max_size=3))
def test_cells_name_and_comments_come_back(extension, places, name, comments):
    pattern = Pattern(Cells.from_points(places), name=name, comments=tuple(comments))
    found = read_pattern(write_pattern(pattern, extension))
    if extension == ".cells":
        pattern = replace(pattern, cells=pattern.cells.placed(0, 0))
    assert found == pattern


@pytest.mark.parametrize("extension", EXTENSIONS)
@given(points(2))
def test_bare_cells_come_back(extension, places):
    cells = Cells.from_points(places)
    assert read_pattern(write_pattern(Pattern(cells), extension)).cells.placed(0, 0) == cells.placed(0, 0)


@given(
    st.sampled_from(
        ["B36/S23", "345/2/256", "LifeHistory", "B2-a/S12:T30+5,26", "/2/3:P25,0", "B3/S23:K26*,25"]
    ),
    points(12),
    st.integers(0, 2**200),
    st.randoms(use_true_random=False),
)
def test_rle_keeps_states_rule_matrix_place_and_generation(notation, places, generation, random):
    rule, matrix = parse_rule_and_matrix(notation)
    xs, ys = np.array(places, int).reshape(-1, 2).T
    cells = Cells.from_coordinates(xs, ys, [random.randrange(1, rule.states) for _ in places])
    pattern = Pattern(cells, rule, matrix or INFINITE, generation)
    assert read_pattern(write_pattern(pattern, ".RLE")) == pattern


@given(points(2**61 - 1))
def test_rle_keeps_cells_that_are_far_apart(places):
    pattern = Pattern(Cells.from_points(places))
    assert read_pattern(write_pattern(pattern, ".rle")) == pattern


@pytest.mark.parametrize(
    ("extension", "text"),
    [
        (".rle", "#N Glider\n#O Ann\n#C Small\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"),
        (".cells", "!Name: Glider\n!Author: Ann\n!Small\n.O.\n..O\nOOO\n"),
        (".lif", "#Life 1.06\n#D Name: Glider\n#D Author: Ann\n#D Small\n1 0\n2 1\n0 2\n1 2\n2 2\n"),
        (".txt", "#Life 1.05\n#D Name: Glider\n#D Author: Ann\n#D Small\n#P 0 0\n.*.\n..*\n***\n"),
    ],
)
def test_a_glider_in_each_format(extension, text):
    assert (
        write_pattern(Pattern(GLIDER, name="Glider", comments=("Author: Ann", "Small")), extension)
        == text.encode()
    )


def test_text_with_nothing_to_say_is_bare_rows():
    assert write_pattern(Pattern(GLIDER), ".txt") == b".*.\n..*\n***\n"


def test_empty_rle_is_as_golly_writes_it():
    assert write_pattern(Pattern(NO_CELLS), ".rle") == b"x = 0, y = 0, rule = B3/S23\n!\n"


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_names_and_comments_stay_text(extension):
    data = write_pattern(Pattern(GLIDER, name="".join(HOSTILE), comments=HOSTILE), extension)
    found = read_pattern(data)
    assert (found.cells, found.rule.notation) == (GLIDER, "B3/S23")
    assert all(line.isprintable() for line in data.decode().split("\n"))


@pytest.mark.parametrize("extension", EXTENSIONS)
@pytest.mark.parametrize("comments", [(), HOSTILE], ids=["bare", "comments"])
def test_golly_reads_the_same_cells(extension, comments, tmp_path):
    soup = Cells.from_array(np.random.default_rng(1).random((20, 150)) < 0.4, -70, -9)
    cells = Cells.from_points([*soup.points(), (19_000, 30)])
    path = tmp_path / f"soup{extension}"
    path.write_bytes(write_pattern(Pattern(cells, name="".join(comments), comments=comments), extension))
    assert golly.run(path, algorithm="HashLife") == cells.placed(0, 0)


@pytest.mark.parametrize("notation", ["B3/S23:P21,20", "345/2/40:P20,23", "B013/S23:P20,20"])
def test_golly_puts_rle_in_the_same_place_and_generation(notation):
    rule, matrix = parse_rule_and_matrix(notation)
    states = np.random.default_rng(2).integers(0, rule.states, (9, 9)) % 30
    pattern = Pattern(Cells.from_array(states, -10, 0), rule, matrix, generation=3)
    expected = make_world(pattern).advanced(9).cells().placed(0, 0)
    assert golly.run_text(write_pattern(pattern, ".rle").decode(), 12) == expected


@pytest.mark.parametrize("extension", [".cells", ".lif", ".txt"])
@pytest.mark.parametrize(("rule", "cause"), [("B36/S23", "the rule B36/S23"), ("/2/3", "the 3 states")])
def test_a_format_with_no_place_for_the_rule_says_so(extension, rule, cause):
    with pytest.raises(InputError, match=f"cannot hold {cause}"):
        write_pattern(Pattern(GLIDER, parse_rule(rule)), extension)


@pytest.mark.parametrize(
    ("extension", "far", "cause"),
    [
        (".cells", (10**9, 0), "19,990 columns"),
        (".txt", (0, 10**9), "256 MB"),
        (".lif", (2**31, 0), r"2\^31"),
        (".rle", (2**62, 0), r"2\^62"),
        (".doc", (1, 1), "Use one of"),
    ],
)
def test_what_could_not_be_read_back_is_refused(extension, far, cause):
    with pytest.raises(InputError, match=cause):
        write_pattern(Pattern(Cells.from_points([(-1, 0), far])), extension)


@pytest.mark.parametrize("extension", [".rle", ".mc"])
def test_no_file_is_written_with_a_generation_too_long_to_read(extension):
    last = 10**100_000 - 1
    assert read_pattern(write_pattern(Pattern(GLIDER, generation=last), extension)).generation == last
    with pytest.raises(InputError, match="more than 100,000 digits"):
        write_pattern(Pattern(GLIDER, generation=last + 1), extension)
