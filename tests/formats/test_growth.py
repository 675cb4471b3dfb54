"""Memory grows with the cells, whatever their shape, and `--memory` holds while a file is loaded."""

import random
import sys
import tracemalloc
from unittest import mock

import pytest

from game.base.errors import WorkError
from game.formats import pieces
from game.formats.errors import FormatError
from game.formats.reading import read_pattern
from game.formats.runs import decoding
from game.formats.writing import write_pattern
from game.life.cells import Cells
from game.life.geometry import Box
from game.life.pattern import Pattern
from game.life.quadtree import Quadtree
from game.life.saved_game import SavedGame
from game.storage.games import game_to_bytes
from tests.command import vgalife, vgalife_process
from tests.kernels import need_core

CAP = 1500 << 20


def blinkers(count):
    return "#Life 1.05\n" + "".join(f"#P {index * 100} 0\n***\n" for index in range(count))


def scattered(count, bits):
    chance = random.Random(count)
    return [(chance.getrandbits(bits), chance.getrandbits(bits)) for _ in range(count)]


def listed(points):
    return "#Life 1.06\n" + "".join(f"{x} {y}\n" for x, y in points)


def capped(*arguments, stdin):
    import resource

    return vgalife_process(
        *arguments, stdin=stdin, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))
    )


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a limit on address space")
@pytest.mark.parametrize(
    ("text", "engine", "population", "width"),
    [
        *(("100000000o!", engine, 10**8, 10**8) for engine in ("auto", "numpy")),
        ("#MCell 4\n#L 100000000A", "auto", 10**8, 10**8),
        ("! dblife\n100000000O", "auto", 10**8, 10**8),
        (blinkers(200_000), "auto", 600_000, 19_999_903),
    ],
)
def test_a_thin_pattern_opens_in_limited_address_space(text, engine, population, width):
    found = capped("run", "-", "--engine", engine, "--json", stdin=text).json
    assert (found["population"], found["width"], found["height"]) == (population, width, 1)


@pytest.fixture(params=["core", "numpy"])
def either_decoder(request, monkeypatch):
    if request.param == "numpy":
        monkeypatch.setattr(decoding, "core", lambda: None)


SHAPES = {
    "row": "b299999o$3o!",
    "rows": "3b20000o9$" * 9 + "!",
    "column": "o$" * 300_000 + "!",
    "dots": "o8b" * 30_000 + "$o!",
    "states": "#CXRLE Pos=-70001,-3\nx = 0, y = 0, rule = /2/30\n270000pA5B270000C$2.270000A!",
    "picture": "O.......\n" * 90_000,
    "blocks": blinkers(9000),
    "diagonal": listed((9 * step, -9 * step) for step in range(9000)),
}


@pytest.mark.usefixtures("either_decoder")
@pytest.mark.parametrize("shape", SHAPES)
def test_a_small_cap_folds_the_cells_and_changes_none(shape):
    data = SHAPES[shape].encode()
    folded = read_pattern(data, memory_mb=1).cells
    assert isinstance(folded, Quadtree)
    assert folded == read_pattern(data).cells


@pytest.mark.usefixtures("either_decoder")
def test_long_runs_lie_where_the_text_puts_them():
    cells = read_pattern(SHAPES["states"].encode()).cells
    assert (cells.population, cells.bounds) == (810_005, Box(-70_001, -3, 540_005, 2))
    assert cells.window(Box(199_998, -3, 7, 2)).tolist() == [[25, 2, 2, 2, 2, 2, 3], [1, 1, 1, 0, 0, 0, 0]]


@pytest.mark.parametrize("extension", [".rle", ".lif"])
@pytest.mark.parametrize("text", ["700o$2b300o5b9o40$3bo!", "x = 0, y = 0, rule = /2/30\n300pA300A$A99.99B!"])
def test_a_quadtree_is_written_piece_by_piece(text, extension):
    pattern = read_pattern(text.encode())
    if extension == ".lif":
        pattern = Pattern(Cells.from_points(pattern.cells.points()))
    with mock.patch.object(pieces, "MOST_BLOCKS_A_PIECE", 3):
        data = write_pattern(Pattern(Quadtree.of(pattern.cells), pattern.rule), extension)
    assert b"".join(data.split()) == b"".join(write_pattern(pattern, extension).split())


