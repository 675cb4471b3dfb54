import random

from game.base.jobs import Task
from game.formats.text.cleaning import cleaned


def test_every_line_loses_its_margin_and_nothing_else():
    chance = random.Random(5)
    for length in range(200):
        text = b"> ab" + bytes(chance.choices(b"  >>\t\nc", k=length)) + b"d\n"
        assert cleaned(text, Task()) == b"\n".join(line.lstrip(b" \t>") for line in text.split(b"\n"))
