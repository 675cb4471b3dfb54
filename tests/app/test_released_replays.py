"""Scripts of keys reach the states that they reached in the release which recorded them.

A line of the file has a pattern to start from, or none for the title, and then script lines with the fields
that each changed. Never record one again: a difference means that a row or a key has moved.
"""

import json
from pathlib import Path
from unittest.mock import ANY

import pytest

RECORDED = (Path(__file__).parents[1] / "data" / "released-replays.jsonl").read_text().splitlines()
# This script opens the census under a Generations rule, which the release that recorded it could not judge.
NOW_DECIDED = {13: {"fate": "oscillates", "lifespan": 382, "census": ANY}}


@pytest.mark.parametrize("number", range(len(RECORDED)))
def test_a_released_script_reaches_the_same_states(player, number):
    pattern, steps = json.loads(RECORDED[number])
    verbs = {"key": player.press, "type": player.type, "frames": lambda count: player.frames(int(count))}
    if pattern:
        player.open(pattern)
    expected = {}
    for line, changes in steps:
        verb, _, rest = line.partition(" ")
        state = json.loads(json.dumps(verbs[verb](rest).app.state()))
        expected |= changes | (NOW_DECIDED.get(number, {}) if changes.get("fate") == "undecided" else {})
        assert state == {field: expected[field] for field in state}, line