def test_blocks_of_life_105_lie_at_their_corners():
    chance, lines, points = random.Random(1), ["#Life 1.05"], set()
    for _ in range(15_000):
        left, top = chance.randint(-3000, 3000), chance.randint(-3000, 3000)
        lines.append(f"#P {left} {top}")
        for y in range(chance.randint(0, 6)):
            row = "".join(chance.choices(".*", k=chance.randint(0, 9)))
            lines += ["#D a remark"] * (chance.random() < 0.1) + [row]
            points |= {(left + x, top + y) for x, mark in enumerate(row) if mark == "*"}
    assert read_pattern("\n".join(lines).encode()).cells.points() == points
    with pytest.raises(FormatError) as refusal:
        read_pattern("\n".join([*lines[:-50], "*?", *lines[-50:]]).encode())
    assert refusal.value.line == len(lines) - 49


def test_life_105_may_have_any_number_of_blocks():
    assert read_pattern(blinkers(200_001).encode()).cells.population == 600_003


def test_a_shuffled_list_needs_only_the_memory_of_its_cells():
    points = scattered(300_000, 10)
    assert read_pattern(listed(points).encode(), memory_mb=12).cells == Cells.from_points(points)


@pytest.mark.parametrize("extension", [".rle", ".lif", ".mc"])
@pytest.mark.parametrize("command", ["run", "judge"])
def test_cells_that_do_not_fit_under_the_cap_are_refused(command, extension):
    data = write_pattern(Pattern(Cells.from_points(scattered(20_000, 24))), extension)
    message = vgalife(command, "-", "--memory", "1", stdin=data).refusal(1)
    assert "standard input" in message
    assert "out of memory" in message
    assert "--memory" in message


@pytest.mark.parametrize("engine", ["numpy", "hash"])
def test_an_engine_is_held_to_the_cap_as_it_takes_the_cells(engine):
    if engine == "hash":
        need_core()
    text = listed(scattered(8000, 60))
    assert "--memory" in vgalife("run", "-", "--engine", engine, "--memory", "4", stdin=text).refusal(1)


def test_a_saved_game_is_held_to_the_cap(tmp_path):
    vgalife("run", "-", "-o", tmp_path / "a.vga", stdin=blinkers(20_000))
    assert "--memory" in vgalife("run", tmp_path / "a.vga", "--memory", "1").refusal(1)


def test_a_saved_game_is_refused_before_its_cells_are_unpacked(monkeypatch):
    data = game_to_bytes(SavedGame(Pattern(Cells.from_points(scattered(20_000, 24)))))
    monkeypatch.setattr("game.formats.vga.frames._unpack_cells", lambda *_: pytest.fail("unpacked"))
    assert "--memory" in vgalife("run", "-", "--memory", "1", stdin=data).refusal(1)


def test_the_refusal_comes_before_the_memory_is_taken():
    data = listed(scattered(400_000, 30)).encode()
    tracemalloc.start()
    try:
        with pytest.raises(WorkError, match="--memory"):
            read_pattern(data, memory_mb=16)
        assert tracemalloc.get_traced_memory()[1] < 16 << 20
    finally:
        tracemalloc.stop()


def test_numpy_steps_scattered_cells_that_large_tiles_could_not_hold():
    found = vgalife(
        "run", "-", "--engine", "numpy", "--memory", "4", "-g", "1", "--json", stdin=blinkers(1500)
    )
    assert (found.json["population"], found.json["height"]) == (4500, 3)


def test_an_engine_that_cannot_spell_the_cells_out_under_the_cap_says_so():
    arguments = "run", "-", "--engine", "numpy", "--memory", "2"
    assert vgalife(*arguments, "--json", stdin="900000o!").json["population"] == 900_000
    assert "--memory" in vgalife(*arguments, "-g", "1", stdin="900000o!").refusal(1)
