import contextlib
import struct
import zlib
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.formats.errors import FormatError
from game.formats.rules.extracting import read_rule
from game.formats.vga.envelope import HEADER, MAGIC, chunk, numbers, unwrap, wrap
from game.formats.vga.saves import read_game, write_game
from game.life.cells import NO_CELLS, Cells, Edit
from game.life.conversion import switched
from game.life.matrix import INFINITE
from game.life.pattern import Pattern
from game.life.quadtree import Quadtree
from game.life.rules.notation import parse_rule_and_matrix
from game.life.saved_game import SavedGame
from game.sim.editing import Conversion, converted
from game.storage.games import game_from_bytes, game_to_bytes, load_game
from tests.games import R_PENTOMINO, edit, played, started
from tests.tables import FUSE, OTHER_FUSE

GOLDEN = Path(__file__).parents[2] / "data" / "saves"


def r_pentomino():
    return played(started(), 100).saved()


def everything():
    sim = played(started(coloring="trails", pacer=True, background=4), 5)
    edit(sim, Edit(write=R_PENTOMINO.moved(20, 20)))
    sim.next_color()
    sim.comments = ("Two of them.", "Жизнь")
    return played(sim, 5).saved()


def rewound():
    sim = played(started(), 5)
    edit(sim, Edit(write=R_PENTOMINO.moved(20, 20)))
    played(sim, 5).go_to(2)
    sim.whiten(sorted(sim.world.cells().points())[:2])
    return sim.saved()


def far_tree():
    return SavedGame(Pattern(Quadtree.of(R_PENTOMINO).moved(1 << 80, -3), generation=1 << 200, name="far"))


def sandbox():
    return played(started(sandbox=True), 3).saved()


def two_tables():
    """A game that began in Life, and went on under two tables of one name."""
    sim = played(started(), 2)
    for text in OTHER_FUSE, FUSE:
        change = Conversion(switched(sim.world.pattern(), read_rule(text.encode())))
        sim.adopt(converted(sim.history.now, change, sim.look.color, None, sim.options), False)
        played(sim, 2)
    return sim.saved()


def own_step():
    return SavedGame(Pattern(R_PENTOMINO, name="By thirties"), delay=0, step=60, base_step=30)


GAMES = [r_pentomino, everything, rewound, far_tree, sandbox, two_tables, own_step]


@pytest.mark.parametrize("game", GAMES)
def test_golden_files_still_open_and_are_still_written(game):
    path = GOLDEN / f"{game.__name__}.VGA"
    assert load_game(path) == game()
    # zlib may pack the same body differently from one version to the next.
    assert unwrap(game_to_bytes(load_game(path))) == unwrap(path.read_bytes())


def test_the_r_pentomino_at_generation_100_takes_under_600_bytes():
    game = r_pentomino()
    assert (game.pattern.cells.population, game.colors.population) == (121, 121)
    assert game.start.cells == R_PENTOMINO
    assert len(write_game(game)) < 600


@pytest.mark.parametrize(
    "notation",
    [
        "B36/S23:T30+3,20",
        "B2-a/S12:K20*,20",
        "345/2/4:S20",
        "LifeHistory",
        "B0/S8:P0,20",
        "B2/S34H:C20,22",
        "W30",
        "R5,C0,M1,S34..58,B34..45,NM:T40,40",
    ],
)
def test_every_rule_and_matrix_comes_back(notation):
    rule, matrix = parse_rule_and_matrix(notation)
    game = SavedGame(
        Pattern(Cells.from_array([range(rule.states)], -3), rule, matrix or INFINITE), step=2**70
    )
    assert read_game(write_game(game)) == game


PLACES = st.integers(-(2**62), 2**62) | st.integers(-20, 20)


@given(st.lists(st.tuples(PLACES, PLACES)), st.integers(0, 10**5000))
def test_any_cells_at_any_generation_come_back(points, generation):
    game = SavedGame(Pattern(Cells.from_points(points), generation=generation))
    assert read_game(write_game(game)) == game


def refusal(data, name="game.VGA"):
    with pytest.raises(FormatError) as caught:
        game_from_bytes(data, name)
    assert str(caught.value).startswith(name)
    return str(caught.value)


def golden(name="everything"):
    return (GOLDEN / f"{name}.VGA").read_bytes()


def test_a_file_cut_anywhere_is_called_cut():
    data = golden()
    assert all("cut short" in refusal(data[:size]) for size in range(len(data)))


def test_any_changed_byte_is_called_damage():
    data = golden()
    for place in set(range(len(data))) - {8, 9}:
        assert "damaged" in refusal(data[:place] + bytes([data[place] ^ 0x10]) + data[place + 1 :]), place
    assert "damaged" in refusal(data + b"\n")
    assert "as text" in refusal(data.replace(b"\r\n", b"\n"))


def test_newer_files_are_called_newer_unless_the_new_part_is_optional():
    data = golden()
    assert "newer" in refusal(data[:8] + b"\2" + data[9:])
    assert "newer" in refusal(wrap(unwrap(data) + chunk(b"CUBE", b"...")))
    assert read_game(wrap(unwrap(data) + chunk(b"memo", b"..."))) == read_game(data)


@pytest.mark.parametrize("name", ["OLD.VGA", "old.ega"])
@pytest.mark.parametrize(
    "data", [bytes(range(256)) * 9, bytes(10710), b"\0\1\1\0" * 999, b"Dear diary,\nnothing.\n"]
)
def test_a_1988_file_is_called_foreign(name, data):
    assert "1988" in refusal(data, name)


def test_the_content_counts_and_not_the_name():
    assert game_from_bytes(b"x = 3, y = 1\n3o!", "blinker.VGA").pattern.cells.population == 3
    assert game_from_bytes(golden(), "game.rle") == everything()


def test_claimed_sizes_are_checked_before_anything_is_allocated():
    bomb = zlib.compress(bytes(1 << 20))
    for claim, cause in (2**32 - 1, "256 MB"), (10, "size that it states"):
        assert cause in refusal(HEADER.pack(MAGIC, 1, len(bomb), claim, zlib.crc32(bomb)) + bomb)
    body = unwrap(write_game(SavedGame(Pattern(NO_CELLS))))
    assert "shorter than it says" in refusal(wrap(body + chunk(b"CELL", numbers(2**60, 0))))
    assert "shorter than it says" in refusal(wrap(body + b"CELL" + struct.pack("<I", 2**32 - 1)))


def test_cells_must_suit_the_rule_and_the_matrix():
    game = r_pentomino()
    for cells, cause in (R_PENTOMINO.moved(500, 0), "outside"), (Cells.from_points([(0, 0)], 2), "state"):
        assert cause in refusal(write_game(replace(game, pattern=replace(game.pattern, cells=cells))))


@settings(max_examples=300)
@given(
    st.sampled_from(GAMES),
    st.lists(st.tuples(st.integers(0, 9999), st.binary(max_size=3), st.integers(0, 3)), max_size=3),
)
def test_a_body_that_is_wrong_under_a_right_checksum_is_refused_or_whole(game, changes):
    body = bytearray(unwrap(golden(game.__name__)))
    for place, written, removed in changes:
        body[place % len(body) : place % len(body) + removed] = written
    with contextlib.suppress(FormatError):
        read = read_game(wrap(bytes(body)))
        assert read_game(write_game(read)) == read
