import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engines.choose import make_world
from game.formats.errors import FormatError
from game.formats.reading import read_pattern
from game.formats.writing import write_pattern
from game.life.cells import NO_CELLS, Cells
from game.life.matrix import Matrix, Topology
from game.life.pattern import Pattern
from game.life.rules.notation import parse_rule
from tests import golly
from tests.shapes import GLIDER, carpet

places = st.one_of(st.integers(-40, 40), st.sampled_from([-(2**33), 999, 2**61]))


def scatter(states):
    return Cells.from_array(np.random.default_rng(1).integers(0, states, (21, 37)), -9, -5)


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("[M2]\n.*$..*$***$\n4 0 0 0 1\n", GLIDER.moved(0, 1)),
        ("[M2] (golly)\r\n\r\n#FRAMES 1 0 2^0\r\n .*$..*$***  \r\n4\t1  0 0 0", GLIDER.moved(-8, -7)),
        ("Look at this:\n\n[M2]\n.*$..*$***$\n4 0 0 0 1\n\nThanks and bye\n", GLIDER.moved(0, 1)),
        ("[M2]\n.*$..*$***$\n", GLIDER.moved(-4, -3)),
        ("[M2]\n1 0 1 1 0\n", Cells.from_points([(0, 0), (-1, 1)])),
        ("[M2]\n1 1 0 0 0\n2 0 0 0 1\n", Cells.from_points([(0, 1)])),
        ("[M2]\n$\n*$\n4 1 1 1 2\n4 2 2 2 2\n5 0 0 0 3\n", Cells.from_points([(8, 9)])),
        ("[M2]\n#R B3/S23\n", NO_CELLS),
        ("[M2]\n9 0 0 0 0\n", NO_CELLS),
    ],
)
def test_cells_and_their_places(text, cells):
    assert read_pattern(text.encode()).cells == cells


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("*$\n4 1 0 7 0", "line 3: node 7 is not defined"),
        ("*$\n4 2 0 0 0", "line 3: node 2 is not defined"),
        ("*$\n\n4 1 0 0 0\n6 2 0 0 0\n7 9 0 0 0", "line 5: a level-6 node has a level-4 child"),
        ("*********$", "line 2: a leaf is larger than 8x8"),
        ("$$$$$$$$*$", "line 2: a leaf is larger than 8x8"),
        ("*$\n4 1 0 0", "line 3: a node must be five whole numbers"),
        ("*$\n4 -1 0 0 0", "line 3: a node must be five whole numbers"),
        ("*$\n4 1 0 0 99999999999999999999", "line 3: a node has a number that is too large"),
        ("0 0 0 0 0", "line 2: level 0 is not from 1 to 4096"),
        ("999999 0 0 0 0", "line 2: level 999999 is not from 1 to 4096"),
        ("#R 345/2/4\n1 0 4 0 0", "line 3: the rule has 4 states, so no cell can be in state 4"),
        ("#R Banks-I\n1 0 3 0 0", "line 2: .*Banks-I"),
        ("#G -5\n*$", "line 2: the generation must be a whole number"),
        ("#R B3/S23:P3,3\n****$\n4 0 0 0 1", "the pattern "),
    ],
)
def test_a_fault_is_named_with_its_line(body, message):
    with pytest.raises(FormatError, match=f"^bad.mc[,:] {message}"):
        read_pattern(f"[M2]\n{body}\n".encode(), "bad.mc")


@given(st.lists(st.tuples(places, places, st.integers(1, 255)), max_size=8), st.booleans())
def test_round_trip(rows, two_states):
    xs, ys, states = np.array(rows, np.int64).reshape(-1, 3).T
    cells = Cells.from_coordinates(xs, ys, 1 if two_states else states)
    rule = parse_rule("B36/S23" if two_states else "345/2/256")
    pattern = Pattern(cells, rule, generation=10**5000, name="Zoë's", comments=("4 0 0 0 0", "", "#G 1"))
    assert read_pattern(write_pattern(pattern, ".mc")) == pattern


def test_a_bounded_pattern_keeps_its_place():
    pattern = Pattern(GLIDER.moved(-7, 3), matrix=Matrix(14, 12, Topology.TORUS))
    assert read_pattern(write_pattern(pattern, ".MC")) == pattern


def test_a_huge_pattern_is_never_expanded():
    data = write_pattern(Pattern(carpet(200)), ".mc")
    assert len(data) < 100_000
    assert read_pattern(data).cells == carpet(200)


def test_a_file_of_many_chunks_reads_and_counts_its_lines():
    cells = Cells.from_array(np.random.default_rng(2).integers(0, 2, (800, 800)))
    data = write_pattern(Pattern(cells), ".mc")
    assert read_pattern(data).cells == cells
    with pytest.raises(FormatError) as refusal:
        read_pattern(data + b"12 1 0 0 0\n")
    assert refusal.value.line == data.count(b"\n") + 1


@given(st.data())
def test_a_damaged_file_loads_or_is_refused(data):
    rule = data.draw(st.sampled_from([parse_rule("Life"), parse_rule("345/2/4")]))
    text = bytearray(write_pattern(Pattern(scatter(rule.states), rule), ".mc"))
    for _ in range(2):
        text[data.draw(st.integers(0, len(text) - 1))] = data.draw(st.sampled_from(b"0159 \n.*$#[-"))
    try:
        pattern = read_pattern(bytes(text))
    except FormatError:
        return
    assert read_pattern(write_pattern(pattern, ".mc")).cells == pattern.cells


@pytest.mark.parametrize(
    ("rule", "matrix", "algorithm"),
    [
        ("B36/S23", Matrix(), "HashLife"),
        ("B3/S23", Matrix(56, 32, Topology.PLANE), "HashLife"),
        ("345/2/4", Matrix(56, 32, Topology.PLANE), "Generations"),
    ],
)
def test_golly_reads_what_we_write(tmp_path, rule, matrix, algorithm):
    pattern = Pattern(scatter(parse_rule(rule).states), parse_rule(rule), matrix, name="A", comments=("B",))
    (tmp_path / "a.mc").write_bytes(write_pattern(pattern, ".mc"))
    expected = make_world(pattern).advanced(9).cells().placed(0, 0)
    assert golly.run(tmp_path / "a.mc", 9, algorithm) == expected
