import random

import pytest

from game.base.jobs import Task
from game.formats.text.cleaning import cleaned


def test_every_line_loses_its_margin_and_nothing_else():
    chance = random.Random(5)
    for length in range(200):
        text = b"> ab" + bytes(chance.choices(b"  >>\t\nc", k=length)) + b"d\n"
        assert cleaned(text, Task()) == b"\n".join(line.lstrip(b" \t>") for line in text.split(b"\n"))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("offset", [2**16 - 1, 200_000, 2**18 - 1, 2**20])
def test_an_accent_far_into_a_file_is_decoded(encoding, offset):
    text = "o" * offset + "é" + "b" * 300_000 + "\n"
    assert cleaned(text.encode(encoding), Task()) == text.encode()


def test_a_short_dos_file_with_its_end_mark_is_decoded():
    assert cleaned("#N Fusée\r\n3o!\x1a".encode("cp1252"), Task()) == "#N Fusée\n3o!\n".encode()
