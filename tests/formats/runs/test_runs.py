"""The C core and numpy give the same cells, the same text and the same faults."""

import re
from unittest import mock

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.base.jobs import Task
from game.formats import pieces
from game.formats.errors import FormatError
from game.formats.runs import decoding, encoding
from game.formats.runs.decoding import run_alphabet
from game.life.cells import Cells
from tests import golly
from tests.kernels import need_core

CODES = run_alphabet({b"b": 0, b"o": 1}, b"pqrstuvwxy")
PARTS = [*"bo.AX$\n p", "pA", "y\nO", "yP", "?", "0", "2", "17", "\n3", f"{2**62}b", f"{2**61}$", "9" * 20]


def decoded(text, states=256, corner=(-3, 5)):
    try:
        body = decoding.Body(text, 1, CODES, states, Task())
        return body.bounds, body.cells(corner)
    except FormatError as error:
        return str(error)


def in_numpy(work, piece=7):
    with (
        mock.patch.object(decoding, "core", return_value=None),
        mock.patch.object(encoding, "core", return_value=None),
        mock.patch.object(decoding, "PIECE_BYTES", piece),
        mock.patch.object(pieces, "ROW_GROUP_BLOCKS", piece),
    ):
        return work()


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PARTS), max_size=14), st.sampled_from([25, 256]), st.integers(1, 30))
def test_both_decoders_agree_on_any_text(parts, states, piece):
    need_core()
    text = re.sub(r"(?<!\d)(\d{4})\d{1,4}(?!\d)", r"\1", "".join(parts)).encode()
    assert in_numpy(lambda: decoded(text, states), piece) == decoded(text, states)


@pytest.mark.parametrize("states", [2, 4, 256])
@pytest.mark.parametrize("share", [0.02, 0.5, 0.98])
def test_both_ways_in_both_kernels(states, share):
    random = np.random.default_rng(states)
    cells = Cells.from_array(
        random.integers(1, states, (37, 131)) * (random.random((37, 131)) < share), -3, 5
    )
    text = encoding.encode(cells, (-3, 5), states)
    assert in_numpy(lambda: encoding.encode(cells, (-3, 5), states)) == text
    assert max(map(len, text.split())) <= encoding.LINE_WIDTH
    assert golly.cells_of(text.decode()) == cells.placed(0, 0)
    assert decoded(text[:-1])[1] == in_numpy(lambda: decoded(text[:-1]), 500)[1] == cells
