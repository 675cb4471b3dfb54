"""Seeded damage to files. Where its meaning is known the cells are exact, and otherwise consistent."""

import random
import re

import pytest

from game.formats.errors import FormatError
from game.formats.reading import read_pattern
from game.formats.writing import write_pattern
from tests.formats.cases import BAD_NAMES, GOOD_NAMES, case_bytes

SPLINTERS = [
    *(bytes([byte]) for byte in b"\0\n\r\t !#$*,-.019:=>[]ABOXbopxyz\x1b\xa0\xff"),
    *(b"9" * length for length in (4, 19, 5000)),
    *(b"\n#P ", b"\n#R ", b"\n#L ", b"\n#G ", b"\n#CXRLE Pos=", b" Gen=", b"[code]", b"```", b"rule=", b":T"),
    "\u2028\u202e\u0663\ufeff".encode(),
]
MUTANTS = 30


def mutated(data, chance):
    for _ in range(chance.choice([1, 1, 2, 5])):
        start = chance.randint(0, len(data))
        end = start + chance.choice([0, 1, 1, 8, len(data)])
        data = (
            data[:start]
            + chance.choice([b"", chance.randbytes(1), data[start:end] * 2, *chance.sample(SPLINTERS, 3)])
            + data[end:]
        )
    return data


def assert_consistent(pattern):
    """It obeys its own rule and matrix, and comes back the same from the format that holds everything."""
    cells, bounds = pattern.to_cells(), pattern.cells.bounds
    assert cells.blocks.max(initial=0) < pattern.rule.states
    assert bounds is None or pattern.matrix.clip(bounds) == bounds
    assert "\x1b" not in "".join([pattern.name, *pattern.comments, *pattern.notices])
    again = read_pattern(write_pattern(pattern, ".rle3" if pattern.matrix.depth else ".mc"))
    assert again.to_cells() == cells
    assert (again.rule, again.matrix, again.generation) == (pattern.rule, pattern.matrix, pattern.generation)


@pytest.mark.parametrize("name", GOOD_NAMES + BAD_NAMES)
def test_a_random_mutant_is_consistent_or_refused(name):
    chance, data, accepted = random.Random(name), case_bytes(name), 0
    for mutant in {mutated(data, chance) for _ in range(MUTANTS)} - {data}:
        try:
            pattern = read_pattern(mutant, name)
        except FormatError as error:
            message = str(error)
        else:
            assert_consistent(pattern)
            accepted += 1
            continue
        assert name in message
        assert not re.search("[\0-\x1f]", message)
    # A checksum catches nearly all damage to an archive.
    assert accepted or name in BAD_NAMES or name.endswith((".gz", ".zip"))


def picture_cells(rows):
    return {(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark in "oO*1"}


def rle_cells(body):
    return picture_cells(re.sub(r"(\d+)(\D)", lambda run: run[2] * int(run[1]), "".join(body)).split("$"))


def pair_cells(lines):
    return {tuple(map(int, line.split())) for line in lines}


# For each format: its head, its body, what a body means, and the marks that may stand in for one another.
SAMPLES = {
    "rle": ("#C a b\nx = 9, y = 4", ["2b3obo$o2b", "4o$3bo2$", "b2o2b3o!"], rle_cells, ["bo", "23456789"]),
    "plaintext": ("!a b", [".O..O.O", "OO.O...", "..OOO.O", "O.....O"], picture_cells, [".O"]),
    "life 1.05": ("#Life 1.05\n#D a b\n#P 0 0", [".*..*", "**.*.", "..***", "*...*"], picture_cells, [".*"]),
    "life 1.06": ("#Life 1.06\n#D a b", ["1 0", "-12 7", "30 -4", "5 5"], pair_cells, ["0123456789"]),
    "grid": (
        "# a b",
        ["0,1,0,1", "1,1,0,0", "0,0,1,1", "1,0,0,1"],
        lambda rows: picture_cells(row.replace(",", "") for row in rows),
        ["01"],
    ),
}


def read_lines(head, body):
    return read_pattern("\n".join([head, *body, ""]).encode())


def with_mark(body, row, column, mark):
    return [*body[:row], body[row][:column] + mark + body[row][column + 1 :], *body[row + 1 :]]


@pytest.mark.parametrize("kind", SAMPLES)
def test_a_changed_mark_gives_exactly_the_changed_cells(kind):
    head, body, meaning, groups = SAMPLES[kind]
    mutants = [
        with_mark(body, row, column, other)
        for row, line in enumerate(body)
        for column, mark in enumerate(line)
        for group in groups
        if mark in group
        for other in group.replace(mark, "")
    ]
    assert len(mutants) >= 16
    for mutant in mutants:
        assert read_lines(head, mutant).cells.points() == meaning(mutant), mutant


@pytest.mark.parametrize("kind", SAMPLES)
def test_a_stray_mark_is_refused_with_its_line(kind):
    head, body, _, _ = SAMPLES[kind]
    for row in range(1, len(body)):
        for column in range(len(body[row])):
            with pytest.raises(FormatError) as refusal:
                read_lines(head, with_mark(body, row, column, "?"))
            assert refusal.value.line == head.count("\n") + 2 + row


@pytest.mark.parametrize("kind", SAMPLES)
def test_damage_inside_a_comment_leaves_the_cells_alone(kind):
    head, body, meaning, _ = SAMPLES[kind]
    data = "\n".join([head, *body, ""]).encode()
    for splinter in SPLINTERS:
        if not re.search(rb"[\r\n]", splinter):
            assert read_pattern(data.replace(b"a b", b"a%sb" % splinter)).cells.points() == meaning(body)
