"""Patterns to take pictures of, and ways to read the pictures back."""

import io
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image, ImageSequence

from game.export.subject import Subject
from game.life.cells import Cells
from game.life.matrix import INFINITE
from game.life.pattern import Pattern
from game.life.rules.notation import parse_rule
from game.life.saved_game import SavedGame
from game.render.palette import builtin_palettes
from game.sim.simulation import Simulation

PENTADECATHLON = Cells.from_picture("..*....*.. **.****.** ..*....*..")
GUN = Cells.from_picture("""
    ........................*...........
    ......................*.*...........
    ............**......**............**
    ...........*...*....**............**
    **........*.....*...**..............
    **........*...*.**....*.*...........
    ..........*.....*.......*...........
    ...........*...*....................
    ............**......................
""")
FAR_APART = Cells.from_points([(0, 0), (10**15, 10**14)])


def subject_of(cells, rule="B3/S23", matrix=INFINITE, palette="EGA", **changes):
    sim = Simulation(SavedGame(Pattern(cells, parse_rule(rule), matrix)), blocking=True)
    return Subject.of(sim, builtin_palettes()[palette])._replace(**changes)


def frames_of(data):
    """A PNG's or a GIF's frames as [y, x, channel] arrays."""
    return [np.array(frame.convert("RGB")) for frame in ImageSequence.Iterator(Image.open(io.BytesIO(data)))]


def cells_in(frame, scale):
    """The bright squares of a picture on black, with their bounds moved to the origin."""
    return Cells.from_array(frame[scale // 2 :: scale, scale // 2 :: scale].max(axis=2) > 100).placed(0, 0)


def poppler(program, data, *options):
    """What one of Poppler's programs makes of a PDF. It must find nothing to complain of."""
    if not shutil.which(program):
        pytest.skip("needs poppler-utils")
    out = ["-"] if program == "pdftotext" else []
    done = subprocess.run([program, *options, "-", *out], input=data, capture_output=True, check=True)
    assert not done.stderr
    return done.stdout


def text_of(data):
    return " ".join(poppler("pdftotext", data).decode().split())


def printed_cells(data, columns, rows):
    """Renders a page, and reads the cells inside each black border that is wider than a cell."""
    ink = np.array(Image.open(io.BytesIO(poppler("pdftoppm", data, "-gray", "-r", "144")))) < 60
    ruled = np.lib.stride_tricks.sliding_window_view(ink, 200, axis=0).all(axis=2)
    sides = np.flatnonzero(ruled.any(axis=0))
    sides = sides[np.diff(sides, prepend=-9) > 4]
    top = ruled[:, sides[0]].argmax()
    grids = []
    for left, right in zip(sides[::2], sides[1::2], strict=True):
        pitch = (right - left) / columns
        ys, xs = top + pitch * (np.arange(rows) + 0.5), left + pitch * (np.arange(columns) + 0.5)
        grids.append(Cells.from_array(ink[np.ix_(ys.astype(int), xs.astype(int))]))
    return grids


def durations_of(data):
    """Of a GIF's frames, in milliseconds."""
    return [frame.info["duration"] for frame in ImageSequence.Iterator(Image.open(io.BytesIO(data)))]
