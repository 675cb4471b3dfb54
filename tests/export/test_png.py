import io

import numpy as np
import pytest
from PIL import Image

from game.base.jobs import Task
from game.export.images import png_picture
from game.life.cells import NO_CELLS, Cells
from game.life.geometry import Box
from game.life.matrix import SMALL, Matrix
from tests.export.subjects import FAR_APART, GUN, cells_in, frames_of, subject_of
from tests.shapes import GLIDER


def pixels_of(subject):
    return frames_of(png_picture(subject, Task()).data)[0]


def test_every_cell_is_where_it_belongs():
    assert cells_in(pixels_of(subject_of(GUN)), 32) == GUN


@pytest.mark.parametrize("palette", ["EGA", "Amber", "Paper"])
def test_it_has_the_colors_of_the_palette_and_background(palette):
    subject = subject_of(GLIDER, palette=palette)
    subject = subject._replace(look=subject.look._replace(background=3))
    colors = subject.palette.colors(3)
    seen = {tuple(color) for color in pixels_of(subject)[16::32, 16::32].reshape(-1, 3).tolist()}
    assert seen == {colors[0], colors[subject.look.color]}


def test_a_matrix_is_shown_whole_unless_the_pattern_would_be_a_speck():
    assert pixels_of(subject_of(GLIDER, matrix=SMALL)).shape == (85 * 12, 126 * 12, 3)
    assert cells_in(pixels_of(subject_of(GLIDER, matrix=Matrix(4000, 4000))), 32) == GLIDER


def test_a_selection_is_shown_alone():
    pixels = pixels_of(subject_of(GUN, selection=Box(0, 3, 4, 5)))
    assert pixels.shape == (5 * 32, 4 * 32, 3)
    assert cells_in(pixels, 32) == Cells.from_picture("** **")


def test_the_name_is_kept_in_any_script():
    about = Image.open(io.BytesIO(png_picture(subject_of(GLIDER, name="滑翔机"), Task()).data)).info
    assert about["Title"] == "滑翔机"
    assert about["Description"] == "Generation 0 · Population 5 · Rule B3/S23"


def test_an_empty_world_is_an_empty_grid():
    assert cells_in(pixels_of(subject_of(NO_CELLS)), 32) == NO_CELLS


def test_cells_far_apart_both_show_in_a_picture_of_ordinary_size():
    picture = png_picture(subject_of(FAR_APART), Task())
    pixels = frames_of(picture.data)[0]
    lit = np.flatnonzero((pixels.max(axis=2) > 100).any(axis=0))
    assert pixels.shape[1] <= 1600
    assert lit[-1] - lit[0] > 0.9 * pixels.shape[1]
    assert "a dot is" in picture.note
